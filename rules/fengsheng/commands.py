"""What players can tell the app about a game of 风声再临."""

from typing import Literal

from rules.core.game import Chance, Command
from rules.core.model import SeatId
from rules.fengsheng.box import Intel, Method, PhaseId
from rules.fengsheng.state import Play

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


# Turns


class EndTurn(Command):
    turn_number: int | None = None
    overrule: bool = False


class SetTurn(Command):
    seat: SeatId


class SetPhase(Command):
    phase: PhaseId
    turn_number: int | None = None


# The public record


class Record(Command):
    seat: SeatId
    intel: Intel

    def echo(self) -> str:
        return f"record {self.seat} {self.intel}"


class Place(Command):
    """Intel put on a seat by an effect, which can't happen in the middle of a stack."""

    seat: SeatId
    intel: Intel
    by: SeatId | None = None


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


class SetStatus(Command):
    seat: SeatId
    status: Literal["out", "leave", "revive"]


class Recast(Command):
    """Put right a character that was named wrongly or not at all. Only its owner can keep it face down."""

    seat: SeatId
    character: str


class Confirm(Command):
    pending: int
    killer: SeatId | Literal["nobody"] | None = None


class Reject(Command):
    pending: int


class AnswerOffer(Command):
    pending: int
    seat: SeatId
    use: bool


# Characters


class TurnCharacter(Command):
    seat: SeatId
    face_up: bool


class Reveal(Command):
    seat: SeatId


class UseSkill(Command):
    """An automatic skill, whether or not the app saw what set it off."""

    seat: SeatId
    skill: str
    target: SeatId | None = None

    def echo(self) -> str:
        return f"skill {self.seat} {self.skill}"


class DoChore(Command):
    chore: int
    seat: SeatId
    intel: Intel
    places: bool = False  # then someone may also record the card by hand

    def echo(self) -> str:
        return f"{'record' if self.places else self.chore} {self.seat} {self.intel}"


class DropChore(Command):
    chore: int


# The referee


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
    method: Method
    to: SeatId | None = None


class PutIntel(Refereed):
    """Say where the current player's intel is, however it got there."""

    method: Method
    at: SeatId
    assumed: bool = False  # by Ask, where any seat gives the same ruling; so the log names no place


class Decline(Refereed):
    pass


class Accept(Refereed):
    intel: Intel
    holder: SeatId | None = None  # who may also record the card by hand

    def echo(self) -> str:
        return f"record {self.holder} {self.intel}"


AskStep = SetTurn | PutIntel | Send | Declare | Resolve | Decline | Accept | Place | EndTurn


class Adopt(Refereed):
    """Apply a ruling from Ask to the real game."""

    steps: tuple[AskStep, ...]


# The end


class Claim(Command):
    seat: SeatId


class JudgeClaim(Command):
    seat: SeatId
    upheld: bool


class ShareWin(Command):
    seat: SeatId
    partner: SeatId


class OpenAll(Command):
    pass


class EndByHand(Command):
    winners: tuple[SeatId, ...]
