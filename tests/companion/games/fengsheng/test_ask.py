"""Ask on a screen: what it assumes, what it admits, and a game that moves on under it."""

import pytest

from companion.games.fengsheng.pack import PACK
from tests.support.games import deal, record


@pytest.fixture
def guest(local):
    return local.wire().open("/ask")


@pytest.fixture
def players(local):
    """It is the first one's turn."""
    players = local.seat(4)
    deal(local.host(), players, ["老枪"] * 4)
    return players


def test_it_does_not_make_up_where_the_intel_was(guest):
    guest.tap("A", "intercept", "B", "counter").see("被识破", "不知道情报在谁面前", "假设有密电在传")
    assert "情报到" not in guest.text and "情报仍在" not in guest.text
    guest.tap("say_where", "text", "done").see("文本在 A", "情报到 A 面前")


def test_a_ruling_is_not_applied_while_the_intel_has_no_place(local, players):
    _, asker, third, _ = players
    asker.tap("ask", asker.name, "intercept", third.name, "counter", "fs.ask.share")
    assert third.see("不知道情报在谁面前").find("应用裁定") is None
    asker.tap("fs.ask.drop", "fs.ask.apply").see("请先说明情报原来在谁面前")
    assert local.table.history.state.flight is None
    asker.tap("direct", "done", "fs.ask.apply")
    assert local.table.history.state.flight.method == "direct"


def test_the_refused_play_gives_way_and_is_named(guest):
    guest.tap("E", "lock", "A", "A", "intercept", "C", "counter")
    guest.tap("situation", "B", "done").see("只能在自己的回合")
    guest.tap("D", "counter").see("已拿掉：E · 锁定", "A · 截获", "C · 识破", "D · 识破", "情报归A")
    guest.tap("fs.ask.back").see("只能在自己的回合")


def test_with_no_table_counts_are_assumed_and_can_be_set(guest):
    guest.tap("A", "burn", "B").see("假设 B 有 1 张黑情报", "B 弃掉一张黑色情报")
    guest.tap("C", "burn", "B", "situation", "1", "done").see("B 已经没有黑色情报")
    assert "假设" not in guest.text
    guest.tap("D", "more", "狙击", "A").see("假设 A 有情报", "D 的【狙击】")


@pytest.mark.parametrize(
    "sending", [[], ["之后", "传情报", "cipher", "完成"], ["situation", "cipher", "完成"]]
)
def test_a_probe_then_a_send_then_an_intercept(guest, sending):
    guest.tap("E", "probe", "A", *sending, "B", "intercept").see("E · 试探 → A", "B · 截获", "情报归B")
    assert ("E 传出了情报" in guest.text) == (not sending)


@pytest.mark.parametrize("first", [["E", "lock", "B"], ["B", "intercept"]])
def test_a_beaten_lure_is_marked_so(guest, first):
    lines = guest.tap(*first, "A", "lure", "B").text.splitlines()
    assert lines[lines.index("A · 调虎离山 → B") + 1] == "被压过"


def test_a_skill_that_is_set_off_comes_with_its_text(guest):
    guest.tap("A", "more", "fs.pad.character", "老鬼", "E", "probe", "A")
    skill = PACK.printed_box().character("old_ghost").skills[0]
    guest.see(f"触发 A 的【{skill.name.zh}】", skill.text.zh)


def test_the_plays_are_carried_over_when_the_game_moves_on(local, players):
    _, asker, third, fourth = players
    record(fourth, third.name, "black")
    asker.tap("ask", asker.name, "burn", third.name)
    record(fourth, third.name, "red")
    asker.see("牌局已经变了").tap("fs.ask.apply").see("请先按现在的局面")
    assert "牌局已经变了，下面" not in asker.tap("carry_over").text
    asker.tap("fs.ask.apply")
    assert local.table.history.state.player("s3").intel == ("red",)
    assert asker.tap("ask").find("resume") is None


def test_a_stale_question_can_be_started_again_and_an_empty_one_just_follows(players):
    first, asker, third, _ = players
    third.tap("ask")
    asker.tap("ask", third.name, "intercept")
    first.tap("turn", "end-unsent")
    assert third.see(f"{asker.name} 的回合").find("carry_over") is None
    assert "· 截获" not in asker.tap("afresh").see(f"{asker.name} 的回合").text
    asker.tap("resume").see(f"{third.name} · 截获")


def test_a_shown_ruling_closes_once_it_is_applied_and_not_when_the_turn_merely_ends(players):
    first, asker, third, _ = players
    asker.tap("ask", third.name, "intercept", "fs.ask.share")
    first.tap("fs.ask.drop", "turn", "end-unsent")
    asker.tap("carry_over", "fs.ask.share")
    first.tap("fs.ask.apply")
    assert asker.see("按住看身份").enter(asker.route).tap("ask").find("resume") is None
