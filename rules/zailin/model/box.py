"""The 87-card box's card data: what each card, skill and mission says, as far as the app needs it."""

from typing import TYPE_CHECKING, Literal, get_args

from pydantic import Field

from rules.core.model import Frozen, Source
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
WINDOW_MOMENTS: tuple[Moment, ...] = ("any", "play", "announce", "arrival", "acceptance", "travelling")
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
    "borrow_skill",
]
# What a declared skill does that the referee follows. Any other is carried out by hand.
Effect = Literal["order", "decode", "divert", "take", "burn_any", "burn_own", "replace", "may_replace"]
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
    by_accepter: bool = False  # it may answer its own player's acceptance


class Card(BaseCard):
    id: CardId
    usage: Usage


class OnReceipt(Frozen):
    """The received intel that sets a skill off."""

    receiver: Literal["self", "another", "enemy", "employer"]
    colour: Literal["any", "true", "black"] = "any"
    own_card: bool = False  # only the very card that the skill's owner sent


class Skill(BaseSkill):
    usage: Usage = Usage()
    turns: Literal["up", "down"] | None = None  # the way that using it leaves the character
    touches: tuple[Touch, ...] = ()
    power: Power | None = None
    after_cards: tuple[CardId, ...] = ()  # the cards that set it off
    after_role: Literal["by_self", "by_another", "at_self", "by_anyone"] = "by_self"
    after_effect: bool = False  # those cards must have worked, and not only been played
    on_receipt: OnReceipt | None = None
    standing: bool = False  # it holds without being declared
    effect: Effect | None = None
    needs: Literal["their_intel", "nothing_played", "hidden_identity"] | None = None
    not_with: str | None = None  # a skill that can't share a window with it
    any_turn: tuple[CardId, ...] = ()  # cards that its owner may play in anyone's turn
    shields_from: tuple[str, ...] = ()  # cards and skills that can't target its owner
    stands_in: tuple[tuple[CardId, CardId], ...] = ()  # true intel that may be played as another card

    @property
    def is_declared(self) -> bool:
        """Whether it goes on the stack. One that a table wrote names no timing, so it fits any window."""
        return not self.standing and not self.after_cards and self.usage.moment in (None, *WINDOW_MOMENTS)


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
