"""The club's record is about people, and can be put right."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from companion import seating
from companion.tables import evening
from companion.tables.club import merging
from companion.tables.club.names import People
from companion.tables.club.standings import Scope
from companion.tables.club.tally import Score
from rules.core.model import Actor
from rules.intel.commands import EndByHand
from tests.companion.tables.test_club import played, players
from tests.companion.ui.evening.test_pictures import pictures
from tests.companion.ui.evening.test_standings import SCORES, saved, scores
from tests.support import rounds
from tests.support.parlour import refused
from tests.support.rounds import HOST, last_god, seat_people


def test_a_name_is_one_person_however_it_is_typed_and_goes_by_its_latest_spelling(hall, restart):
    for name in ("li na", "ＬＩ ＮＡ", "LiNa", "Li Na"):
        played(hall, [name, "Ben"], name)
        assert players(hall)[0].who == name and len(players(hall)) == 2
    assert players(hall) == players(restart()) == [Score("Li Na", 4, 4), Score("Ben", 0, 4)]
    assert hall.standings.regulars("main") == ("Li Na", "Ben")


def test_a_merged_name_is_merged_in_every_spelling_and_a_number_is_nobody_in_any(hall):
    for name in ("bo", "阿波", "ＢＯ"):
        table = played(hall, [name, "player ２"], name)
    merging.merge(hall.standings, table, HOST, "Bo", "阿波")
    assert players(hall) == [Score("阿波", 3, 3)]


def test_merges_from_when_spellings_were_told_apart_still_make_one_person():
    people = People((("bob", "Ann"), ("ann", "Bob"), ("cy", "Cy")))
    assert len({people.key(each) for each in ("ann", "Ann", "bob", "Bob")}) == 1
    assert people.name("cy") == "Cy" and not people.is_merged("cy")


@pytest.mark.parametrize("typed", ["玩家1", "Anm"])
def test_tonights_games_follow_a_new_name_and_no_others_do(hall, restart, typed):
    elsewhere, table = played(hall, [typed, "Cy"], "Cy"), played(hall, [typed, "Ben"], "Ben")
    with hall.store.db as db:
        db.execute("UPDATE rounds SET ended = ended - 7 * 86400 WHERE code = ?", (table.roster.code,))
    last_god(table, "s1"), last_god(table, "s1"), players(hall)
    seating.rename(table, HOST, "s1", "Ann")
    assert players(hall)[0] == players(restart())[0] == Score("Ann", 2, 2)
    names = [(game.code == elsewhere.roster.code, game.names["s1"]) for game in hall.store.past_games("main")]
    assert names == [(False, "Ann"), (False, "Ann"), (True, typed), (False, typed)]


def test_last_weeks_numbered_player_is_not_tonights(hall):
    table = played(hall, ["玩家1", "Ben"], "玩家1")
    with hall.store.db as db:
        db.execute("UPDATE rounds SET ended = ended - 7 * 86400")
    seating.rename(table, HOST, "s1", "Ann")
    assert players(hall) == [Score("Ben", 0, 1)]


def test_a_rename_that_cannot_be_saved_changes_no_game(hall):
    table = played(hall, ["Anm", "Ben"], "Anm")
    hall.store.db.execute("CREATE TEMP TRIGGER full BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, ''); END")
    with refused("save_failed"):
        seating.rename(table, HOST, "s1", "Ann")
    assert table.roster.names["s1"] == players(hall)[0].who == "Anm"


def test_the_door_does_not_offer_the_name_that_a_seated_person_was_merged_into(local):
    def merged():
        played(local.hall, ["小贝", "老王"], "小贝")
        table = played(local.hall, ["小北", "老王"], "小北")
        merging.merge(local.hall.standings, table, HOST, "小贝", "小北")

    def door():
        return local.wire().http.get(f"/j/{local.code}").text

    local.run(merged)
    assert "小北" in door()
    local.wire().sit(local.code, "小贝")
    assert "小北" not in door() and "老王" in door()


def test_corrected_winners_count_with_their_sides_and_the_stored_result_stays(hall, restart):
    table = seat_people(hall.open(None), "ABC")
    [winner], round_id = rounds.underground_win(table)["bureau"], table.roster.round
    before, stored = players(hall), hall.store.db.execute("SELECT result FROM rounds").fetchall()
    for code, at, actor, seats in [
        ("host_only", table, Actor(seat="s1"), [winner]),
        ("no_such_seat", table, HOST, ["s9"]),
        ("no_such_game", hall.open("another club"), HOST, [winner]),
    ]:
        with refused(code):
            evening.correct(at, actor, round_id, seats, False)
    evening.correct(table, HOST, round_id, [winner], False)
    for board in (each.standings.counted(Scope("main")) for each in (hall, restart())):
        assert [each.who for each in board.players.scores() if each.wins] == [table.roster.names[winner]]
        assert [each.who[1] for each in board.sides.scores() if each.wins] == ["bureau"]
    assert hall.store.db.execute("SELECT result FROM rounds").fetchall() == stored
    table.undo_or_redo(HOST, table.history.undo)
    with refused("no_such_game"):
        evening.correct(table, HOST, round_id, [winner], False)
    table.play(HOST, EndByHand(winners=()))
    assert before[0].wins and not any(each.wins for each in players(hall))


def test_the_host_corrects_a_game_leaves_it_out_and_takes_both_back(local):
    last_god(seat_people(local.table, ["Ann", "Ben"]), "s1")
    watcher, reader = local.host().tap("scores"), local.seat(1)[0].tap(*SCORES, "game-1")
    as_played, host = scores(watcher), local.host().tap("recap", "correct", "won-s1", "won-s2")
    assert reader.find("correct") is None and scores(watcher) == as_played
    host.tap("save")
    assert scores(watcher) == ["Ben、1胜/1局", "Ann、0胜/1局"] and "赢家：Ben\n房主更正过" in watcher.text
    reader.see("房主更正过\n赢家：Ben", "Ann 获胜")
    [picture] = pictures(reader.tap("picture"))
    assert (picture["headline"], picture["reasons"]) == ("Ben", ["房主更正过", "原记录 · 赢家：Ann"])
    assert [each["name"] for each in picture["chapters"][0]["people"] if each["won"]] == ["Ben"]
    _, rows = saved(watcher.tap("export", "export-games"))
    assert [(row[4], row[7]) for row in rows[1:]] == [("Ann", "0"), ("Ben", "1")]
    host.tap("correct", "left-out", "save")
    assert scores(watcher) == [] and "不计入战绩" in watcher.text
    assert "不计入战绩" in pictures(reader.see("不计入战绩").tap("picture"))[-1]["reasons"]
    host.tap("correct", "as-played")
    assert scores(watcher) == as_played and "更正" not in reader.text


def test_any_past_month_or_year_is_counted_in_the_phones_own_zone(local):
    shanghai = ZoneInfo("Asia/Shanghai")
    table = seat_people(local.table, ["Ann", "Ben"])
    host = local.host()
    for ended in ((2023, 3, 9), (2023, 12, 31, 23, 59), (2024, 1, 1), (2024, 2, 1, 0, 30)):
        round_id = local.run(last_god, table, "s1")
        assert round_id > 1 or host.tap("scores", "month").find("which-dates") is None
        with local.hall.store.db as db:
            when = datetime(*ended, tzinfo=shanghai).timestamp()
            db.execute("UPDATE rounds SET ended = ? WHERE id = ?", (when, round_id))
    local.run(last_god, table, "s2")
    host.signal("zone", "Asia/Shanghai")
    assert host.tap("scores").find("which-dates") is None
    for dates, games in {"2023-12": 1, "2024-1": 1, "2024-0": 2, "2023-0": 2}.items():
        assert scores(host.tap("month", "which-dates", dates))[0] == f"Ann、{games}胜/{games}局"
    assert host.find("game-2") and not host.find("game-3")
    name, rows = saved(host.tap("export", "export-games"))
    assert name.startswith("每局明细 2023 年 ") and {row[0] for row in rows[1:]} == {"1", "2"}
    assert pictures(host.tap("picture"))[0]["dateline"].startswith("2023 年 · 2 局")
    host.signal("zone", "Europe/London")
    assert host.tap("which-dates").find("2024-2") is None
    assert scores(host.tap("2023-12"))[0] == "Ann、2胜/2局"
