"""What a game teaches before the first deal. The app's page and the printed one are both made from it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class CardLine(NamedTuple):
    name: str
    when: str
    whom: str
    what: str  # in a line
    entry: str | None  # that explains it in the lookup
    own: bool = False  # the table wrote `what`, which may be long

    @property
    def timing(self) -> str:
        return f"{self.when} → {self.whom}" if self.whom else self.when


class Stage(NamedTuple):
    """One phase of a turn."""

    id: str  # chooses its pictogram
    name: str
    prompt: str


class Route(NamedTuple):
    """One way in which intel travels."""

    name: str
    detail: str
    way: Literal["right", "left", "across"]
    face_up: bool = False


class Pile(NamedTuple):
    """A place in the circle that a player's cards go round."""

    id: str  # chooses its pictogram
    name: str
    onward: str  # how they move on to the next


@dataclass(frozen=True)
class Lesson:
    cards: tuple[CardLine, ...]
    stages: tuple[Stage, ...]
    next_turn: str
    travel_tab: str
    travel_title: str
    travel_note: str
    routes: tuple[Route, ...] = ()
    piles: tuple[Pile, ...] = ()
