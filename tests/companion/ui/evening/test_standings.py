import base64
import csv
import io
import time

import pytest

from companion.tables.club import standings
from rules.intel.commands import EndByHand, SetTurn
from tests.support import rounds
from tests.support.rounds import HOST, seat_people
from tests.support.wire import words

SCORES = ("menu", "evening.title")
DAY = 24 * 3600


def played(local, names, *winners, days_ago=0):
    """At another table of the club."""

    def play():
        table = seat_people(local.hall.open(None), names)
        for winner in winners:
            rounds.last_god(table, f"s{names.index(winner) + 1}")
        with local.hall.store.db as db:
            query = "UPDATE rounds SET ended = ended - ? WHERE code = ?"
            db.execute(query, (days_ago * DAY, table.roster.code))

    local.run(play)


def scores(phone):
    return [each.replace(" ", "") for each in words(phone.sync().page) if "、" in each and " 胜 / " in each]


def saved(phone):
    """The next file's name and rows, once all its pieces have come."""
    deadline = time.monotonic() + 20
    while (
        not (pieces := [each["save"] for each in phone.sync().signals if "save" in each])
        or pieces[-1]["more"]
    ):
        assert time.monotonic() < deadline
    phone.signals.clear()
    data = b"".join(base64.b64decode(each["data"]) for each in pieces)
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return pieces[0]["name"], list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_each_period_counts_its_own_games_and_an_old_evening_says_so(local):
    played(local, ["Ann", "Ben"], "Ann", "Ann", days_ago=40)
    host = local.host().tap(*SCORES)
    assert "上一次是" in host.text and scores(host) == ["Ann、2胜/2局", "Ben、0胜/2局"]
    assert "这段时间还没有" in host.tap("month").text
    played(local, ["Ben", "Cy"], "Ben")
    assert scores(host) == scores(host.tap("tonight")) == ["Ben、1胜/1局", "Cy、0胜/1局"]
    assert "上一次是" not in host.text
    assert scores(host.tap("ever")) == ["Ann、2胜/2局", "Ben、1胜/3局", "Cy、0胜/1局"]


def test_tonight_is_this_tables_until_all_tables_are_asked_for(local):
    rounds.last_god(seat_people(local.table, ["Ann", "Ben"]), "s1")
    host = local.host().tap("scores")
    assert host.find("which-tables") is None
    played(local, ["Ann", "Cy"], "Ann")
    assert scores(host)[0] == "Ann、1胜/1局" and scores(host.tap("which-tables"))[0] == "Ann、2胜/2局"
    assert scores(host.tap("back", "scores"))[0] == "Ann、1胜/1局"


def test_one_game_can_be_picked_and_a_player_has_a_page(local):
    table = seat_people(local.table, "ABC")
    rounds.last_god(table, "s3")
    rounds.dealt(table, ["qibai", "sixth_sister", "holmes"])
    table.play(HOST, EndByHand(winners=("s1", "s2")))
    host = local.host().tap("scores")
    assert {"A、1胜/2局", "六姐、1胜/1局", "福尔摩斯、0胜/1局", "A和B、1胜/2局"} <= set(scores(host))
    assert "A和B、1胜/1局" in scores(host.tap("which-game", "fengsheng"))
    assert scores(host.tap("person-A"))[1:] == ["柒佰、1胜/1局", "B、1胜/1局"]
    local.run(table.undo_or_redo, HOST, table.history.undo)
    assert scores(host) == [] and "柒佰" not in host.text


def test_a_game_in_play_changes_nothing_that_the_standings_send(local):
    table = seat_people(local.table, "ABC")
    rounds.last_god(table, "s3")
    host = local.host().tap("scores", "ever")
    before = host.text
    local.run(rounds.dealt, table, ["qibai", "sixth_sister", "holmes"])
    local.run(table.play, HOST, SetTurn(seat="s2"))
    assert host.tap(*SCORES).text == before
    _, rows = saved(host.tap("export", "export-games"))
    assert [row[3] for row in rows[1:]] == ["神灵战歌"] * 3


def test_the_host_merges_two_spellings_and_undoes_it_while_a_player_watches(local):
    played(local, ["小明", "Ben"], "小明")
    played(local, ["Ben", "小明同学", "Cy"], "小明同学")
    player = local.seat(1)[0].tap(*SCORES, "ever")
    apart = scores(player)
    assert player.find("merge") is None and player.tap("person-小明").find("club.merge.with") is None
    host, other_host = (local.host().tap(*SCORES, "merge", "name-小明同学") for _ in range(2))
    assert host.find("name-Ben") is None
    late = other_host.tap("name-小明").find("keep-小明")
    host.tap("name-小明", "keep-小明同学")
    assert "也写作 小明" in player.text and "2 胜 / 2 局" in player.text
    assert late and other_host.find("keep-小明") is None
    other_host.tap(late)
    assert local.hall.store.clubs.merges("main") == (("小明", "小明同学"),)
    host.tap("unmerge-小明")
    assert scores(player.tap("back")) == apart


def test_long_lists_are_counted_in_the_background_and_paged(local, monkeypatch):
    monkeypatch.setattr(standings, "BATCH", 1)
    monkeypatch.setattr("companion.ui.evening.standings.details.PAGE_LINES", 5)
    for letters in ("ABCD", "EFGH", "MJKL"):
        played(local, list(letters), letters[0])
    host = local.host().tap(*SCORES, "ever").see("看全部 12 项")
    first = scores(host.tap("all-players"))
    everyone = first + scores(host.tap("next")) + scores(host.tap("next"))
    assert sorted(each[0] for each in everyone) == list("ABCDEFGHJKLM") and host.find("next") is None


@pytest.mark.parametrize("one_piece", [True, False])
def test_both_exports_keep_chinese_and_make_no_formula(local, monkeypatch, one_piece):
    monkeypatch.setattr("companion.ui.files.SAVED_PIECE_BYTES", 10**5 if one_piece else 50)
    played(local, ["=1+1", '喆,"堃"😀'], "=1+1")
    host = local.host().tap(*SCORES)
    name, rows = saved(host.tap("export", "export-standings"))
    assert name.startswith("战绩表 今晚 2") and name.endswith(".csv")
    assert rows == [
        ["类别", "名次", "名称", "搭档", "游戏", "胜局", "局数", "胜率"],
        ["玩家", "1", "'=1+1", "", "", "1", "1", "100%"],
        ["玩家", "2", '喆,"堃"😀', "", "", "0", "1", "0%"],
    ]
    _, rows = saved(host.tap("export", "export-games"))
    assert [row[4:] for row in rows[1:]] == [["'=1+1", "", "", "1"], ['喆,"堃"😀', "", "", "0"]]


def test_past_games_turn_page_by_page_and_stay_put_as_games_come_and_go(local, monkeypatch):
    monkeypatch.setattr("companion.ui.evening.standings.past.LATEST_GAMES", 1)
    monkeypatch.setattr("companion.ui.evening.standings.past.PAGE_GAMES", 2)

    def listed():
        keys = (str(each.get("key")) for each in host.buttons())
        return [int(key.removeprefix("game-")) for key in keys if key.startswith("game-")]

    played(local, ["Ann", "Ben"], *["Ann"] * 6)
    host = local.host().tap(*SCORES, "evening.older")
    assert listed() == [5, 4] and host.find("previous") is None
    host.tap("next")
    played(local, ["Cy", "Di"], "Cy")
    assert listed() == [3, 2]
    assert host.tap("next").find("next") is None and listed() == [1]
    host.tap("game-1", "evening.delete", "evening.delete_yes")
    assert listed() == [3, 2] and host.find("next") is None
    assert host.tap("previous").see("第 1 页") and listed() == [5, 4]
    assert host.tap("next", "back").find("ever") and listed() == [7]


def test_a_period_with_only_numbered_players_says_why_it_ranks_nobody(local):
    rounds.last_god(seat_people(local.table, ["玩家1", "Player 2"]), "s1")
    host = local.host().tap("scores")
    assert scores(host) == ["玩家1、1胜/1局", "Player2、0胜/1局"] and host.find("picture")
    assert scores(host.tap("ever")) == [] and "起了名字" in host.text and host.find("picture") is None


def test_a_club_sees_nothing_of_another(local):
    played(local, ["Ann", "Ben"], "Ann")
    played(local, ["Annie", "Ben"], "Ben")
    local.host().tap(*SCORES, "merge", "name-Annie", "name-Ann", "keep-Ann")
    guest = local.wire()
    guest.enter(guest.http.post("/tables").url.path)
    table = local.hall.find(guest.route.rpartition("/")[2])
    local.run(lambda: rounds.last_god(seat_people(table, ["Annie", "Cy"]), "s1"))
    guest.tap("scores")
    for period in ("tonight", "month", "ever"):
        assert scores(guest.tap(period)) == ["Annie、1胜/1局", "Cy、0胜/1局"]
    assert [row[4] for row in saved(guest.tap("export", "export-games"))[1][1:]] == ["Annie", "Cy"]
    assert guest.tap("merge").find("unmerge-Annie") is None
    assert not any(b"Ben" in frame for frame in guest.frames)
    assert "Cy" not in local.host().tap(*SCORES, "ever").see("Ben").text
