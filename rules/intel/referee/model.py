"""What a referee adds to the record: the cards in the air, and travelling intel."""

from typing import Any, ClassVar, Literal, Self

from rules.core.model import Frozen, SeatId, Words
from rules.intel.box import BaseBox
from rules.intel.state import RecordState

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


class Flight(Frozen):
    """Intel on its way round the table."""

    sender: SeatId
    method: str  # a catalogue term
    at: SeatId
    direction: Literal[1, -1] = 1
    accepted: bool = False  # the seat has said so, in a box where the others may still take it away


class Cue(Frozen):
    """An automatic skill that has been set off."""

    seat: SeatId
    skill: str
    about: SeatId | None = None
    public: bool = True  # False while it was set off behind a face-down card


class Resolved(Frozen):
    play: Play
    index: int
    outcome: Literal["done", "cancelled", "no_effect"]


class RefereedState(RecordState):
    # The fields that mean nothing once the table stops entering each card.
    in_the_air: ClassVar[tuple[str, ...]] = ("stack", "passes", "flight", "locked", "resolved")
    # Those that a receipt leaves to be used, even if the same step ends the turn.
    set_off_by_intel: ClassVar[tuple[str, ...]] = ("cues",)

    every_trigger: bool = False  # a written case lists a flip skill even once it has flipped
    guided: bool = False
    moment: int = 0  # rises whenever the stack or the travelling intel changes
    stack: tuple[Play, ...] = ()
    passes: tuple[SeatId, ...] = ()
    last_actor: SeatId | None = None
    flight: Flight | None = None
    sends: int = 0
    locked: tuple[SeatId, ...] = ()
    resolved: tuple[Resolved, ...] = ()  # the stack that resolved last
    cues: tuple[Cue, ...] = ()  # secret where the character is face down

    def cleared(self) -> Self:
        return self.but(**{name: type(self).model_fields[name].default for name in self.in_the_air})


def card_names(box: Any) -> dict[str, Words]:
    """By id, in the box's order, and then any that a table has added to one of the later boxes."""
    return {card.id: card.name for card in (*box.cards, *getattr(box, "own_cards", ()))}


def play_name(box: BaseBox, play: Play) -> Words:
    if play.skill:
        return box.skill(play.skill).name
    return card_names(box)[play.card] if play.card else UNKNOWN


def newest_card(state: RefereedState) -> int | None:
    return next((i for i in reversed(range(len(state.stack))) if not state.stack[i].skill), None)


def entry_for(box: BaseBox, play: Play) -> str | None:
    return box.owner(play.skill).id if play.skill else play.card
