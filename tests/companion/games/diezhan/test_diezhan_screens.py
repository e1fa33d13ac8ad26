"""谍战篇's Ask and Guide, on phones with no browser."""

import pytest

from companion.games.diezhan.pack import PACK
from companion.text import Text
from rules.intel import commands as c
from rules.intel import commands as record
from tests.support.later_boxes import dealt, give, play
from tests.support.local import NAMES

CAST = "old_turtle zheng_wenxian wang_kui ghost_foot han_mei"
GUIDE, SEND, ACCEPT = c.SetGuide(on=True), c.Send(method="arrow_right"), c.SayAccept()
slow = pytest.mark.slow


@pytest.fixture
def phones(local, monkeypatch):
    return dealt(local, monkeypatch, "diezhan", CAST, expansions=("iron_house", "old_villa"))


def state(local):
    return local.table.history.state


@slow
def test_a_guided_turn_goes_through_a_lock_and_a_contest(local, phones):
    one, two, three, four, five = phones
    one.tap("menu", "guide", "send", "dz.guide.lock", "右箭头").see("请先选出锁定谁").tap("s3", "右箭头")
    two.tap("own-decline")
    assert not three.find("own-decline")
    three.tap("decline").see("必须接收").tap("fs.accept_ruling", "own-accept", "own-pass")
    four.tap("own-play", "mislead", "s5").see("左右两边").tap("fs.accept_ruling", "mislead", "s2")
    assert state(local).flight.at == "s2" and not four.find("own-pass")
    for phone in (two, three, four, five, one):
        phone.tap("own-pass")
    five.tap("play", "intercept").see("争夺已经结束")
    two.tap("receive", "red")
    assert state(local).player("s2").intel == ("red",) and not one.find("send")
    one.tap("end")
    assert state(local).turn == "s2" and two.find("send")


@slow
def test_guide_asks_for_a_choice_and_for_a_bribes_card(local, phones):
    one = phones[0]
    give(local, "s3", "black", "red_black")
    one.tap("menu", "guide", "play", "bribe", "s3", "cards", "blue_black")
    assert len(state(local).player("s3").intel) == 2 and not state(local).pending
    one.tap("play", "clarify", "s3", "red_black")
    assert state(local).player("s3").intel == ("black",)
    one.tap("play", "lure", "no_cards", "s4").see("禁牌")
    one.tap("play", "order", "s4", "send").see(f"{NAMES[3]} 怎么传").tap("上箭头", "s1")
    assert (state(local).flight.sender, state(local).flight.at) == ("s4", "s1")


@slow
def test_a_hidden_skill_is_taken_on_trust_and_turned_up_only_by_its_owner(local, phones):
    one, two, *_ = phones
    play(local, GUIDE, SEND, c.Decline(), ACCEPT)
    for seat in ("s5", "s2"):
        one.tap("play", seat, "more", "偷天")
        assert state(local).flight.at == seat and not state(local).player(seat).face_up
    two.tap("skills", "steal_the_sky", "fs.use")
    assert state(local).player("s2").face_up


@slow
def test_track_ask_and_guide_share_one_game(local, phones):
    one, two, *_ = phones
    two.tap("ask", "s4", "intercept", "s1", "mislead", "s3").see(f"接下来先问 {NAMES[2]}，再问 {NAMES[3]}")
    assert f"{NAMES[3]} 的【截获】立刻结算" in two.text and two.text.count("重新问起") == 1
    two.tap("fs.ask.apply")
    one.tap("menu", "guide").see("争夺中")
    play(local, record.RecordIntel(seat="s5", intel="blue"))
    assert state(local).flight is None and state(local).deliveries[-1].sender == "s1"
    one.tap("fs.guide.off")
    assert state(local).turn == "s2"


@slow
def test_a_guided_death_shows_nothing_in_guide_or_in_ask(local, phones):
    one, two, three, *_ = phones
    give(local, "s2", "red", "red", "black", "black")  # or the 清道夫 would win
    play(local, GUIDE, SEND, ACCEPT)
    one.tap("receive", "blue_black")
    two.tap("确认").see(f"{NAMES[1]} 能自救吗").tap("no-rescue")
    assert not state(local).player("s2").alive
    seen = three.text + three.tap("ask", "situation").text
    assert not any(word in seen for word in ("潜伏战线", "特工机关", "神秘人", "鄭文先"))


def receipt(seats, colour):
    steps = [{"do": "send", "arrow": "right"}, {"do": "accept"}]
    table = [{"name": name, **seats.get(name, {})} for name in "ABCDE"]
    question = PACK.cases.question({"seats": table, "steps": steps}, PACK.printed_box()).but(colour=colour)
    consequences = [each.what for each in question.read().receipt.consequences]
    assert all(each.source and Text("en").note(each, {}) for each in consequences)
    return [each.entry for each in consequences]


def test_ask_tells_a_receipt_in_the_games_order():
    seats = {"A": {"character": "老鳖"}, "B": {"character": "老汉", "red": 2, "black": 2}}
    assert receipt(seats, "red_black") == [
        *("old_turtle", "old_han", "settling"),
        *("victory", "double_agent", "mutator", "death-or-win"),
        *("rescue-order", "dead-identity", "suppressor", "pioneer", "usurper"),
        *("old_han", "dead-hand"),
    ]
    assert receipt({"B": {"black": 2}}, "black") == [
        "rescue-order",
        "dead-identity",
        "sweeper",
        "usurper",
        "dead-hand",
    ]
    assert receipt({}, "blue") == []


@slow
def test_a_character_is_turned_up_after_the_win_and_her_player_then_picks_a_man(local, monkeypatch):
    cast = "qin_yuanyuan wang_kui old_turtle ghost_foot han_mei"
    one, two, three, *_ = dealt(local, monkeypatch, "diezhan", cast, expansions=("iron_house",))
    give(local, "s3", "blue", "blue", "blue")
    three.tap("确认")
    one.tap("skills", "fs.turn_up", "ok").see("和谁一起赢")
    assert "和谁一起赢" not in two.text
    one.tap("s3", "open").see(f"赢家：{NAMES[0]}、{NAMES[2]}")
