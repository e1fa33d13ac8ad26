"""What players can tell the app about a game of any edition."""

from typing import Literal

from rules.core.game import Chance, Command
from rules.core.model import Frozen, SeatId
from rules.intel.box import Intel
from rules.intel.play import Play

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


class KeepCharacter(Chance):
    """I keep the character that I chose, and draw my identity."""

    seat: SeatId


class PassOn(Chance):
    """I have looked, and the screen goes to the next player."""

    seat: SeatId


# Turns


class EndTurn(Command):
    turn_number: int | None = None
    overrule: bool = False


class ResumeTurn(Command):
    """Take the last turn up again."""

    turn_number: int | None = None


class SetSeveralSends(Command):
    on: bool


class SetTurn(Command):
    seat: SeatId


class SetPhase(Command):
    phase: str
    turn_number: int | None = None


# The public record


class RecordIntel(Command):
    """Intel has landed. If it was sent, that was in its sender's turn, and ends it."""

    seat: SeatId
    intel: Intel
    how: Literal["sent", "placed"] = "sent"
    sender: SeatId | None = None  # None is the current player, or for placed intel unknown
    turn_number: int | None = None  # once that turn has passed, the entry moves nothing

    def echo(self) -> str:
        return f"record {self.seat} {self.intel}"


class Burn(Command):
    seat: SeatId
    intel: Intel
    delivery: int | None = None  # which of several like cards; None is the latest

    def echo(self) -> str:
        return f"burn {self.seat} {self.intel}"


class Move(Command):
    seat: SeatId
    intel: Intel
    to: SeatId
    delivery: int | None = None  # which of several like cards; None is the latest

    def echo(self) -> str:
        return f"move {self.seat} {self.intel} {self.to}"


class SetStatus(Command):
    seat: SeatId
    status: Literal["out", "leave", "forfeit", "revive"]


class CorrectCharacter(Command):
    """Put right a character that was named wrongly or not at all. Only its owner can keep it face down."""

    seat: SeatId
    character: str


class Confirm(Command):
    pending: int
    killer: SeatId | Literal["nobody"] | None = None
    killers: dict[SeatId, tuple[SeatId, ...]] = {}  # by victim, in an edition where a kill can be shared
    sender: SeatId | None = None  # of the entry's intel, if not as it was entered
    turn: SeatId | None = None  # whose it really is; an edition where that decides missions must be told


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


# Skills


class UseSkill(Command):
    """An automatic skill, whether or not the app saw what set it off; outside Guide, a declared one too."""

    seat: SeatId
    skill: str
    target: SeatId | None = None

    def echo(self) -> str:
        return f"skill {self.seat} {self.skill}"


class IntelChange(Frozen):
    """One card that a skill places or takes away."""

    seat: SeatId
    intel: Intel
    gained: bool


class SkillFirst(Command):
    """Add to a waiting entry, so that all of it is one change by the time that anything is checked."""

    pending: int
    changes: tuple[IntelChange, ...]


class ShowTo(Command):
    """Let one other seat see my identity."""

    seat: SeatId
    to: SeatId


class DrawSpare(Chance):
    """Use a skill that draws from the characters that nobody holds."""

    seat: SeatId
    character: str | None = None  # the real card that was drawn instead, where the skill draws just one


# The referee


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
    ends_turn: bool = False  # in Guide, which has phases left to teach; outside it a receipt always does

    def echo(self) -> str:
        return f"record {self.holder} {self.intel}"


class Discard(Refereed):
    """The asking ends with the intel at a seat that has left play."""


class Adopt(Refereed):
    """Apply a ruling from Ask to the real game."""

    steps: tuple[Command, ...]

    def echo(self) -> str | None:
        return self.steps[-1].echo() if self.steps else None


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


class ShareWin(Command):
    """A skill picks whom its owner wins with, or is left unused."""

    seat: SeatId
    partner: SeatId | Literal["nobody"]
