"""谍战篇's card data: what each card, skill and mission says, as far as the app needs it."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from rules.core.model import Frozen, Source, Words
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

PackId = Literal["base", "iron_house", "old_villa"]
CardId = Literal[
    "probe",
    "threaten",
    "bribe",
    "balance",
    "clarify",
    "decode",
    "intercept",
    "mislead",
    "swap",
    "order",
    "upheaval",
    "lure",
    "feint",
]
MissionId = Literal["double_agent", "suppressor", "usurper", "mutator", "pioneer", "spoiler", "sweeper"]
Moment = Literal[
    "any",
    "play",
    "play_or_rescue",
    "send",  # 传递, before the intel has left
    "holding",  # 传递, with the intel at one's own seat
    "contest",
    "contest_or_play",
    "contest_or_rescue",
    "rescue",
    "receipt",
    "death",
]
# What a skill needs of the app, which holds the identities and the characters, or changes in a ruling.
Power = Literal[
    "inherit_identity",  # 承志
    "share_with_nameless",  # 尾声
    "win_with_man",  # 比翼双飞
    "win_with_xiaojiu",  # 白月光
    "win_with_han_mei",  # 意中人
    "new_character",  # 后来人
    "immune",  # 城府, 守口如瓶
    "any_arrow",  # 联络
]
# What a declared skill changes in a ruling. Any other only takes its place in the order.
Effect = Literal[
    "move",  # 急送
    "replace",  # 妙手
    "search",  # 搜缉
    "turn_up",  # 应变自如
    "close",  # 定论
    "ban_swap",  # 冷血训练
    "ban_card",  # 强令
    "bar_seat",  # 信鸽联络
    "confine",  # 禁闭
    "disarm",  # 先发制人
]
Event = Literal[
    "received", "sent", "played", "targeted", "taken_from", "anyone_played", "own_death", "others_death"
]


class Trigger(Frozen):
    """What sets a skill off. `sent` comes once its owner's intel has been received."""

    on: tuple[Event, ...]
    cards: tuple[CardId, ...] = ()  # empty for any
    intel: Literal["any", "true", "red", "blue", "black", "non_black", "two_colour"] = "any"
    another: bool = False  # only where the sender and the receiver differ


class Usage(BaseUsage):
    moment: Moment | None = None


class Card(BaseCard):
    id: CardId
    usage: Usage
    pack: PackId = "base"
    source: Source = "community"


class Skill(BaseSkill):
    usage: Usage = Usage()
    flip: bool = False  # used face down, and turns the character up
    automatic: bool = False
    touches: tuple[Touch, ...] = ()
    power: Power | None = None
    trigger: Trigger | None = None
    effect: Effect | None = None
    acts_as: tuple[CardId, ...] = ()
    real: CardId | Literal["any"] | None = None  # the hand card that is played for `acts_as`, if one is
    once_a: Literal["turn", "game"] | None = None


class Character(BaseCharacter):
    skills: tuple[Skill, ...] = ()
    mission: None = None
    pack: PackId = "base"
    person: Literal["xiaojiu", "han_mei"] | None = None  # for skills that name every card of one person


class Mission(BaseMission):
    """A 神秘人 card. Its id says how it is met."""

    id: MissionId
    name: Words
    aliases: tuple[str, ...] = ()
    pack: PackId = "base"
    source: Source = "community"


class Box(BaseBox):
    packs: dict[PackId, Words]
    cards: tuple[Card, ...]
    own_cards: tuple[BaseCard, ...] = ()  # a table's additions, which it plays by hand
    missions: tuple[Mission, ...]
    characters: tuple[Character, ...] = Field(max_length=MAX_CHARACTERS)

    def card(self, card: CardId) -> Card:
        return next(each for each in self.cards if each.id == card)

    def mission(self, mission: MissionId) -> Mission:
        return next(each for each in self.missions if each.id == mission)

    @property
    def checked_missions(self) -> list[Mission]:
        """One that the table has reworded is claimed by hand: a wrong win would reveal an identity."""
        return [each for each in self.missions if each.source != "table"]

    def with_packs(self, expansions: Collection[PackId]) -> Self:
        """The base box and these expansions."""
        packs = {"base", *expansions}
        return self.but(
            cards=tuple(each for each in self.cards if each.pack in packs),
            missions=tuple(each for each in self.missions if each.pack in packs),
            characters=tuple(each for each in self.characters if each.pack in packs),
        )

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character(self, character: str) -> Character: ...
        def skill(self, skill: str) -> Skill: ...
