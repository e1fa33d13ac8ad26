"""An answer picked on this screen, which holds only for the question that it was picked for."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from companion.ui.doubts import harmless
from companion.ui.ui import Ui


class Remembered(NamedTuple):
    ui: Ui
    slot: str
    question: Hashable

    @property
    def answer(self) -> Any:
        asked, answer = self.ui.memory.get(self.slot, (None, None))
        return answer if asked == (self.ui.sight.round, self.question) else None

    @harmless
    def pick(self, answer: object) -> None:
        self.ui.memory[self.slot] = ((self.ui.sight.round, self.question), answer)
