from collections import Counter

import pytest

from rules.intel import commands as c
from rules.intel import replay
from rules.intel.beats import Arrival
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table


def frames(table):
    recap = GAME.recap(table.history)
    return [replay.frame(recap, index) for index in range(replay.length(recap))]


def seat(frame, name):
    return next(each for each in frame.seats if each.seat == name)


@pytest.fixture
def told():
    table = Table(A="red red", B="black black", C="perfume").give("E", "red").do(c.EndTurn())
    table.give("B", "black", killer="D").answer("C", use=True)
    table.enter(c.Move(seat="E", intel="red", to="A")).open()
    return frames(table)


def test_it_runs_from_the_deal_through_each_turn_to_the_win(told):
    assert [(each.number, each.is_last) for each in told] == [
        (None, False),
        (1, False),
        (2, False),
        (3, False),
        (None, True),
    ]
    assert [each.turn for each in told[1:3]] == ["A", "B"]
    assert [len(seat(each, "B").intel) for each in told] == [2, 2, 3, 3, 3]
    assert [seat(each, "B").status for each in told] == ["alive", "alive", "dead", "dead", "dead"]
    assert all(each.identity for each in told[0].seats)


def test_an_identity_changes_in_the_turn_in_which_it_was_taken(told):
    assert [seat(each, "C").identity for each in told] == ["drifter"] * 2 + ["bureau"] * 3
    assert ("C", 2, "bureau") in told[2].new_identities


def test_intel_that_moves_is_not_also_burnt(told):
    assert [each for beat in told[3].beats for each in beat.arrivals] == [Arrival("red", "moved", "E")]
    assert not any(told[3].burnt)
    assert [Counter(each.intel) for each in told[-2].seats] == [
        Counter(each.intel) for each in told[-1].seats
    ]


def test_a_burn_is_told_and_an_empty_turn_is_passed_over():
    table = Table(guided=False, E="black").do(c.EndTurn()).do(c.EndTurn()).do(c.Burn(seat="E", intel="black"))
    first, burning, _ = frames(table.do(c.EndByHand(winners=())))
    assert (burning.number, burning.turn, burning.burnt) == (3, "C", [["black"]])
    assert (seat(first, "E").intel, seat(burning, "E").intel) == (("black",), ())


def test_a_game_with_nothing_recorded_has_a_deal_and_an_end():
    assert [each.is_last for each in frames(Table().do(c.EndByHand(winners=())))] == [False, True]
