"""The card data that every box has: intel, identities, cards, characters and phases."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.core.model import Frozen, Refusal, Source, Words

Identity = Literal["underground", "bureau", "drifter"]
Colour = Literal["red", "blue", "black"]
Intel = Literal["red", "blue", "black", "red_blue", "red_black", "blue_black"]
Gender = Literal["man", "woman"]
Split = tuple[int, int, int]  # with more cards than seats, the rest stay unseen
Touch = Literal["table", "moving", "face", "identity", "life"]  # `table` and `moving` are intel

IDENTITIES: tuple[Identity, ...] = get_args(Identity)
COLOURS: tuple[Colour, ...] = get_args(Colour)
INTEL: tuple[Intel, ...] = get_args(Intel)
FACTION_COLOUR: dict[Identity, Colour] = {"underground": "red", "bureau": "blue"}
DECISIVE = 3  # black intel that kill, and red or blue that win
MAX_CHARACTERS = 100


class BaseUsage(Frozen):
    """When a card or skill may be used, and on whom. A field left out sets no limit."""

    turn: Literal["any", "own", "others"] | None = None
    moment: str | None = None  # each box names its own
    target: Literal["none", "anyone", "another"] | None = None


class BaseCard(Frozen):
    id: str
    name: Words
    text: Words  # when, on whom and what, in that order
    usage: BaseUsage
    copies: dict[Intel, int] = {}  # by colour; empty where unknown
    source: Source = "rules"

    @property
    def count(self) -> int:
        return sum(self.copies.values())


class BaseSkill(Frozen):
    id: str
    name: Words
    text: Words
    disputed: bool = False


class BaseMission(Frozen):
    text: Words
    disputed: bool = False


class BaseCharacter(Frozen):
    id: str
    name: Words
    aliases: tuple[str, ...] = ()
    genders: tuple[Gender, ...] = ()
    face_down: bool = False
    beginner: bool = False
    skills: tuple[BaseSkill, ...] = ()
    mission: BaseMission | None = None
    source: Source = "community"

    def __hash__(self) -> int:
        """Screens are cached by what they show, and a box's own fields may not be hashable."""
        return hash(self.id)


class Phase(Frozen):
    id: str
    name: Words
    prompt: Words


class BaseBox(Frozen):
    phases: tuple[Phase, ...]
    characters: tuple[BaseCharacter, ...] = Field(max_length=MAX_CHARACTERS)
    splits: dict[int, tuple[Split, ...]]  # by table size; the usual one first
    unprinted_sizes: tuple[int, ...] = ()  # tables that the rulebook doesn't provide for
    identities: dict[Identity, Words] = {}  # empty where the catalogue's terms are this box's

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len({character.id for character in self.characters}) != len(self.characters):
            raise ValueError("two characters share an id")
        if any(sum(split) < size for size, splits in self.splits.items() for split in splits):
            raise ValueError("a split needs a card for every seat")
        return self

    @property
    def has_missions_on_characters(self) -> bool:
        return any(each.mission for each in self.characters)

    def phase(self, phase: str) -> Phase:
        return {each.id: each for each in self.phases}[phase]

    def character(self, character: str) -> BaseCharacter:
        for each in self.characters:
            if each.id == character:
                return each
        raise Refusal("unknown_character")

    def owner(self, skill: str) -> BaseCharacter:
        for character in self.characters:
            for each in character.skills:
                if each.id == skill:
                    return character
        raise Refusal("unknown_skill")

    def skill(self, skill: str) -> BaseSkill:
        return next(each for each in self.owner(skill).skills if each.id == skill)


def has_colour(intel: Intel, wanted: str) -> bool:
    """`wanted` is a colour, "true" for red or blue, or "any"."""
    if wanted == "true":
        return intel != "black"
    return wanted == "any" or wanted in intel.split("_")


def count(intel: tuple[Intel, ...], wanted: str) -> int:
    return sum(has_colour(card, wanted) for card in intel)
