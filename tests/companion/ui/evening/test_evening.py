import re

import pytest

from companion import seating
from companion.tables.history import History
from rules.intel import commands as c
from tests.support import rounds
from tests.support.local import NAMES
from tests.support.rounds import HOST, seat_people
from tests.support.wire import words

SCORES = ("menu", "evening.title")


@pytest.mark.slow
def test_an_evening_goes_from_one_game_to_the_other_with_nobody_scanning_again(local):
    one, two, three = local.seat(3)
    host = local.host().tap("lobby.settings", "shenling", "done", "start")
    assert "还没有打完的牌局" in one.tap(*SCORES).text
    host.tap("menu", "sl.by_hand.title", "s2", "sl.by_hand.yes")
    assert "陳曉東、1 胜 / 1 局" in one.text
    assert two.find("again") is None and "回来玩" in three.tap("rest").text
    four = local.wire().sit(local.code, "老王")
    assert "陳曉東 获胜" in four.text
    host.tap(
        "lobby",
        "lobby.settings",
        "fengsheng",
        "fs.options.characters_none",
        "fs.options.sends_any",
        "done",
        "start",
    )
    identities = {each.name: each.identity() for each in (one, two, four)}
    assert sorted(identities.values()) == ["bureau", "drifter", "underground"]
    assert "潜伏战线" not in three.tap(*SCORES).text
    host.tap("menu", "fs.by_hand", "s4", "fs.by_hand_yes")
    scores = {"老王、1 胜 / 1 局", "陳曉東、1 胜 / 2 局", "喆堃、0 胜 / 2 局", "小美😀、0 胜 / 1 局"}
    assert scores <= set(words(three.sync().page))
    finished = local.table.roster.round
    host.tap("again")
    assert local.table.in_play and local.table.roster.round != finished


def test_a_recap_says_who_was_who_why_they_won_and_how_the_intel_fell(local):
    table = seat_people(local.table, NAMES)
    sides = {
        side: [table.roster.names[seat] for seat in seats]
        for side, seats in rounds.long_round(table, 1).items()
    }
    winner, victim = sides["bureau"][0], sides["underground"][0]
    said = words(local.host(size=(360, 640)).tap("recap").see("谁是谁").page)
    assert {"军情处胜利", f"{winner} 集齐了三张蓝色情报", f"{sides['bureau'][1]} 随阵营获胜"} <= set(said)
    said = said[said.index("谁是谁") :]
    for side, term in {"underground": "潜伏战线", "bureau": "军情处", "drifter": "打酱油的"}.items():
        for name in sides[side]:
            [line] = [each for each in said if each.startswith(f"{name}、{term}、")]
            assert ("任务：" in line, "、获胜、" in line) == (side == "drifter", side == "bureau")
    story = [each.partition("：")[2] for each in said if re.match(r"第 \d+ 回合：", each)]
    assert len(story) == 63
    assert story[-1] == f"{winner} +蓝、决胜一步"
    assert {f"{victim} 死于 {winner} 之手", f"{sides['underground'][1]} 死亡"} <= set(story)
    assert {"蓝3", "黑3", "红1"} <= set(said)


def test_a_recap_shows_an_identity_that_changed_hands(local):
    table = seat_people(local.table, "ABC")
    rounds.dealt(table, ["perfume", "old_gun", "old_gun"])
    was, taken = (table.history.state.player(seat).identity for seat in ("s1", "s2"))
    rounds.give(table, "s2", "black", "black", "black")
    table.play(HOST, c.AnswerOffer(pending=table.history.state.pending[0].id, seat="s1", use=True))
    table.play(HOST, c.EndByHand(winners=()))
    text = local.host(language="en").tap("recap").text
    assert re.search(f"^A, {taken.title()}, .*dealt: {was.title()}", text, re.M)
    assert re.search(f"^B, No identity, .*dealt: {taken.title()}", text, re.M)
    assert "Nobody wins" in text and "The deciding move" not in text


def test_a_recap_is_worked_out_once_and_closes_when_the_ending_is_undone(local, monkeypatch):
    rounds.underground_win(seat_people(local.table, "ABC"))
    worked_out, recap = [], History.each_state
    monkeypatch.setattr(History, "each_state", lambda history: worked_out.append(1) or recap(history))
    host, reader = local.host(), local.host().tap("scores", "game-1")
    local.wire().sit(local.code, "D")
    assert "军情处" in reader.text and worked_out == [1]
    host.tap("undo", "log.undo_anyway")
    assert "还没有打完的牌局" in reader.text
    assert not re.search("军情处|打酱油的", reader.text)


def test_a_later_table_reopens_a_game_under_its_own_names_and_the_host_deletes_it(local):
    earlier = seat_people(local.hall.open(None), ["Ann", "Ben"])
    rounds.last_god(earlier, "s2")
    local.hall.close(earlier, HOST)
    phone, _ = local.seat(2)
    host = local.host().tap(*SCORES)
    assert re.search(rf"\d{{4}}-\d\d-\d\d \d\d:\d\d · 2 人 · 桌号 {earlier.roster.code}", host.text)
    assert "Ben 获胜" in phone.tap(*SCORES, "神灵战歌 · 赢家：Ben").text
    assert phone.find("删除这一局") is None
    assert "Ben 获胜" in host.tap("赢家：Ben", "evening.delete", "cancel").text
    host.tap("evening.delete", "evening.delete_yes")
    assert all("Ben" not in each.text and "还没有打完" in each.text for each in (host, phone))


def test_the_oldest_of_many_games_can_be_reached(local, monkeypatch):
    monkeypatch.setattr("companion.ui.evening.standings.past.LATEST_GAMES", 2)
    table = seat_people(local.table, ["Ann", "Ben"])
    for winner in ("s2", "s1", "s1"):
        rounds.last_god(table, winner)
    seating.rename(table, HOST, "s2", "Benny")
    host = local.host().tap("scores")
    assert "Benny、1 胜 / 3 局" in host.text and host.find("赢家：Ben") is None
    assert "Benny 获胜" in host.tap("evening.older", "赢家：Ben").text


def test_a_long_games_recap_is_read_in_the_background_and_names_any_damage(local, monkeypatch):
    monkeypatch.setattr("companion.ui.evening.past_games.STEPS_READ_AT_ONCE", 0)
    rounds.underground_win(seat_people(local.table, "ABC"))
    host = local.host().tap("recap").see("潜伏战线胜利", "时间线").tap("back")
    with local.hall.store.db as db:
        db.execute("UPDATE packed_steps SET steps = x'00'")
    assert host.tap("recap").see("损坏").find("picture") is None
