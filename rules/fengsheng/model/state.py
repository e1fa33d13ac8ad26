"""What this box adds to the record: the stack, travelling intel, and skills under way."""

from typing import TYPE_CHECKING, Literal

from rules.core.model import Frozen, SeatId
from rules.fengsheng.model.box import Box, CardId, Character, Errand, Method, PhaseId, Skill
from rules.intel.state import BaseOptions, Player, RecordState


class Options(BaseOptions):
    sends: Literal["any", "one"] = "any"
    first: Literal["death", "victory"] = "death"
    drifters: Literal["alone", "together"] = "alone"
    lure_self: bool = False
    sender_intercepts: bool = False


class Play(Frozen):
    """A card or a declared skill. With neither, it is something that the app doesn't know."""

    by: SeatId
    card: CardId | None = None
    skill: str | None = None
    target: SeatId | None = None
    aim: int | None = None  # what a 识破 names, counted from the bottom of the stack
    stand_in: CardId | Literal["black"] | None = None  # the real card, when used as `card`
    batch: int = 0  # plays declared at the same moment share one


class Flight(Frozen):
    """Intel on its way round the table."""

    sender: SeatId
    method: Method
    at: SeatId
    direction: Literal[1, -1] = 1
    interceptor: SeatId | None = None


class Cue(Frozen):
    """An automatic skill that has been set off."""

    seat: SeatId
    skill: str
    about: SeatId | None = None
    public: bool = True  # False while it was set off behind a face-down card


class Chore(Frozen):
    """An errand that is open. Chores remind; they never block play."""

    id: int
    by: SeatId
    skill: str | None  # None for 真伪莫辨
    errand: Errand
    seats: tuple[SeatId, ...]


class Resolved(Frozen):
    play: Play
    index: int
    outcome: Literal["done", "cancelled", "no_effect"]


class State(RecordState):
    box: Box
    options: Options = Options()
    phase: PhaseId = "start"
    every_trigger: bool = False  # a written case lists a flip skill even once it has flipped
    chosen: tuple[SeatId, ...] = ()  # picked with 风度

    guided: bool = False
    moment: int = 0  # rises whenever the stack or the travelling intel changes
    stack: tuple[Play, ...] = ()
    passes: tuple[SeatId, ...] = ()
    last_actor: SeatId | None = None
    flight: Flight | None = None
    sends: int = 0
    locked: tuple[SeatId, ...] = ()
    lured: tuple[SeatId, ...] = ()
    resolved: tuple[Resolved, ...] = ()  # the stack that resolved last
    cues: tuple[Cue, ...] = ()  # secret where the character is face down
    nudge: bool = False  # some face-down character could have been set off
    chores: tuple[Chore, ...] = ()

    def shown_skills(self, player: Player) -> tuple[Skill, ...]:
        character = self.shown_character(player)
        return character.skills if character else ()

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character_of(self, player: Player) -> Character | None: ...
        def shown_character(self, player: Player) -> Character | None: ...
