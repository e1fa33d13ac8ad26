"""Counting the turns that were played. Putting the turn marker right is not a turn."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Protocol, TypeVar

from rules.core.model import Frozen, SeatId


class TurnCount(Frozen):
    number: int = 1
    used: bool = False  # something has been recorded in this turn
    previous: SeatId | None = None  # who had the turn before


class Marked(Protocol):
    """A state with a turn marker."""

    @property
    def turn(self) -> SeatId: ...

    @property
    def turn_number(self) -> int:
        """Rises with every move of the marker, so that a tap can name the turn that it saw."""

    @property
    def turn_count(self) -> TurnCount | None:
        """None in a state stored before turns were counted."""

    def next_to_play(self, seat: SeatId) -> SeatId | None: ...


StateT = TypeVar("StateT", bound=Marked)


def count_of(state: Marked) -> TurnCount:
    return state.turn_count or TurnCount(number=state.turn_number, used=True)


def advanced(
    count: TurnCount, before: Marked, after: Marked, *, recorded: bool, by_hand: bool = False
) -> TurnCount:
    """The count after one step, which may have `recorded` something or moved the marker `by_hand`."""
    if after.turn_number == before.turn_number:
        return count.but(used=True) if recorded and not count.used else count
    in_order = after.turn == after.next_to_play(before.turn)
    wrong_first_player = by_hand and count.number == 1
    if count.used or (in_order and not wrong_first_player):
        return TurnCount(number=count.number + 1, previous=before.turn)
    if after.turn == count.previous:  # that turn was ended by mistake
        return TurnCount(number=count.number - 1, used=True)
    return count


def turn_numbers(states: Sequence[StateT], records: Callable[[StateT, StateT], bool]) -> list[int]:
    """The turn that each state is in. States stored with no count are counted now, by the same rule."""
    counts = [states[0].turn_count or TurnCount()]
    for before, after in pairwise(states):
        counts.append(
            after.turn_count or advanced(counts[-1], before, after, recorded=records(before, after))
        )
    return [count.number for count in counts]
