"""A ruling that the asker puts on every screen."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.model import SeatId
from rules.intel.ask.question import Question, Reading
from rules.intel.referee.commands import Adopt


@dataclass(frozen=True, eq=False)
class SharedRuling:
    question: Question
    reading: Reading
    names: Mapping[SeatId, str]
    moment: int | None  # the real game's, if it may be applied there

    @property
    def can_apply(self) -> bool:
        return self.moment is not None and not self.reading.answer.refusal and not self.reading.is_lost

    @property
    def command(self) -> Adopt:
        receipt = self.reading.receipt
        return Adopt(steps=(*self.reading.script, *([receipt.step] if receipt else [])), moment=self.moment)
