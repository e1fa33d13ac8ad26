"""Tracking through the screens: a turn is the seat and the colour."""

import pytest

from rules.diezhan.edition import UP
from rules.intel import commands as fs
from tests.support.scenes import GUIDE, SEND, Stage

FIRST = fs.RecordIntel(seat="s4", intel="blue")


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch)


def tap(stage, phone, *keys):
    for key in keys:
        stage.clock.wait(1)
        assert not phone.tap_once(key).is_doubted
    return phone


def rows(phone):
    """From the top, so that the likely one is last."""
    keys = (str(each["key"]).partition("#")[0] for each in phone.buttons())
    return [key for key in keys if key.endswith("red")]


def sent(stage):
    return [(each.sender, each.to, each.intel) for each in stage.state.deliveries]


def test_two_taps_record_a_turn_and_one_undo_takes_it_all_back(stage):
    one = stage.set("fengsheng", []).one
    assert "开始\n" not in one.see("第 1 回合").text
    tap(stage, one, "seat-s3", "red", "seat-s4", "next-black")
    assert sent(stage) == [("s1", "s3", "red"), ("s2", "s4", "black")]
    stage.other.see("第 2 回合", "陳曉東 → Alexandra：黑", "下一位：小美", "得到黑情报，来自 陳曉東")
    stage.local.run(stage.take, "undo")
    assert (sent(stage), stage.state.turn) == ([("s1", "s3", "red")], "s1")


@pytest.mark.parametrize(
    ("steps", "offered"),
    [
        ([], ["next-red", "red"]),
        ([FIRST], ["red", "next-red"]),
        ([FIRST, fs.EndTurn()], ["next-red", "red"]),
        ([FIRST.but(how="placed")], ["next-red", "red"]),
        ([GUIDE, SEND], ["red"]),
    ],
)
def test_the_likely_row_is_under_the_thumb(stage, steps, offered):
    assert rows(stage.set("fengsheng", steps, ["seat-s3"]).one) == offered


def test_another_sender_or_a_placed_card_is_one_tap_further(stage):
    one = stage.set("fengsheng", []).one
    tap(stage, one, "seat-s1", "other-sender", "from-s4-red", "seat-s2", "other-sender", "placed-black")
    assert (sent(stage), stage.state.turn) == ([("s4", "s1", "red"), (None, "s2", "black")], "s4")


@pytest.mark.parametrize("first", ["red", "next-red"])
@pytest.mark.parametrize("second", ["red", "next-red"])
def test_one_card_entered_by_two_people_is_one_question_whichever_rows_they_use(stage, first, second):
    stage.set("fengsheng", [FIRST], ["seat-s3"])
    tap(stage, stage.one, first)
    turn = stage.state.turn
    tap(stage, stage.other.sync(), second).see("还要再记一笔吗")
    assert (len(sent(stage)), stage.state.turn) == (2, turn)
    tap(stage, stage.other, "echo-more")
    assert sent(stage)[2:] == [("s1" if second == "red" else "s2", "s3", "red")]
    assert stage.state.turn == ("s1" if first == second == "red" else "s2")


def test_a_sheet_that_was_open_all_along_is_asked_however_late_and_told_of_another_sender(stage):
    stage.set("fengsheng", [FIRST], ["seat-s3"])
    tap(stage, stage.one, "next-red")
    stage.other.sync()
    stage.clock.wait(25)
    tap(stage, stage.other, "red").see("来自 喆堃", "来源不同：小美😀 得到红情报，来自 陳曉東")
    tap(stage, stage.other, "echo-same")
    assert len(sent(stage)) == 2
    tap(stage, stage.other, "seat-s3", "red")
    assert len(sent(stage)) == 3


def test_ask_and_guide_are_one_tap_from_the_turn_after_the_last_senders(stage):
    one = stage.set("fengsheng", [FIRST], ["ask"]).one.see("喆堃 的回合")
    assert not tap(stage, one, "next-turn").see("陳曉東 的回合").find("next-turn")
    assert stage.state.turn == "s1"
    tap(stage, one, "back", "guide", "own-end")
    assert stage.state.turn == "s2" and not tap(stage, one, "ask").find("next-turn")


@pytest.mark.parametrize("game", ["fengsheng", "zailin", "diezhan"])
def test_in_guide_a_seat_that_must_accept_is_not_offered_to_decline(stage, game):
    sending = fs.Send(method=UP if game == "diezhan" else "direct", to="s2")
    stage.set(game, [GUIDE, sending])
    tap(stage, stage.other, "own-decline")
    assert stage.one.find("own-accept") and not stage.one.find("own-decline")


def test_a_sheet_left_open_catches_up_with_the_turn(stage):
    stage.set("fengsheng", [], ["seat-s4"])
    for _ in range(2):
        stage.local.run(stage.take, fs.EndTurn())
    stage.one.sync()
    stage.clock.wait(60)
    tap(stage, stage.one, "red")
    assert sent(stage) == [("s3", "s4", "red")]


def test_the_confirming_question_says_what_the_seat_holds(stage):
    stage.set("fengsheng", [FIRST.but(seat="s1", intel=each) for each in ("black", "red", "red", "red")])
    stage.one.see("请核对真牌", "此前已有 2 红 0 蓝 1 黑")


def test_a_table_that_only_dealt_can_end_its_game(stage):
    stage.set("fengsheng", [])
    side = stage.state.player("s1").identity
    stage.one.tap("claim", "fs.claim_yes")
    stage.other.see("全阵营获胜").tap("fs.claim_stands").see("大家确认 喆堃 的阵营赢了").tap("open")
    allies = [each.seat for each in stage.state.players if each.identity == side]
    assert (stage.state.stage, [win.seat for win in stage.state.wins]) == ("over", allies)
