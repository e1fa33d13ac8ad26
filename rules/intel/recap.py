"""The story of a finished game."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.turn_count import turn_numbers
from rules.intel.box import Identity, Intel
from rules.intel.state import RecordState, Status
from rules.intel.turns import records_play
from rules.intel.view import RecordPublic


class Beat(NamedTuple):
    """One change to one seat, in the order they happened."""

    seat: SeatId
    turn_number: int
    gained: tuple[Intel, ...] = ()
    lost: tuple[Intel, ...] = ()
    held: tuple[Intel, ...] = ()  # afterwards
    status: Status | None = None  # only where it changed: a death, going home, or being brought back
    killer: SeatId | None = None


class Recap(NamedTuple):
    end: RecordPublic
    dealt: dict[SeatId, Identity | None]  # differs from the end where a skill has moved an identity
    beats: tuple[Beat, ...]
    deciding: int | None  # the beat that ended the game, unless a claim or the host did


def _difference(one: tuple[Intel, ...], other: tuple[Intel, ...]) -> tuple[Intel, ...]:
    rest = list(one)
    for card in other:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


def recap(states: Sequence[RecordState], end: RecordPublic) -> Recap:
    if states[-1].stage != "over":
        raise ValueError("only a finished game has a recap")
    played = [state for state in states if state.stage != "choosing"]
    beats: list[Beat] = []
    deciding = None
    for number, (before, after) in zip(turn_numbers(played, records_play), pairwise(played), strict=False):
        earlier = len(beats)
        for now in after.players:
            was = before.player(now.seat)
            gained, lost = _difference(now.intel, was.intel), _difference(was.intel, now.intel)
            status = now.status if now.alive != was.alive else None
            killer = next((each.killer for each in after.exits if status and each.seat == now.seat), None)
            if gained or lost or status:
                beats.append(Beat(now.seat, number, gained, lost, now.intel, status, killer))
        if before.stage == "playing" and after.stage == "declared" and len(beats) > earlier:
            deciding = max(range(earlier, len(beats)), key=lambda i: bool(beats[i].gained or beats[i].status))
    dealt = {player.seat: player.identity for player in played[0].players}
    return Recap(end, dealt, tuple(beats), deciding if end.declarations else None)
