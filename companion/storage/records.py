"""What is read back from the database."""

from typing import NamedTuple

from rules.core.game import Result
from rules.core.model import Note, SeatId


class Line(NamedTuple):
    """One entry in the shared log, with people named as they were then."""

    at: float
    by: str | None  # None is a screen with no seat
    notes: tuple[Note, ...]
    names: dict[SeatId, str]
    kind: str = "step"  # or "undo", "redo", or "loud" for one that every screen announces
    game: str | None = None  # whose lookup explains its notes


class StepRow(NamedTuple):
    state: str
    label: Note | None
    tells: bool
    final: bool


class NotebookRow(NamedTuple):
    player: int  # its writer's `Seat.player`
    data: str
    passes_on: bool  # to a substitute
    shown: bool  # in the recap


class PastGame(NamedTuple):
    id: int
    code: str
    game: str
    started: float
    names: dict[SeatId, str]  # its players
    result: Result
