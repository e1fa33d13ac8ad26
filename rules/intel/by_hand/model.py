"""The state and the commands that such boxes share."""

from typing import TypeVar

from rules.core.game import Chance, Command
from rules.core.model import Frozen, SeatId
from rules.intel.box import Intel
from rules.intel.state import RecordState


class ByHandState(RecordState):
    just_died: tuple[SeatId, ...] = ()  # until the record next changes; only they can still win by dying


class Effect(Frozen):
    """One card that a skill places or takes away."""

    seat: SeatId
    intel: Intel
    gained: bool


class SkillFirst(Command):
    """Add to a waiting entry, so that all of it is one change by the time that anything is checked."""

    pending: int
    effects: tuple[Effect, ...]


class ShowTo(Command):
    """Let one other seat see my identity."""

    seat: SeatId
    to: SeatId


class DrawSpare(Chance):
    """Use a skill that draws from the characters that nobody holds."""

    seat: SeatId
    character: str | None = None  # the real card that was drawn instead, where the skill draws just one


ByHandT = TypeVar("ByHandT", bound=ByHandState)
