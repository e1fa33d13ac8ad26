"""What players can tell the app about this box: the record's commands, a referee's, and these."""

from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.box import Intel
from rules.intel.commands import *  # noqa: F403
from rules.intel.referee.commands import *  # noqa: F403

# Effects and skills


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


# The end


class ShareWin(Command):
    seat: SeatId
    partner: SeatId
