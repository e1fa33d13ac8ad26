"""The 87-card box's card data: what each card, skill and mission says, as far as the app needs it."""

from typing import TYPE_CHECKING, Literal, get_args

from pydantic import Field

from rules.core.model import Source
from rules.intel.box import (
    MAX_CHARACTERS,
    BaseBox,
    BaseCard,
    BaseCharacter,
    BaseMission,
    BaseSkill,
    BaseUsage,
    Touch,
)

CardId = Literal[
    "probe",
    "order",
    "open_letter",
    "danger",
    "reinforce",
    "dossier",
    "lock",
    "decode",
    "divert",
    "swap",
    "intercept",
    "lure",
    "discord",
    "counter",
    "burn",
]
Moment = Literal[
    "any",
    "play",
    "answer",
    "announce",
    "arrival",
    "acceptance",
    "before_acceptance",
    "travelling",
    "opening",  # once, after the deal
    "draw",
    "send",
    "receipt",
    "turn_end",
    "death",
]
# What a skill needs of the app, which holds the identities and the characters.
Power = Literal[
    "spare_mission",
    "hide_identity",
    "show_own_identity",
    "guess_identity",
    "see_identity",
    "name_enemy",
    "name_employer",
    "die_unless_paid",
    "send_twice",
]
Condition = Literal[
    "collect",  # `red` red and `blue` blue intel; a red-blue is one or the other
    "true_before_any_death",
    "die_informed",
    "informed_deaths",
    "kill_faction_member",
    "kill_outside_employer",
    "spare",  # the mission of the character drawn by `spare_mission`
    "by_hand",  # known, but the app can't see it
    "unknown",  # no source has it: the player reads the card
]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)


class Usage(BaseUsage):
    moment: Moment | None = None


class Card(BaseCard):
    id: CardId
    usage: Usage


class Skill(BaseSkill):
    usage: Usage = Usage()
    turns: Literal["up", "down"] | None = None  # the way that using it leaves the character
    touches: tuple[Touch, ...] = ()
    power: Power | None = None
    after_cards: tuple[CardId, ...] = ()  # the cards that set it off
    after_role: Literal["by_self", "by_another", "at_self", "by_anyone"] = "by_self"


class Mission(BaseMission):
    condition: Condition
    count: int = Field(default=3, ge=1, le=20)
    red: int = Field(default=0, ge=0, le=20)
    blue: int = Field(default=0, ge=0, le=20)
    source: Source = "rules"


class Character(BaseCharacter):
    """`face_down` marks a state character, which starts whichever way up its owner likes."""

    skills: tuple[Skill, ...] = ()
    mission: Mission
    never_spare: bool = False  # `spare_mission` draws again
    source: Source = "rules"


class Box(BaseBox):
    cards: tuple[Card, ...]
    own_cards: tuple[BaseCard, ...] = ()  # a table's additions, which it plays by hand
    characters: tuple[Character, ...] = Field(max_length=MAX_CHARACTERS)

    def card(self, card: CardId) -> Card:
        return next(each for each in self.cards if each.id == card)

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character(self, character: str) -> Character: ...
        def skill(self, skill: str) -> Skill: ...
