"""The card data: what each card, skill and mission says, as far as the referee needs it."""

from typing import TYPE_CHECKING, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.core.model import Frozen, Words
from rules.intel.box import MAX_CHARACTERS, BaseBox, BaseCharacter, BaseMission, BaseSkill

Method = Literal["cipher", "text", "direct"]
CardId = Literal["probe", "lock", "lure", "intercept", "send_back", "decode", "burn", "counter", "scatter"]
PhaseId = Literal["start", "draw", "play", "send", "play_again", "end"]

METHODS: tuple[Method, ...] = get_args(Method)
PHASES: tuple[PhaseId, ...] = get_args(PhaseId)


class Usage(Frozen):
    """One level of the golden rule. A field left out leaves the level below in force."""

    turn: Literal["any", "own", "others"] | None = None
    moment: Literal["any", "play_phase", "sending", "travelling", "holding", "answering"] | None = None
    target: Literal["none", "anyone", "another"] | None = None
    target_has: Literal["anything", "black", "intel", "face_up"] | None = None
    method: Literal["any", "cipher"] | None = None
    by_sender: bool | None = None
    by_interceptor: bool | None = None
    at_sender: bool | None = None


class Card(Frozen):
    id: CardId
    name: Words
    text: Words
    usage: Usage


class Errand(Frozen):
    """A change to intel that the plevels decide with real cards and then tell the app."""

    do: Literal["place", "remove", "take"]
    at: Literal["self", "target", "anyone", "another"]
    colours: Literal["any", "black", "true"] = "any"
    count: int = 1


class Trigger(Frozen):
    """What sets off an automatic skill. Each role is relative to the skill's owner."""

    on: Literal["card", "countered", "arrival", "receipt", "death"]
    cards: tuple[CardId, ...] = ()
    by: Literal["anyone", "self"] = "anyone"
    sent: bool = False  # only intel that travelled, not intel that was placed
    at: Literal["anyone", "self", "another"] = "anyone"
    colours: Literal["any", "black", "true"] = "any"


class Skill(BaseSkill):
    kind: Literal["passive", "automatic", "declared", "unstated"] = "passive"  # a table's own may not say
    costs: tuple[Literal["flip", "hide", "reveal"], ...] = ()
    trigger: Trigger | None = None
    usage: Usage = Usage()  # a declared skill's own, or its change to the card in `changes`
    changes: CardId | None = None
    acts_as: CardId | None = None
    stand_ins: tuple[CardId | Literal["black"], ...] = ()  # cards that may be used as `changes`
    errands: tuple[Errand, ...] = ()
    power: Literal["rescue", "inherit", "share_win", "exposed", "hide_target"] | None = None
    count: int = 0  # the intel at which `exposed` strikes


Condition = Literal[
    "red",
    "blue",
    "true",
    "intel",
    "both_factions_bled",
    "kill_informed",
    "kill_uninformed",
    "kill_later",
    "die_later",
    "die_first_or_see_wipeout",
    "man_wins",
    "woman_wins",
    "bloodless_win",
    "by_hand",
    "none",
]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
COUNTED: tuple[Condition, ...] = ("red", "blue", "true", "intel", "kill_informed")


class Mission(BaseMission):
    condition: Condition
    count: int = Field(default=3, ge=1, le=20)
    alive_only: bool = False  # for `by_hand`; where a card's words aren't known to say so, the table judges


class Character(BaseCharacter):
    skills: tuple[Skill, ...] = ()
    mission: Mission


class Box(BaseBox):
    cards: tuple[Card, ...]
    characters: tuple[Character, ...] = Field(max_length=MAX_CHARACTERS)

    @model_validator(mode="after")
    def _has_the_printed_phases(self) -> Self:
        if tuple(phase.id for phase in self.phases) != PHASES:
            raise ValueError(f"phases must be {PHASES}")
        return self

    def card(self, card: str) -> Card:
        return next(each for each in self.cards if each.id == card)

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character(self, character: str) -> Character: ...
        def skill(self, skill: str) -> Skill: ...
