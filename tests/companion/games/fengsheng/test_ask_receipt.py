"""Ask to the end, on a screen: at a table, with none, in the lookup, shared and kept."""

import pytest

from companion.games.fengsheng.pack import PACK
from rules.core.model import Actor
from rules.intel.commands import RecordIntel
from tests.support.games import deal, record
from tests.support.wire import walk

DAGGER = PACK.printed_box().skill("hidden_dagger").text.zh


@pytest.fixture
def players(local):
    """It is the turn of the first, who is 戴笠."""
    players = local.seat(4)
    deal(local.host(), players, ["戴笠", "老枪", "刀锋", "老鬼"])
    return players


def pick(phone, group, key):
    """One of several rows of like keys."""

    row = next(node for node in walk(phone.sync().page) if node.get("key") == group)
    phone.event(next(node for node in walk(row) if node.get("key") == key))
    return phone


def intel_of(local, seat):
    return local.table.history.state.player(seat).intel


def test_with_no_table_the_asker_says_who_holds_what(local):
    guest = local.wire().open("/ask").tap("A", "intercept", "receive", "characterE", "dai_li")
    pick(pick(guest, "held_blue", "2"), "held_black", "2")
    text = guest.tap("blue").see("A 收下 E 传的蓝情报").text
    assert text.index("如果 A 是军情处") < text.index("触发 E 的【笑里藏刀】") < text.index(DAGGER)
    guest.tap("receive", "blue_black").see("先算死亡：A")
    guest.tap("receive", "victory", "blue_black").see("本桌先算胜利")
    assert "收下 E" not in guest.tap("receive", "not_taken").see("情报归A").text


def test_a_case_from_the_lookup_goes_on_to_the_end(local):
    guest = local.wire().open("/rules").type("锁定了还能被截获吗").see("锁定了也能被截获")
    guest.tap("try", "receive", "black").see("传的黑情报", "没有人死亡或获胜")


def test_a_receipt_is_shared_and_applied_and_then_waits_for_a_second_person(local, players):
    _, asker, third, fourth = players
    record(fourth, third.name, "蓝", "蓝")
    pick(pick(asker.tap("问裁判", "receive"), "sender", "s1"), "taker", "s3").tap("blue", "给大家看")
    assert fourth.see(f"如果 {third.name} 是军情处", DAGGER).find("receive") is None
    fourth.tap("应用裁定")
    (pending,) = local.table.history.state.pending
    assert (pending.change.seat, pending.change.add, pending.change.sender) == ("s3", ("blue",), "s1")
    assert intel_of(local, "s3") == ("blue", "blue")


def test_a_shared_receipt_is_not_applied_once_it_has_been_recorded_by_hand(local, players):

    _, asker, third, fourth = players
    asker.tap("问裁判", third.name, "intercept", "receive", "red", "给大家看")
    assert fourth.see(DAGGER).find("应用裁定")
    local.run(local.table.play, Actor(seat="s1"), RecordIntel(seat="s3", intel="red"), None)
    assert fourth.sync().find("应用裁定") is None


def test_the_colour_is_kept_with_the_draft(local, players):
    _, asker, third, _ = players
    asker.tap("问裁判", third.name, "intercept", "receive", "red").see(DAGGER)
    asker.enter(asker.route).see(DAGGER).tap("退一步").see(f"情报归{third.name}")
    asker.tap("receive", "red", "应用裁定")
    assert intel_of(local, "s3") == ("red",)
