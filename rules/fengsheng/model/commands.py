"""What players can tell the app about a game of this box: the record's commands, and these."""

from rules.core.game import Command
from rules.core.model import SeatId
from rules.fengsheng.model.box import Method
from rules.fengsheng.model.state import Play
from rules.intel.box import Intel
from rules.intel.commands import *  # noqa: F403
from rules.intel.commands import EndTurn, SetTurn

# Effects and skills


class Place(Command):
    """Intel put on a seat by an effect, which can't happen in the middle of a stack."""

    seat: SeatId
    intel: Intel
    by: SeatId | None = None


class UseSkill(Command):
    """An automatic skill, whether or not the app saw what set it off; outside Guide, a declared one too."""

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
    ends_turn: bool = False

    def echo(self) -> str:
        return f"record {self.holder} {self.intel}"


AskStep = SetTurn | PutIntel | Send | Declare | Resolve | Decline | Accept | Place | EndTurn


class Adopt(Refereed):
    """Apply a ruling from Ask to the real game."""

    steps: tuple[AskStep, ...]

    def echo(self) -> str | None:
        return self.steps[-1].echo() if self.steps else None


# The end


class ShareWin(Command):
    seat: SeatId
    partner: SeatId
