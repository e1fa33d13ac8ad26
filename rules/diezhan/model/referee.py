"""What this box's referee keeps beyond any box's: the pending intel, and limits that last a turn."""

from typing import NamedTuple

from rules.core.model import Frozen, SeatId
from rules.intel.box import Intel
from rules.intel.referee import model
from rules.intel.referee.commands import Refereed

RIGHT, LEFT, UP = ARROWS = ("arrow_right", "arrow_left", "arrow_up")


class Flight(model.Flight):
    """Once it is `accepted`, it is the pending intel, and 争夺 is under way."""

    face_up: bool = False
    closed: bool = False  # 争夺 is over
    capped: bool = False  # by 定论: it goes to the hand if it would make three of a colour


class Use(NamedTuple):
    seat: SeatId
    skill: str


class ThisTurn(Frozen):
    sender: SeatId | None = None  # once a card has begun 传递, and until the intel leaves
    face_up: bool = False  # how that intel will be sent
    no_cards: tuple[SeatId, ...] = ()
    no_skills: tuple[SeatId, ...] = ()
    banned: tuple[str, ...] = ()  # cards that nobody may play
    barred: tuple[SeatId, ...] = ()  # who may not accept
    used: tuple[Use, ...] = ()
    bribe: model.Play | None = None  # a 利诱 whose card has yet to be entered


class Bribed(Refereed):
    """The deck's top card, as 利诱 turned it up."""

    seat: SeatId
    intel: Intel

    def echo(self) -> str:
        return f"record {self.seat} {self.intel}"


class Discard(Refereed):
    """争夺 ends with the intel at a seat that has left play."""
