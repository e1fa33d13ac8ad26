"""Tracking through the screens: one tap by whoever takes the intel, and two by anyone else."""

import re

import pytest

from rules.diezhan.edition import UP
from rules.intel import commands as fs
from tests.support.labels import Label
from tests.support.scenes import GUIDE, Stage

FIRST = fs.RecordIntel(seat="s4", intel="blue")
every_box = pytest.mark.parametrize("game", ["fengsheng", "zailin", "diezhan"])


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch)


def tap(stage, phone, *keys):
    for key in keys:
        stage.clock.wait(1)
        assert not phone.tap_once(key).is_doubted
    return phone


def sent(stage):
    return [(each.sender, each.to, each.intel) for each in stage.state.deliveries]


def keys(phone):
    return [str(each["key"]).partition("#")[0] for each in phone.buttons()]


@every_box
def test_one_tap_records_the_intel_its_sender_and_the_next_turn_and_one_takes_it_back(stage, game):
    stage.set(game, [FIRST])
    tap(stage, stage.one.see("我收下", "陳曉東 传的"), "收下黑色情报")
    assert (sent(stage)[1:], stage.state.turn) == ([("s2", "s1", "black")], "s3")
    assert "记的" not in stage.other.see("第 3 回合", "轮到 小美", "得到黑情报，来自 陳曉東").text
    tap(stage, stage.one, "undo")
    assert (len(sent(stage)), stage.state.turn) == (1, "s2")
    assert "还要" not in tap(stage, stage.one, "take-red").text and sent(stage)[1:] == [("s2", "s1", "red")]


def test_a_player_who_is_no_host_takes_back_a_stray_tap_even_one_that_could_kill(stage):
    third = stage.set("fengsheng", [FIRST.but(seat="s3", intel="black")] * 2, phones=[stage.third]).third
    before = stage.state
    tap(stage, third, "take-red", "undo")
    assert stage.state == before
    stage.clock.wait(5)
    tap(stage, third, "take-black", "undo")
    assert stage.state == before


@pytest.mark.parametrize("second", ["take-red", "take-blue"])
def test_a_slip_of_the_thumb_onto_the_same_colour_or_the_next_is_one_entry(stage, second):
    one = stage.set("fengsheng", []).one.tap_once("take-red", (130, 550))
    stage.clock.wait(0.3)
    one.tap_once(second, (130 if second == "take-red" else 220, 550))
    assert one.find("doubt-more") or one.find("echo-more")
    assert (len(sent(stage)), stage.state.turn) == (1, "s2")


RECEIVER, KEEPER = ("one", ["take-red"]), ("other", ["seat-s1", "red"])


@every_box
@pytest.mark.parametrize("order", [(RECEIVER, KEEPER), (KEEPER, RECEIVER)], ids=["receiver", "keeper"])
def test_one_card_entered_by_two_people_is_one_question_however_late_the_second_comes(stage, game, order):
    (first, first_keys), (second, second_keys) = order
    for seconds in (0, 8, 120):
        stage.set(game, [FIRST])
        tap(stage, getattr(stage, first), *first_keys)
        late = getattr(stage, second).sync()
        stage.clock.wait(seconds)
        tap(stage, late, *second_keys).see("还要再记一笔吗")
        tap(stage, late, "echo-same")
        assert (sent(stage)[1:], stage.state.turn) == ([("s2", "s1", "red")], "s3")


def test_a_real_second_card_to_the_same_seat_is_the_next_players(stage):
    stage.set("fengsheng", [])
    tap(stage, stage.other, "seat-s1", "red")
    stage.one.sync()
    stage.clock.wait(30)
    tap(stage, stage.one, "take-red", "echo-more")
    assert (sent(stage), stage.state.turn) == ([("s1", "s1", "red"), ("s2", "s1", "red")], "s3")


def test_nobody_is_asked_about_their_own_next_turns_card(stage):
    stage.set("fengsheng", [])
    for phone, *taps in [("one", "take-red"), ("one", "take-red"), ("other", "take-blue")]:
        stage.clock.wait(30)
        tap(stage, getattr(stage, phone), *taps)
    assert len(sent(stage)) == 3


def test_two_people_who_disagree_on_the_colour_are_told(stage):
    stage.set("fengsheng", [FIRST])
    tap(stage, stage.other, "seat-s1")
    tap(stage, stage.one, "take-red")
    stage.other.sync()
    stage.clock.wait(25)
    tap(stage, stage.other, "blue").see("记得不一样：喆堃 得到红情报")
    tap(stage, stage.other, "echo-more")
    assert (sent(stage)[1:], stage.state.turn) == ([("s2", "s1", "red"), ("s2", "s1", "blue")], "s3")


def test_a_fatal_card_entered_by_two_people_waits_once(stage):
    stage.set("fengsheng", [*[FIRST.but(seat="s1", intel="black")] * 2, FIRST])
    tap(stage, stage.one, "take-black", "echo-more")
    stage.other.sync()
    stage.clock.wait(20)
    tap(stage, stage.other, "seat-s1", "black")
    assert (len(stage.state.pending), stage.state.turn) == (1, "s4")


def test_a_seats_sheet_has_one_row_and_another_sender_is_one_tap_further(stage):
    one = stage.set("fengsheng", [FIRST], ["seat-s3"]).one.see("陳曉東 传给 小美")
    assert [key for key in keys(one) if key.endswith("red")] == ["red"]
    tap(stage, one, "other-sender", "from-s1-red", "seat-s2", "other-sender", "placed-black")
    tap(stage, one, "take-from", "from-s3-blue")
    assert sent(stage)[1:] == [("s1", "s3", "red"), (None, "s2", "black"), ("s3", "s1", "blue")]
    assert stage.state.turn == "s4"


def test_a_sheet_left_open_catches_up_with_the_turn(stage):
    stage.set("fengsheng", [], ["seat-s3"])
    stage.local.run(stage.take, FIRST)
    stage.one.sync()
    stage.clock.wait(60)
    tap(stage, stage.one, "red")
    assert sent(stage)[1:] == [("s2", "s3", "red")]


@every_box
def test_one_tap_takes_the_last_turn_up_again_and_one_lets_it_go(stage, game):
    one = stage.set(game, [FIRST]).one
    assert "end" not in keys(one)
    tap(stage, one, "还是 喆堃 的回合").see("第 1 回合", "轮到你了")
    tap(stage, one, "下一位：陳曉東").see("第 2 回合", "轮到 陳曉東")


def test_a_table_that_sends_several_says_so_once(stage):
    one = stage.set("fengsheng", []).one
    tap(stage, one, "turn", "several-sends", "seat-s2", "red", "seat-s3", "red", "end")
    assert (sent(stage), stage.state.turn) == ([("s1", "s2", "red"), ("s1", "s3", "red")], "s2")


@every_box
def test_the_phases_and_the_split_are_in_sight_and_only_a_known_phase_is_lit(stage, game):
    one = stage.set(game, [FIRST]).one
    phases = stage.state.box.phases
    assert [key for key in keys(one) if key.startswith("phase-")] == [f"phase-{each.id}" for each in phases]
    assert "已选" not in one.text and re.fullmatch(r"潜伏\S* \d、\S+ \d、\S+ \d", one.subtitle)
    tap(stage, one, "phase-play")
    stage.other.see("出牌，已选", stage.state.box.phase("play").prompt.zh, "轮到你了")
    assert "已选" not in tap(stage, one, "take-red").text


def test_the_strip_names_a_skill_only_while_its_character_is_face_up_and_playing(stage):
    one = stage.set("diezhan", []).one
    card = next(each for each in stage.state.box.characters if each.id == "duanmu_jing")
    name = next(each.name.zh for each in card.skills if each.usage.moment == "play")
    stage.one.tap("seat-s2", "fs.record.more", "fs.recast", card.id)
    stage.other.tap("fs.pending.confirm")
    assert name not in one.text
    stage.local.run(stage.take, FIRST)
    one.see(name)


@every_box
def test_a_fatal_card_is_said_back_and_confirmed_in_one_tap(stage, game):
    stage.set(game, [FIRST.but(seat="s2", intel="black")] * 3)
    stage.one.see("小美😀 → 陳曉東，第三张黑", "此前已有 0 红 0 蓝 2 黑", "小美😀 的回合", "轮到 小美")
    tap(stage, stage.one, "确认" if game != "fengsheng" else "fs.pending.confirm_death")
    assert sent(stage)[-1] == ("s3", "s2", "black")
    assert stage.state.dying == ("s2",) if game == "diezhan" else stage.state.exits[0].killers == ("s3",)


@every_box
@pytest.mark.parametrize(("detail", "turn"), [("sender", "s4"), ("turn", "s1")])
def test_the_sender_and_the_turn_are_changed_right_there(stage, game, detail, turn):
    one = stage.set(game, [FIRST.but(seat="s4", intel="red")] * 3).one
    tap(stage, one, f"change-{detail}", "s4").see("Alexandra → Alexandra，第三张红")
    tap(stage, one, "fs.pending.confirm")
    assert (sent(stage)[-1], stage.state.turn) == (("s4", "s4", "red"), turn)


def test_intel_left_with_no_colour_is_asked_about_before_the_turn_ends(stage):
    one = stage.set("fengsheng", [GUIDE, fs.Send(method="cipher"), fs.SetGuide(on=False)]).one
    tap(stage, one, "turn", "end-unsent").see("情报还在 陳曉東 面前")
    tap(stage, one, "fs.overrule").see("没记颜色的情报不算了")


def test_the_dock_is_calm_and_the_rest_is_in_the_menu(stage):
    one = stage.set("fengsheng", []).one
    assert one.find("fs.setup.title") and not tap(stage, one, "take-red").find("fs.setup.title")
    assert keys(one)[-9:-3] == ["take-from", "take-red", "take-blue", "take-black", "skills", "ask"]
    assert tap(stage, one, "menu").find("fs.setup.title")
    assert tap(stage, one, "guide").find("send") and (stage.state.guided, stage.state.turn) == (True, "s2")


@every_box
def test_in_guide_a_seat_that_must_accept_is_not_offered_to_decline(stage, game):
    sending = fs.Send(method=UP if game == "diezhan" else "direct", to="s2")
    stage.set(game, [GUIDE, sending])
    tap(stage, stage.other, "own-decline")
    assert stage.one.find("own-accept") and not stage.one.find("own-decline")


def test_a_table_that_only_dealt_can_end_its_game(stage):
    stage.set("fengsheng", [])
    side = stage.state.player("s1").identity
    stage.one.tap("skills", "claim", Label("fs.claim_yes"))
    stage.other.see("全阵营获胜").tap("fs.claim_stands").see("大家确认 喆堃 的阵营赢了").tap("open")
    allies = [each.seat for each in stage.state.players if each.identity == side]
    assert (stage.state.stage, [win.seat for win in stage.state.wins]) == ("over", allies)
