import pytest

from rules.fengsheng import commands as c
from rules.fengsheng.recap import Beat
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table


def test_the_recap_tells_each_change_and_marks_the_deciding_one():
    table = Table(A="red red", B="black black", C="perfume").give("E", "red").do(c.EndTurn())
    table.give("B", "black", killer="D").answer("C", use=True).enter(
        c.Move(seat="E", intel="red", to="A")
    ).open()
    recap = GAME.recap(table.history)
    assert recap.beats == (
        Beat("E", 1, gained=("red",), held=("red",)),
        Beat("B", 2, gained=("black",), held=("black",) * 3, status="dead", killer="D"),
        Beat("A", 3, gained=("red",), held=("red",) * 3),
        Beat("E", 3, lost=("red",)),
    )
    assert recap.deciding == 2
    assert (recap.dealt["C"], recap.end.seat("C").identity) == ("drifter", "bureau")


def test_a_game_ended_by_hand_has_no_deciding_beat():
    assert GAME.recap(Table().give("A", "red").do(c.EndByHand(winners=())).history).deciding is None


def test_a_win_that_the_host_overrules_has_no_deciding_beat():
    table = Table(A="red red").give("A", "red").do(c.EndByHand(winners=("B",)))
    assert GAME.recap(table.history).deciding is None


def test_someone_brought_back_has_a_beat_for_each_way():
    table = Table().enter(c.SetStatus(seat="B", status="leave")).enter(c.SetStatus(seat="B", status="revive"))
    beats = GAME.recap(table.do(c.EndByHand(winners=())).history).beats
    assert [beat.status for beat in beats] == ["left", "alive"]


def test_an_unfinished_game_has_no_recap():
    with pytest.raises(ValueError, match="finished"):
        GAME.recap(Table().history)
