"""An entry that looks like one just made is asked about, until someone says which it is."""

import pytest

from companion.access import repeats
from rules.core.model import Actor
from rules.intel import commands as fs
from rules.intel import commands as refereed
from rules.intel.play import Play
from tests.support.scenes import Stage

ASKED = "还要再记一笔吗？Alexandra 得到蓝情报"

pytestmark = pytest.mark.slow


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch).set("fengsheng", [])


def enter(stage, phone, colour="blue"):
    for key in ("seat-s4", colour):
        stage.clock.wait(1)
        phone.tap_once(key)
    return phone


def intel(stage):
    return stage.state.player("s4").intel


def test_an_undo_forgets_only_what_it_undid(stage):
    enter(stage, stage.one)
    stage.other.tap("seat-s3", "red", "undo")
    assert ASKED in enter(stage, stage.other).text and intel(stage) == ("blue",)


def test_what_is_redone_is_remembered_again(stage):
    enter(stage, stage.one).tap("undo", "redo")
    assert ASKED in enter(stage, stage.other).text


@pytest.mark.parametrize(("answer", "cards"), [("echo-same", 1), ("echo-more", 2)])
def test_one_phone_that_enters_a_card_twice_in_two_seconds_is_asked(stage, answer, cards):
    one = enter(stage, enter(stage, stage.one))
    assert ASKED in one.text and "你刚刚记过" in one.text
    assert (intel(stage), stage.state.turn) == (("blue",), "s2")
    assert ASKED not in one.tap_once(answer).text and len(intel(stage)) == cards


def test_one_phone_enters_a_second_card_unasked_a_little_later(stage):
    enter(stage, stage.one)
    stage.clock.wait(11)
    enter(stage, stage.one)
    assert intel(stage) == ("blue", "blue")


def test_the_question_outlasts_other_taps_a_sleep_and_a_reload(stage):
    enter(stage, stage.one)
    other = enter(stage, stage.other)
    assert ASKED in other.tap("menu").text and ASKED in other.tap("back", "resume").text
    other.hang_up()
    stage.clock.wait(600)
    other.enter(other.route).see(ASKED).tap("echo-more")
    assert intel(stage) == ("blue", "blue") and ASKED not in other.enter(other.route).text


def test_a_host_settles_what_its_author_has_left(stage, monkeypatch):
    enter(stage, stage.one)
    enter(stage, stage.third.enter(stage.third.route))
    assert ASKED not in stage.one.text
    monkeypatch.setattr(repeats, "AUTHORS_SECONDS", 0)
    stage.local.run(stage.table.notify)
    stale = stage.other.see(ASKED).find("echo-more")
    stage.one.see(ASKED, "请看看桌上的牌").tap("echo-more")
    stage.other.tap_once(stale)
    assert intel(stage) == ("blue", "blue") and ASKED not in stage.third.text


def test_the_question_ends_with_its_game(stage):
    enter(stage, enter(stage, stage.one))
    assert ASKED not in stage.set("fengsheng", []).one.text


def test_the_question_outlasts_a_restart(stage, restart):
    enter(stage, enter(stage, stage.one))
    table, author = restart().find(stage.local.code), Actor(seat="s1")
    repeats.settle(table, author, repeats.first_for(table, author), True)
    assert table.history.state.player("s4").intel == ("blue", "blue")


def test_a_ruling_from_ask_is_stored_with_all_its_steps():
    steps = (fs.Declare(plays=(Play(by="s1", card="burn", target="s2"),)), refereed.Accept(intel="red"))
    commands = (refereed.Adopt(steps=steps),)
    repeat = repeats.Repeat(key="", author="s1", at=0, what=None, reasons=(), commands=commands)
    assert repeats.Repeat.model_validate(repeat.model_dump(mode="json")) == repeat
