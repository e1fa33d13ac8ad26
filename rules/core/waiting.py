"""Whom a game is waiting for. It is worked out from the public view, so a buzz gives nothing away."""

from typing import NamedTuple, Protocol, runtime_checkable

from rules.core.model import SeatId


class Call(NamedTuple):
    seat: SeatId
    about: str  # the same for as long as the same thing is wanted


class Waiting(NamedTuple):
    turn: Call | None = None  # the turn that is being played
    others: tuple[Call, ...] = ()

    def calls_for(self, seat: SeatId | None) -> frozenset[Call]:
        return frozenset(call for call in (self.turn, *self.others) if call and call.seat == seat)


@runtime_checkable
class SaysWaiting(Protocol):
    """A view of a game that has nudges and a turn timer."""

    def waiting(self) -> Waiting: ...
