"""The 87-card box's Ask and Guide, on phones."""

import pytest

from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.commands import Confirm, EndByHand, SetStatus
from rules.intel.play import Play
from tests.support.labels import Label
from tests.support.later_boxes import dealt, give, play

pytestmark = pytest.mark.slow


@pytest.fixture
def phones(local, monkeypatch):
    return dealt(local, monkeypatch, "zailin", "old_gun holmes steel_agent thief beauty")


def state(local):
    return local.table.history.state


def test_with_no_table_the_asker_picks_the_box(local):
    guest = local.wire().open("/ask")
    assert guest.find("divert") is None
    guest.tap("zailin", "A", "intercept", "A", "counter").see("最上面是 A 自己出的")
    guest.tap("B", "intercept").see("情报归B", "A 的【截获】作废", "B 可以不收", "现在问 C")
    guest.tap("receive", "black").see("没有人死亡或获胜")


def test_with_no_table_ask_starts_at_the_box_that_the_club_last_played(local, phones):
    assert local.wire().open("/ask").find("divert")


def test_a_guided_turn_goes_through_every_window(local, phones):
    first, second, third, fourth, _ = phones
    first.tap("menu", "guide").see("出牌时机").tap("send", "announce").see("宣布传递时")
    second.tap("own-pass")
    third.tap("own-play", "order")
    fourth.tap("play", "counter")
    third.tap("play", "counter")
    for phone in (fourth, phones[4], first, second):
        phone.tap("own-pass")
    third.see("核燃机体").tap("notice").see("可以收进手牌").tap("close")
    first.tap("send", "密电")
    second.tap("own-accept").see("宣布接收时")
    fourth.tap("play", "intercept")
    for phone in (phones[4], first, second, third):
        phone.tap("own-pass")
    fourth.tap("own-accept")
    play(local, *(c.Pass(seat=seat) for seat in ("s5", "s1", "s2", "s3")))
    assert "优先行动" not in fourth.text
    fourth.tap("receive", "red")
    assert state(local).player("s4").intel == ("red",) and state(local).flight is None
    first.tap("play", "probe", second.name).see("没有第二个出牌阶段")


def test_a_ruling_from_ask_is_taken_up_by_guide(local, phones):
    _, asker, third, fourth, _ = phones
    asker.tap("ask", asker.name, "divert", third.name, third.name, "discord", fourth.name, "fs.ask.apply")
    fourth.tap("menu", "guide", "decline").see("不能不收").tap(
        "fs.accept_ruling", "own-accept", "receive", "blue"
    )
    assert state(local).player("s4").intel == ("blue",)


def test_a_stack_can_still_resolve_when_the_last_seat_to_be_asked_has_left(local, phones):
    lock = c.Declare(plays=(Play(by="s1", card="lock", target="s2"),))
    passes = (c.Pass(seat=seat) for seat in ("s2", "s3", "s4"))
    play(local, c.SetGuide(on=True), lock, *passes, SetStatus(seat="s5", status="leave"))
    play(local, Confirm(pending=state(local).pending[0].id), by=Actor(seat="s2"))
    assert phones[1].sync().find("nobody") and not phones[1].find("pass")


def test_in_guide_a_skill_used_from_its_page_goes_on_the_stack(local, monkeypatch):
    first, clerk, _ = dealt(local, monkeypatch, "zailin", "old_gun decoder thief")
    first.tap("menu", "guide", "send", "密电")
    clerk.tap("skills", "quick_read", "fs.use")
    assert "译电员" not in first.text
    clerk.tap("turns_it_up")
    first.see("译电员", "速译")
    play(local, c.Resolve())
    assert state(local).flight.face_up


def test_the_recap_names_everyone_who_shared_a_kill(local, phones):
    first, second, third, *_ = phones
    give(local, "s4", "black", "black", "black")
    third.tap("s1", "s2", "fs.pending.confirm")
    play(local, EndByHand(winners=("s1",)))
    third.tap("evening.recap").see(f"{first.name}、{second.name}")


def test_in_guide_narrow_escape_shows_the_identity_and_burns(local, monkeypatch):
    beret, other, _ = dealt(local, monkeypatch, "zailin", "beret old_gun thief")
    give(local, "s1", "black")
    beret.tap("menu", "guide", "skills", "lone_rider", "fs.use")
    play(local, c.Resolve())
    beret.tap("skills", "narrow_escape", "fs.use")
    other.see("潜伏")
    play(local, c.Resolve())
    assert (state(local).player("s1").intel, state(local).may_send) == ((), 2)


def test_two_deaths_at_once_are_asked_about_one_at_a_time(local, phones):
    first, _, third, fourth, _ = phones
    give(local, "s4", "black", "black")
    give(local, "s3", "black", "black", "black")
    third.tap("fs.first.open", "s4", Label("fs.first.gain", intel="black"), "fs.first.add")
    assert f"{fourth.name} 满三张黑" not in first.see(f"{third.name} 满三张黑").text
    first.tap("s2", "fs.pending.confirm").see("请先选出")
    first.tap(Label("zl.victim.open", name=fourth.name), "s5", "fs.pending.confirm")
    assert {each.seat: each.killers for each in state(local).deaths} == {"s3": ("s2",), "s4": ("s5",)}
