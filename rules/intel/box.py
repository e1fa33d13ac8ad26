"""The card data of any edition of 风声: one language for its cards, skills and missions.

docs/adding-a-game.md has a worked example of a skill.
"""

from collections.abc import Collection
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.core.model import Frozen, Refusal, Source, Words

Identity = Literal["underground", "bureau", "drifter"]
Colour = Literal["red", "blue", "black"]
Intel = Literal["red", "blue", "black", "red_blue", "red_black", "blue_black"]
Wanted = Literal["any", "true", "red", "blue", "black", "pure_black", "non_black", "two_colour"]  # of intel
Gender = Literal["man", "woman"]
Split = tuple[int, int, int]  # with more cards than seats, the rest stay unseen
# Who, as a skill's owner sees it. `named` is the seat that this skill named when the game began.
Role = Literal["anyone", "self", "another", "named"]
# Whose intel an effect touches. `each` is every living seat in order, and `current` the one with the turn.
Whom = Literal[
    "self",
    "target",
    "anyone",
    "another",
    "each",
    "current",
    "sender",
    "receiver",
    "sender_or_receiver",
    "sender_or_neighbour",
]
Cap = Literal[
    "no_third",  # it may not make three of a colour
    "third_to_hand",  # if it would, it goes to its player's hand
    "new_colour",  # only on a seat that has none of its colours
    "unlike",  # no two of the cards share a colour
    "keep_true",  # the seat is left with a true intel
]
Need = Literal["nothing_played", "hidden_identity", "the_intel", "face_down_intel", "true_intel"]
Happening = Literal[
    "play",  # a card is played
    "resolve",  # it resolves, whether or not it works
    "effect",  # it has worked
    "countered",
    "arrival",  # travelling intel reaches a seat
    "taken",  # a card takes it from a seat
    "receipt",
    "sending_over",  # after the receipt's own skills
    "death",
]

IDENTITIES: tuple[Identity, ...] = get_args(Identity)
COLOURS: tuple[Colour, ...] = get_args(Colour)
INTEL: tuple[Intel, ...] = get_args(Intel)
FACTION_COLOUR: dict[Identity, Colour] = {"underground": "red", "bureau": "blue"}
DECISIVE = 3  # black intel that kill, and red or blue that win
MAX_CHARACTERS = 100
BASE_PACK = "base"


class Usage(Frozen):
    """When a card or skill may be used, and on whom. A field left out sets no limit."""

    turn: Literal["any", "own", "others"] | None = None
    moment: str | None = None  # one of `Edition.moments`
    target: Literal["none", "anyone", "another"] | None = None
    target_optional: bool | None = None  # it needn't be named before the play resolves
    target_has: Literal["anything", "black", "intel", "face_up"] | None = None
    method: Literal["any", "cipher", "round_the_table"] | None = None
    by_sender: bool | None = None
    by_interceptor: bool | None = None
    by_accepter: bool | None = None  # it may answer its own player's acceptance
    at_sender: bool | None = None


class Trigger(Frozen):
    """An event that sets a skill off."""

    on: Happening
    cards: tuple[str, ...] = ()  # empty for any
    by: Role = "anyone"
    at: Role = "anyone"
    intel: Wanted = "any"
    sent: bool = False  # only intel that travelled, and not intel that was placed
    own_card: bool = False  # only the very card that the skill's owner sent


class StandIn(Frozen):
    """A skill plays as `card`. With a `real` card, "black" or "any", such a hand card is spent on it."""

    card: str
    real: str | None = None


class Effect(Frozen):
    """One thing that a card or a skill does."""

    do: Literal[
        "place",
        "burn",
        "remove",  # to a hand or the discards, which is no burning
        "move",
        "swap",
        "move_travelling",
        "show_travelling",  # or send it face up
        "force_play",  # the next card is the target's, by this player's choice
        "forbid",
        "turn_up",
        "turn_down",
        "show_identity",
    ]
    at: Whom = "target"
    to: Whom = "self"  # where moved intel goes
    intel: Wanted = "any"
    count: int = 1  # at most
    per_seat: int | None = None  # at most
    cap: Cap | None = None
    instead: bool = False  # only if the effect before it moved nothing
    turns_down: bool = False  # its player's character, if a card does move
    what: Literal["cards", "skills", "accepting", "card"] | None = None  # is forbidden for the turn
    card: str | None = None  # that nobody may play
    face_up: bool = False  # how travelling intel is left
    when: str | None = None  # only if this one of the skill's `options` was chosen

    @property
    def moves_intel(self) -> bool:
        """Only the players know which cards, so it waits to be told."""
        return self.do in ("place", "burn", "remove", "move", "swap")


class Skill(Frozen):
    id: str
    name: Words
    text: Words
    disputed: bool = False
    # A `declared` one is played like a card. The others hold always, or follow from an event.
    kind: Literal["passive", "automatic", "optional", "declared", "unstated"] = "passive"
    costs: tuple[Literal["turn_up", "turn_down", "show_identity"], ...] = ()
    usage: Usage = Usage()  # its own, or its change to the cards in `changes`
    once_a: Literal["turn", "game"] | None = None
    needs: tuple[Need, ...] = ()
    follows_intel: bool = False  # it resolves even if the travelling intel has moved meanwhile
    not_with: str | None = None  # a skill that can't share a stack with it
    triggers: tuple[Trigger, ...] = ()
    changes: tuple[str, ...] = ()
    stands_in: tuple[StandIn, ...] = ()
    shields_from: tuple[str, ...] = ()  # cards and skills that don't work on its owner
    options: tuple[str, ...] = ()  # what may be chosen or turned up, as catalogue terms
    effects: tuple[Effect, ...] = ()
    says: tuple[str, ...] = ()  # its own note's code, or one for each option
    handler: str | None = None  # names the edition's code for what the fields above can't say

    @property
    def changes_intel(self) -> bool:
        return any(each.moves_intel for each in self.effects)


class Card(Frozen):
    id: str
    name: Words
    text: Words  # when, on whom and what, in that order
    usage: Usage = Usage()
    effects: tuple[Effect, ...] = ()  # on the intel in front of players
    copies: dict[Intel, int] = {}  # by colour; empty where unknown
    pack: str = BASE_PACK
    source: Source = "community"

    @property
    def count(self) -> int:
        return sum(self.copies.values())


class Mission(Frozen):
    text: Words
    condition: str  # one of `Edition.conditions`
    count: int = Field(default=3, ge=1, le=20)
    red: int = Field(default=0, ge=0, le=20)
    blue: int = Field(default=0, ge=0, le=20)
    alive_only: bool = False  # for one that is claimed by hand; otherwise the table judges that too
    disputed: bool = False
    source: Source = "community"


class MissionCard(Mission):
    """A mission that comes with an identity, and not with a character."""

    id: str
    name: Words
    aliases: tuple[str, ...] = ()
    pack: str = BASE_PACK


class Character(Frozen):
    id: str
    name: Words
    aliases: tuple[str, ...] = ()
    genders: tuple[Gender, ...] = ()
    face_down: bool = False  # as the game begins
    beginner: bool = False
    skills: tuple[Skill, ...] = ()
    mission: Mission | None = None
    person: str | None = None  # shared by all the cards of one person, for skills that name them
    never_spare: bool = False  # a skill that draws a spare character draws again
    pack: str = BASE_PACK
    source: Source = "community"

    def __hash__(self) -> int:
        """Screens are cached by what they show, on every tap."""
        return hash(self.id)


class Phase(Frozen):
    id: str
    name: Words
    prompt: Words


class Box(Frozen):
    phases: tuple[Phase, ...]
    cards: tuple[Card, ...] = ()
    own_cards: tuple[Card, ...] = ()  # a table's additions, which it plays by hand
    characters: tuple[Character, ...] = Field(max_length=MAX_CHARACTERS)
    missions: tuple[MissionCard, ...] = ()
    splits: dict[int, tuple[Split, ...]]  # by table size; the usual one first
    unprinted_sizes: tuple[int, ...] = ()  # tables that the rulebook doesn't provide for
    identities: dict[Identity, Words] = {}  # empty where the catalogue's terms are this box's
    packs: dict[str, Words] = {}  # the base box and its expansions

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

    @property
    def checked_missions(self) -> list[MissionCard]:
        """One that the table has reworded is claimed by hand: a wrong win would reveal an identity."""
        return [each for each in self.missions if each.source != "table"]

    @property
    def intel(self) -> tuple[Intel, ...]:
        """The kinds that are in the deck, or every kind where its cards aren't known."""
        printed = {intel for card in self.cards for intel in card.copies}
        return tuple(each for each in INTEL if each in printed or not printed)

    @property
    def two_colour(self) -> tuple[Intel, ...]:
        return tuple(each for each in self.intel if each not in COLOURS)

    @property
    def card_names(self) -> dict[str, Words]:
        return {card.id: card.name for card in (*self.cards, *self.own_cards)}

    def phase(self, phase: str) -> Phase:
        return {each.id: each for each in self.phases}[phase]

    def card(self, card: str) -> Card:
        return next(each for each in (*self.cards, *self.own_cards) if each.id == card)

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

    def with_packs(self, expansions: Collection[str]) -> Self:
        """The base box and these expansions."""
        packs = {BASE_PACK, *expansions}
        return self.but(
            cards=tuple(each for each in self.cards if each.pack in packs),
            missions=tuple(each for each in self.missions if each.pack in packs),
            characters=tuple(each for each in self.characters if each.pack in packs),
        )


def has_colour(intel: Intel, wanted: str) -> bool:
    """`wanted` is one of `Wanted`. True intel is red or blue."""
    colours = intel.split("_")
    if wanted == "true":
        return intel != "black"
    if wanted == "pure_black":
        return intel == "black"
    if wanted == "non_black":
        return "black" not in colours
    return len(colours) > 1 if wanted == "two_colour" else wanted in ("any", *colours)


def count(intel: tuple[Intel, ...], wanted: str) -> int:
    return sum(has_colour(card, wanted) for card in intel)


def kinds_among(held: Collection[Intel], wanted: str) -> list[Intel]:
    """One-colour cards first."""
    return [each for each in INTEL if each in held and has_colour(each, wanted)]


def share_a_colour(one: Intel, other: Intel) -> bool:
    return any(has_colour(one, each) and has_colour(other, each) for each in COLOURS)


def makes_three(held: tuple[Intel, ...], intel: Intel) -> bool:
    return any(has_colour(intel, each) and count(held, each) + 1 >= DECISIVE for each in COLOURS)
