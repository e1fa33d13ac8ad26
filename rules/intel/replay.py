"""A finished game turn by turn. Each frame is worked out from the recap when it is asked for."""

from collections import Counter
from typing import NamedTuple

from rules.core.model import SeatId
from rules.intel.beats import Beat
from rules.intel.box import Intel
from rules.intel.recap import NewIdentity, Recap
from rules.intel.view import SeatView


class Frame(NamedTuple):
    """The table after one turn. The first frame is the deal and the last is the win, and they have none."""

    seats: tuple[SeatView, ...]
    number: int | None = None  # of its turn
    turn: SeatId | None = None
    beats: tuple[Beat, ...] = ()
    new_identities: tuple[NewIdentity, ...] = ()
    is_last: bool = False

    @property
    def burnt(self) -> list[list[Intel]]:
        """For each beat, what it lost that didn't move to another seat, or go with its holder out of play."""
        moved = Counter(
            (each.sender, each.intel) for beat in self.beats for each in beat.arrivals if each.how == "moved"
        )
        out = {each.seat for each in self.seats if each.status != "alive"}
        found: list[list[Intel]] = [[] for _ in self.beats]
        for burnt, beat in zip(found, self.beats, strict=True):
            for intel in beat.lost:
                moved[beat.seat, intel] -= 1
                if moved[beat.seat, intel] < 0 and (beat.held or beat.seat not in out):
                    burnt.append(intel)
        return found


def turns_told(recap: Recap) -> list[int]:
    """A turn in which nothing was recorded has no frame."""
    return sorted(
        {each.turn_number for each in recap.beats} | {each.turn_number for each in recap.new_identities}
    )


def length(recap: Recap) -> int:
    return len(turns_told(recap)) + 2


def _seat_after(recap: Recap, seat: SeatView, number: int) -> SeatView:
    own = [each for each in recap.beats if each.seat == seat.seat]
    past = [each for each in own if each.turn_number <= number]
    if past:
        seat = seat._replace(intel=past[-1].held)
    elif own:
        before = Counter(own[0].held + own[0].lost) - Counter(own[0].gained)
        seat = seat._replace(intel=tuple(before.elements()))
    taken = (each for each in reversed(recap.new_identities) if each.seat == seat.seat)
    identity = next((each.identity for each in taken if each.turn_number <= number), recap.dealt[seat.seat])
    return seat._replace(
        status=next((each.status for each in reversed(past) if each.status), "alive"),
        identity=identity,
        held_mission=seat.held_mission if identity == seat.identity else None,
    )


def frame(recap: Recap, index: int) -> Frame:
    numbers = [0, *turns_told(recap)]
    if index >= len(numbers):
        return Frame(recap.end.seats, is_last=True)
    number = numbers[index]
    seats = tuple(_seat_after(recap, each, number) for each in recap.end.seats)
    if index == 0:
        return Frame(seats)
    beats = tuple(each for each in recap.beats if each.turn_number == number)
    taken = tuple(each for each in recap.new_identities if each.turn_number == number)
    return Frame(seats, number, recap.turns.get(number), beats, taken)
