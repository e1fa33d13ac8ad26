"""What a box gives Ask's screens."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.games.intel.judge.cases import Cases
from companion.ui import kit
from companion.ui.ui import Ui
from rules.intel.ask.question import Question

Change = Callable[[Question], object]
DESKS: dict[str, "Desk"] = {}  # by game, for a draft to find its own again


@dataclass(frozen=True)
class Desk:
    cases: Cases
    # The table options that decide what a receipt does, for a question with no table.
    receipt_options: Callable[[Ui, Question, Change], list[kit.Maybe]] = lambda ui, question, change: []

    def __post_init__(self) -> None:
        DESKS[self.game] = self

    @property
    def game(self) -> str:
        return self.cases.referee.game.id
