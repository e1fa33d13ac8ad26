import pytest

from rules.intel import commands as c
from rules.intel.beats import Beat
from rules.intel.deliveries import MAX_DELIVERIES
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table


def changes(recap):
    return tuple(each._replace(arrivals=()) for each in recap.beats)


def test_the_recap_tells_each_change_and_marks_the_deciding_one():
    table = Table(A="red red", B="black black", C="perfume").give("E", "red").do(c.EndTurn())
    table.give("B", "black", killer="D").answer("C", use=True).enter(
        c.Move(seat="E", intel="red", to="A")
    ).open()
    recap = GAME.recap(table.history)
    assert changes(recap) == (
        Beat("E", 1, gained=("red",), held=("red",)),
        Beat("B", 2, gained=("black",), held=("black",) * 3, status="dead", killers=("D",)),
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


END, RED = c.EndTurn(), c.RecordIntel(seat="E", intel="red")


def to(seat):
    return c.SetTurn(seat=seat)


def last_turn(states):
    return GAME.recap(states).beats[-1].turn_number


@pytest.mark.parametrize(
    ("commands", "number"),
    [
        ([END, END], 3),
        ([to("C")], 1),  # the wrong first player
        ([RED, END, to("B")], 2),  # a turn ended by mistake
        ([RED, to("A")], 1),
        ([RED, to("A"), END], 2),
        ([RED, to("C"), to("D")], 4),  # a table that passes the turn by naming the next player
        ([RED, to("D")], 4),  # two turns went unrecorded
    ],
)
def test_the_table_and_the_recap_count_turns_alike(commands, number):
    table = Table(guided=False)
    for command in commands:
        table.do(command)
    assert table.public.turn_shown == number
    assert last_turn(table.do(RED).do(c.EndByHand(winners=())).history) == number


@pytest.mark.parametrize(("commands", "number"), [([END, END], 3), ([to("C")], 1), ([END, END, to("B")], 2)])
def test_a_game_stored_with_no_count_and_no_senders_is_counted_now(commands, number):
    table = Table(guided=False)
    for command in (*commands, c.Place(seat="E", intel="red"), c.Burn(seat="E", intel="red")):
        table.do(command)
    stored = [each.but(turn_count=None, deliveries=()) for each in table.do(c.EndByHand(winners=())).history]
    assert changes(GAME.recap(stored)) == (
        Beat("E", number, gained=("red",), held=("red",)),
        Beat("E", number, lost=("red",)),
    )


def test_intel_that_a_full_list_has_forgotten_is_still_told():
    table = Table(guided=False)
    for _ in range(MAX_DELIVERIES + 3):
        table.do(c.Place(seat="E", intel="red")).do(c.Burn(seat="E", intel="red"))
    beats = GAME.recap(table.do(c.EndByHand(winners=())).history).beats
    assert [each.held for each in beats] == [("red",), ()] * (MAX_DELIVERIES + 3)


def test_the_first_turn_can_be_handed_to_the_next_seat():
    assert Table().do(to("B")).public.turn_shown == 1


def test_a_tap_aimed_at_the_turn_before_a_correction_is_still_late():
    assert Table().do(to("C")).refuses(c.EndTurn(turn_number=1)) == "turn_moved_on"
