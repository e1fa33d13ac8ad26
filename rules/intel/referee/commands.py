"""What players can tell a referee. A box has rules for those that its game has."""

from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.box import Intel
from rules.intel.referee.model import Play


class Place(Command):
    """Intel put on a seat by an effect, which can't happen in the middle of a stack."""

    seat: SeatId
    intel: Intel
    by: SeatId | None = None


class SetGuide(Command):
    on: bool


class Refereed(Command):
    moment: int | None = None  # the situation it was aimed at
    overrule: bool = False


class Declare(Refereed):
    plays: tuple[Play, ...]  # more than one are simultaneous


class Pass(Refereed):
    seat: SeatId


class Resolve(Refereed):
    pass


class Send(Refereed):
    method: str
    to: SeatId | None = None
    reverse: bool = False  # by a 转向 mark
    lock: SeatId | None = None  # by a lock mark


class PutIntel(Refereed):
    """Say where the current player's intel is, however it got there."""

    method: str
    at: SeatId
    assumed: bool = False  # by Ask, where any seat gives the same ruling; so the log names no place
    accepted: bool = False
    reverse: bool = False


class Decline(Refereed):
    pass


class SayAccept(Refereed):
    """The seat means to take the intel, and the others may still take it away."""


class Accept(Refereed):
    """The intel is turned up and kept."""

    intel: Intel
    holder: SeatId | None = None  # who may also record the card by hand
    ends_turn: bool = False

    def echo(self) -> str:
        return f"record {self.holder} {self.intel}"


class Adopt(Refereed):
    """Apply a ruling from Ask to the real game."""

    steps: tuple[Command, ...]

    def echo(self) -> str | None:
        return self.steps[-1].echo() if self.steps else None
