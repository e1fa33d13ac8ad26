"""Seconds that every screen sees running out."""

import asyncio
from collections.abc import Callable

TICK_SECONDS = 1.0


class Countdown:
    def __init__(self, show: Callable[[], None]) -> None:
        self.left: int | None = None
        self._show = show
        self._timer: asyncio.TimerHandle | None = None

    def run(self, left: int, then: Callable[[], None]) -> None:
        self.stop()
        if left:
            self.left = left
            self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self.run, left - 1, then)
        self._show()
        if not left:
            then()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.left = self._timer = None
