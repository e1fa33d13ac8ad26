"""What players can tell the app about a game of any box."""

from typing import Literal

from rules.core.game import Chance, Command
from rules.core.model import SeatId
from rules.intel.box import Intel

# Before the deal


class Choose(Command):
    seat: SeatId
    character: str


class MarkDifferent(Command):
    """My printed card reads differently, so my mission is claimed by hand."""

    seat: SeatId
    different: bool


class Deal(Chance):
    pass


class Seal(Chance):
    """I keep the character that I chose, and draw my identity."""

    seat: SeatId


class PassOn(Chance):
    """I have looked, and the screen goes to the next player."""

    seat: SeatId


# Turns


class EndTurn(Command):
    turn_number: int | None = None
    overrule: bool = False


class SetTurn(Command):
    seat: SeatId


class SetPhase(Command):
    phase: str
    turn_number: int | None = None


# The public record


class Record(Command):
    """Intel has landed. Only the current player sends, so another sender takes the turn with it."""

    seat: SeatId
    intel: Intel
    how: Literal["sent", "placed"] = "sent"
    sender: SeatId | None = None  # None is the current player, or for placed intel unknown
    guessed: bool = False  # the sender was offered by the turn marker, and not picked
    turn_number: int | None = None  # once that turn has passed, the marker stays where it is

    def echo(self) -> str:
        return f"record {self.seat} {self.intel}"


class Burn(Command):
    seat: SeatId
    intel: Intel

    def echo(self) -> str:
        return f"burn {self.seat} {self.intel}"


class Move(Command):
    seat: SeatId
    intel: Intel
    to: SeatId

    def echo(self) -> str:
        return f"move {self.seat} {self.intel} {self.to}"


class Correct(Command):
    seat: SeatId
    was: tuple[Intel, ...]
    now: tuple[Intel, ...]


class SetSender(Command):
    """Put right where one intel came from. It changes the history, and never the game."""

    delivery: int
    was: SeatId | None
    sender: SeatId | None
    how: Literal["sent", "placed", "moved", "unknown"] = "sent"


class SetStatus(Command):
    seat: SeatId
    status: Literal["out", "leave", "forfeit", "revive"]


class Recast(Command):
    """Put right a character that was named wrongly or not at all. Only its owner can keep it face down."""

    seat: SeatId
    character: str


class Confirm(Command):
    pending: int
    killer: SeatId | Literal["nobody"] | None = None
    killers: dict[SeatId, tuple[SeatId, ...]] = {}  # by victim, in a box where a kill can be shared
    turn: SeatId | None = None  # whose it really is, in a box where that decides missions


class Reject(Command):
    pending: int


class AnswerOffer(Command):
    pending: int
    seat: SeatId
    use: bool


class TurnCharacter(Command):
    seat: SeatId
    face_up: bool


class Reveal(Command):
    seat: SeatId


# The end


class Claim(Command):
    seat: SeatId


class JudgeClaim(Command):
    seat: SeatId
    upheld: bool
    turn: SeatId | None = None  # as for `Confirm`
    by_spare: bool = False  # a faction's member has met a mission of their own, and not the faction's goal


class OpenAll(Command):
    pass


class EndByHand(Command):
    winners: tuple[SeatId, ...]
