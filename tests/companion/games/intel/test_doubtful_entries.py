"""Where the record could go either way the table is asked, and where it can't it is not."""

import pytest

from rules.intel import commands as c
from rules.intel.past_turns import past_turns
from tests.companion.games.intel.test_messy_game import CAST, Evening
from tests.support import later_boxes
from tests.support.scenes import Clock

every_box = pytest.mark.parametrize("box", list(CAST))


@pytest.fixture
def evening(local, monkeypatch):
    return lambda box: Evening(local, monkeypatch, box, is_alone=False)


@pytest.mark.parametrize("since", [1, 2, 3])
def test_a_card_that_another_entered_is_asked_about_until_three_more_have_landed(evening, since):
    game = evening("fengsheng")
    game.taps(1, "seat-s5 red", turn=2)
    for player in range(2, 2 + since):
        game.takes(player, "blue", turn=player + 1)
    game.takes(5, "red", "echo-same" if since < 3 else "", turn=since + 2 if since < 3 else 1)
    assert len(game.history) == 1 + since + (since == 3)


@pytest.mark.parametrize("keys", ["take-blue", "blue"], ids=["dock", "sheet"])
@pytest.mark.parametrize(("answer", "line", "turn"), [("again", "1 1>4 blue", 2), ("next", "2 2>4 blue", 3)])
def test_the_second_of_two_cards_entered_at_once_is_asked_for_its_sender(evening, keys, answer, line, turn):
    game = evening("fengsheng")
    second = game.phones[3].sync()
    game.phones[2].sync()
    game.clock.wait(15)
    if keys == "blue":
        second.tap("seat-s4")
    game.phones[2].tap("take-red")
    second.sync().tap_once(keys).see("同时也记了")
    game.taps(4, f"sent-{answer}", turn=turn)
    assert game.history == ["1 1>3 red", line]


@every_box
@pytest.mark.parametrize(("answer", "line", "turn"), [("same", "1 1>4 red", 2), ("later", "2 2>4 red", 3)])
def test_intel_with_no_colour_is_not_taken_for_another_seats_unasked(local, evening, box, answer, line, turn):
    game = evening(box)
    later_boxes.play(local, c.PutIntel(at="s3", method=game.state.edition.aimed_method))
    game.takes(4, "red", f"sent-{answer}", turn=turn)
    assert (game.history, game.state.flight) == ([line], None)
    assert any(each.is_gap for each in past_turns(game.state)) == (answer == "later")


@pytest.mark.parametrize(
    ("keys", "left"), [("death-skill black", [(1, "s1")]), ("death-skill done", []), ("end", [])]
)
def test_the_board_names_the_death_skill_that_the_turn_waits_for(local, evening, keys, left):
    game = evening("diezhan")
    later_boxes.give(local, "s5", "black", "black")
    game.takes(5, "black", turn=1)
    game.taps(1, "fs.pending.confirm no-rescue", turn=1)
    assert "翻开收下" not in game.phones[2].see("的如归\n不发动就点“下一位”").text
    game.taps(3, keys, turn=2)
    assert [(each.turn, each.to) for each in game.state.deliveries[3:]] == left


@pytest.mark.parametrize(
    ("keys", "is_offered"), [("", False), ("resume seat-s3 other-sender from-s2-blue", True)]
)
def test_a_turn_ended_with_no_intel_is_no_gap_unless_it_was_taken_up_again(evening, keys, is_offered):
    game = evening("zailin")
    game.taps(1, f"turn end-unsent {keys}", turn=2 + is_offered)
    game.takes(4, "red", "sent-next" * is_offered, turn=3 + is_offered)
    assert bool(game.phones[0].find("fill-gap")) == is_offered


def test_a_skill_that_kills_with_two_cards_is_confirmed_in_one_tap(local, monkeypatch):
    clock = Clock(monkeypatch)
    first, second, *_ = later_boxes.dealt(
        local, monkeypatch, "zailin", "black_rose old_gun holmes flash dai_li"
    )
    later_boxes.give(local, "s2", "black")
    clock.wait(30)
    first.tap("seat-s1", "used", "use-bloodstain", "s2", "black", "black", "done")
    assert "先算技能：" not in second.see("同时：", "满三张黑").text
    second.tap("fs.pending.confirm")
    assert local.table.history.state.exits[0].killers == ("s1",)
