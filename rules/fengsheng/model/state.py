"""What this box adds to the record and the referee: its options, and skills under way."""

from typing import TYPE_CHECKING, Literal

from rules.core.model import Frozen, SeatId
from rules.fengsheng.model.box import Box, Character, Errand, Method, PhaseId, Skill
from rules.intel.referee import model
from rules.intel.referee.model import RefereedState
from rules.intel.state import BaseOptions, Player


class Options(BaseOptions):
    sends: Literal["any", "one"] = "any"
    first: Literal["death", "victory"] = "death"
    drifters: Literal["alone", "together"] = "alone"
    lure_self: bool = False
    sender_intercepts: bool = False


class Flight(model.Flight):
    method: Method
    interceptor: SeatId | None = None


class Chore(Frozen):
    """An errand that is open. Chores remind; they never block play."""

    id: int
    by: SeatId
    skill: str | None  # None for 真伪莫辨
    errand: Errand
    seats: tuple[SeatId, ...]


class State(RefereedState):
    in_the_air = (*RefereedState.in_the_air, "lured")
    set_off_by_intel = ("cues", "nudge")

    box: Box
    options: Options = Options()
    phase: PhaseId = "start"
    chosen: tuple[SeatId, ...] = ()  # picked with 风度
    flight: Flight | None = None
    lured: tuple[SeatId, ...] = ()
    nudge: bool = False  # some face-down character could have been set off
    chores: tuple[Chore, ...] = ()

    def shown_skills(self, player: Player) -> tuple[Skill, ...]:
        character = self.shown_character(player)
        return character.skills if character else ()

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character_of(self, player: Player) -> Character | None: ...
        def shown_character(self, player: Player) -> Character | None: ...
