"""The hooks that such a box answers, beyond the record's."""

from abc import abstractmethod
from collections.abc import Sequence

from rules.intel.builder import StepBuilder
from rules.intel.by_hand.model import ByHandT
from rules.intel.commands import Confirm
from rules.intel.state import RecordChange


class ByHandBuilder(StepBuilder[ByHandT]):
    def after_write(self, change: RecordChange) -> None:
        self.set(just_died=())

    def settle(self, change: RecordChange) -> None:
        self.settle_together([change])

    @abstractmethod
    def answered(self, changes: Sequence[RecordChange], command: Confirm) -> Sequence[RecordChange]:
        """Take in what this box asks of whoever confirms, and give the changes as they are to be written."""

    @abstractmethod
    def settle_together(self, changes: Sequence[RecordChange]) -> None:
        """Victory and deaths, once all of these are written."""
