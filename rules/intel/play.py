"""What is under way in a turn: cards and skills that have been played, and intel on its way."""

from typing import Literal, NamedTuple

from rules.core.model import Frozen, SeatId, Words
from rules.intel.box import Box, Effect, Intel, Usage

MAX_STACK = 30
BLACK_CARD = Words("黑色牌", "a black card")
UNKNOWN = Words("其他牌或技能", "Another card or skill")


class Play(Frozen):
    """A card or a declared skill. With neither, it is something that the app doesn't know."""

    by: SeatId
    card: str | None = None
    skill: str | None = None
    target: SeatId | None = None
    aim: int | None = None  # the play that it answers, counted from the bottom of the stack
    stand_in: str | None = None  # the real card, or "black", when used as `card`
    option: str | None = None  # what was chosen or turned up, where the effect depends on that
    batch: int = 0  # plays declared at the same moment share one


class Resolved(Frozen):
    play: Play
    index: int
    outcome: Literal["done", "cancelled", "no_effect"]


class Flight(Frozen):
    """Intel on its way round the table."""

    sender: SeatId
    method: str  # a catalogue term
    at: SeatId
    direction: Literal[1, -1] = 1
    face_up: bool = False
    accepted: bool = False  # the seat has said so, and the others may still take it away
    interceptor: SeatId | None = None  # who can't decline it
    diverted_by: SeatId | None = None  # who sent it to this seat, which can't decline it
    replaced_by: SeatId | None = None
    taken: bool = False  # by a skill, which leaves nothing to answer
    closed: bool = False  # everyone has passed
    capped: bool = False  # it goes to the hand if it would make three of a colour

    @property
    def owner(self) -> SeatId:
        return self.replaced_by or self.sender

    def moved_to(self, seat: SeatId) -> "Flight":
        """Nothing that was said of it at the last seat holds there."""
        return self.but(at=seat, accepted=False, interceptor=None, diverted_by=None, taken=False)


class Triggered(Frozen):
    """A skill that an event has set off."""

    seat: SeatId
    skill: str
    about: SeatId | None = None
    public: bool = True  # False while it was set off behind a face-down card


class Moved(Frozen):
    """One intel that a card or a skill places, moves or takes away."""

    intel: Intel
    giver: SeatId | None = None  # None for a hand or the deck
    taker: SeatId | None = None

    @property
    def seat(self) -> SeatId:
        """The one that the effect is `at`."""
        return self.giver or self.taker or ""


class OpenEffect(Frozen):
    """Intel that a card or skill moves, which the players have yet to enter. It never blocks play."""

    id: int
    by: SeatId
    skill: str | None
    card: str | None = None
    effect: Effect
    seats: tuple[SeatId, ...]
    takers: tuple[SeatId, ...] = ()  # where moved intel may go, unless to `by`
    queued: tuple[Moved, ...] = ()  # entered already, and behind a card that waits to be confirmed

    @property
    def play(self) -> Play:
        return Play(by=self.by, skill=self.skill, card=self.card)


class Use(NamedTuple):
    seat: SeatId
    skill: str


class ThisTurn(Frozen):
    """What cards and skills have changed until the turn ends."""

    sender: SeatId | None = None  # once a card has begun the sending, and until the intel leaves
    face_up: bool = False  # how that intel will be sent
    no_cards: tuple[SeatId, ...] = ()
    no_skills: tuple[SeatId, ...] = ()
    banned: tuple[str, ...] = ()  # cards that nobody may play
    barred: tuple[SeatId, ...] = ()  # who may not accept
    used: tuple[Use, ...] = ()
    converted: tuple[str, str] | None = None  # hand cards of the first kind are played only as the second
    lent: Use | None = None  # a skill that the current player has taken from its owner
    # For skills that answer what has just happened, where no stack remembers it:
    last_play: Play | None = None
    was_at: SeatId | None = None  # where the travelling intel was before that play
    received: Moved | None = None  # until intel next changes
    skill_placed: bool = False  # a skill has just put a card among someone's intel


def play_name(box: Box, play: Play) -> Words:
    if play.skill:
        return box.skill(play.skill).name
    return box.card_names[play.card] if play.card else UNKNOWN


def card_of(box: Box, play: Play) -> str | None:
    """The card whose effect a play has."""
    if not play.skill:
        return play.card
    skill = box.skill(play.skill)
    cards = [each.card for each in skill.stands_in if skill.kind == "declared"]
    return play.card if play.card in cards else next(iter(cards), None)


def effects_of(box: Box, play: Play) -> tuple[Effect, ...]:
    if play.skill:
        return box.skill(play.skill).effects
    return next((card.effects for card in box.cards if card.id == play.card), ())


def printed_usage(box: Box, play: Play) -> Usage:
    if play.skill:
        return box.skill(play.skill).usage
    return next((card.usage for card in box.cards if card.id == play.card), Usage())


def entry_for(box: Box, play: Play) -> str | None:
    """In the lookup."""
    return box.owner(play.skill).id if play.skill else play.card
