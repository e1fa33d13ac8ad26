"""What is read back from the database."""

from typing import NamedTuple

from rules.core.game import Result
from rules.core.model import Frozen, Note, SeatId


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


class Correction(Frozen):
    """What the host has said of a finished game afterwards."""

    winners: tuple[SeatId, ...] | None = None  # None leaves them as they were played
    left_out: bool = False  # of the standings


class PastGame(NamedTuple):
    id: int
    code: str
    game: str
    started: float
    names: dict[SeatId, str]  # its players
    result: Result  # as it was played
    correction: Correction = Correction()

    @property
    def counted(self) -> Result:
        """The result with any corrected winners, whose sides are then the ones that won."""
        winners = self.correction.winners
        return self.result if winners is None else self.result.but(winners=winners, winning_sides=None)
