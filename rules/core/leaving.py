"""For a game that a player can leave before it ends."""

from typing import Any, Protocol, runtime_checkable

from rules.core.model import SeatId


@runtime_checkable
class SaysWhoLeft(Protocol):
    def gone_home(self, state: Any) -> set[SeatId]:
        """It is public, and they sit out from the next game on."""
