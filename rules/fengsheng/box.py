"""The card data: what each card, skill and mission says, as far as the referee needs it."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.core.model import Frozen, Refusal, Source, Words

Identity = Literal["underground", "bureau", "drifter"]
Colour = Literal["red", "blue", "black"]
Intel = Literal["red", "blue", "black", "red_blue", "red_black", "blue_black"]
Method = Literal["cipher", "text", "direct"]
CardId = Literal["probe", "lock", "lure", "intercept", "send_back", "decode", "burn", "counter", "scatter"]
PhaseId = Literal["start", "draw", "play", "send", "play_again", "end"]
Gender = Literal["man", "woman"]
Split = tuple[int, int, int]

IDENTITIES: tuple[Identity, ...] = get_args(Identity)
COLOURS: tuple[Colour, ...] = get_args(Colour)
INTEL: tuple[Intel, ...] = get_args(Intel)
METHODS: tuple[Method, ...] = get_args(Method)
PHASES: tuple[PhaseId, ...] = get_args(PhaseId)
FACTION_COLOUR: dict[Identity, Colour] = {"underground": "red", "bureau": "blue"}
DECISIVE = 3  # black intel that kill, and red or blue that win
MAX_CHARACTERS = 60


class Usage(Frozen):
    """One layer of the golden rule. A field left out leaves the layer below in force."""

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
    """A change to intel that the players decide with real cards and then tell the app."""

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


class Skill(Frozen):
    id: str
    name: Words
    text: Words
    disputed: bool = False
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


class Mission(Frozen):
    text: Words
    condition: Condition
    count: int = Field(default=3, ge=1, le=20)
    alive_only: bool = False  # for `by_hand`; where a card's words aren't known to say so, the table judges
    disputed: bool = False


class Character(Frozen):
    id: str
    name: Words
    aliases: tuple[str, ...] = ()
    genders: tuple[Gender, ...]
    face_down: bool = False
    beginner: bool = False
    skills: tuple[Skill, ...] = ()
    mission: Mission
    source: Source = "community"


class Phase(Frozen):
    id: PhaseId
    name: Words
    prompt: Words


class Box(Frozen):
    phases: tuple[Phase, ...]
    cards: tuple[Card, ...]
    characters: tuple[Character, ...] = Field(max_length=MAX_CHARACTERS)
    splits: dict[int, tuple[Split, ...]]  # by table size; the usual one first

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if tuple(phase.id for phase in self.phases) != PHASES:
            raise ValueError(f"phases must be {PHASES}")
        if len({character.id for character in self.characters}) != len(self.characters):
            raise ValueError("two characters share an id")
        if any(sum(split) != size for size, splits in self.splits.items() for split in splits):
            raise ValueError("a split must add up to its table size")
        return self

    def card(self, card: CardId) -> Card:
        return next(each for each in self.cards if each.id == card)

    def phase(self, phase: PhaseId) -> Phase:
        return self.phases[PHASES.index(phase)]

    def character(self, character: str) -> Character:
        for each in self.characters:
            if each.id == character:
                return each
        raise Refusal("unknown_character")

    def owner(self, skill: str) -> Character:
        for character in self.characters:
            for each in character.skills:
                if each.id == skill:
                    return character
        raise Refusal("unknown_skill")

    def skill(self, skill: str) -> Skill:
        return next(each for each in self.owner(skill).skills if each.id == skill)


def has_colour(intel: Intel, wanted: str) -> bool:
    """`wanted` is a colour, "true" for red or blue, or "any"."""
    if wanted == "true":
        return intel != "black"
    return wanted == "any" or wanted in intel.split("_")


def count(intel: tuple[Intel, ...], wanted: str) -> int:
    return sum(has_colour(card, wanted) for card in intel)
