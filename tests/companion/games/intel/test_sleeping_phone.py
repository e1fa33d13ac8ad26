"""A phone that missed a turn or two is asked what it meant, in words that are true."""

import pytest

from tests.companion.games.intel.test_messy_game import CAST, Evening

pytestmark = pytest.mark.slow


def skipping_the_third_turn(local, monkeypatch, box="fengsheng", sheet=None):
    game = Evening(local, monkeypatch, box, is_alone=False)
    game.takes(5, "black", turn=2)
    game.takes(1, "black", turn=3)
    if sheet:
        game.phones[3].tap(sheet)
    game.clock.wait(15)
    game.phones[1].sync().tap("take-from", "from-s4-red")
    game.phones[3].sync()
    return game


@pytest.mark.parametrize("box", list(CAST))
def test_a_tap_on_a_screen_that_named_a_skipped_sender_can_fill_that_gap(local, monkeypatch, box):
    game = Evening(local, monkeypatch, box, is_alone=False)
    game.takes(5, "black", turn=2)
    stale = game.phones[3].drawn("take-blue")
    game.phones[0].tap("take-from", "from-s3-red")
    game.clock.wait(8)
    game.phones[3].event(stale)
    game.phones[3].see("第 2 回合 陳曉東 传的")
    game.taps(4, "sent-in-2", turn=4)
    assert game.history == ["1 1>5 black", "2 2>4 blue", "3 3>1 red"]


def test_a_new_intel_leaves_the_gap_open(local, monkeypatch):
    game = skipping_the_third_turn(local, monkeypatch)
    game.takes(4, "blue", "sent-next", turn=1)
    assert game.history[-1] == "5 5>4 blue" and game.phones[0].find("fill-gap")


@pytest.mark.parametrize(("sheet", "keys"), [("seat-s4", "blue sent-in-3"), (None, "seat-s4 blue")])
def test_a_sheet_asks_only_if_it_was_open_in_the_skipped_turn(local, monkeypatch, sheet, keys):
    game = skipping_the_third_turn(local, monkeypatch, sheet=sheet)
    game.clock.wait(30)
    game.taps(4, keys, turn=5 if sheet else 1)
    assert ("3 3>4 blue" if sheet else "5 5>4 blue") in game.history


def test_a_gap_that_another_has_filled_is_not_entered_again_unasked(local, monkeypatch):
    game = skipping_the_third_turn(local, monkeypatch)
    game.taps(1, "fill-gap s4 补记蓝情报", turn=5)
    game.takes(4, "blue", turn=5)
    game.phones[3].see("喆堃 已经把这一份记在第 3 回合")


def test_a_repeat_names_the_earlier_entry_and_is_not_asked_about_again_turns_later(local, monkeypatch):
    game = Evening(local, monkeypatch, "fengsheng", is_alone=False)
    game.taps(2, "seat-s5 red", turn=2)
    game.takes(5, "red", turn=2)
    game.phones[4].see("还要再记一笔吗？老王 得到红情报，来自 喆堃", "陳曉東 已经把这一份记在第 1 回合")
    game.taps(5, "echo-same", turn=2)
    game.takes(1, "blue", turn=3)
    game.takes(5, "red", turn=4)
    assert game.history[-1] == "3 3>5 red"


def test_whoever_has_entered_something_since_is_not_asked_about_an_old_card(local, monkeypatch):
    game = Evening(local, monkeypatch, "fengsheng", is_alone=False)
    game.taps(2, "seat-s5 red", turn=2)
    game.taps(5, "seat-s1 blue", turn=3)
    game.takes(5, "red", turn=4)
    assert game.history[-1] == "3 3>5 red"
