import pytest

from rules.fengsheng import commands as c
from rules.fengsheng.recap import Beat
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table


def test_the_recap_tells_each_change_and_marks_the_deciding_one():
    table = Table(A="red red", B="black black", C="perfume").give("E", "red").do(c.EndTurn())
    table.give("B", "black").answer("C", use=True).enter(c.Move(seat="E", intel="red", to="A")).open()
    recap = GAME.recap(table.history)
    assert recap.beats == (
        Beat("E", 1, gained=("red",)),
        Beat("B", 2, gained=("black",), exit="dead"),
        Beat("A", 3, gained=("red",)),
        Beat("E", 3, lost=("red",)),
    )
    assert recap.deciding == 2
    assert (recap.dealt["C"], recap.end.seat("C").identity) == ("drifter", "bureau")


def test_a_game_ended_by_hand_has_no_deciding_beat():
    assert GAME.recap(Table().give("A", "red").do(c.EndByHand(winners=())).history).deciding is None


def test_an_unfinished_game_has_no_recap():
    with pytest.raises(ValueError, match="finished"):
        GAME.recap(Table().history)
