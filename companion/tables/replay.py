"""A finished game being watched again. It lives in memory, and is no step of the game."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

FRAME_SECONDS = 4.0
TOGETHER_SECONDS = 1.2  # two people who do the same thing within this long meant it once
CLOCK = "clock"


class Position(NamedTuple):
    replay: "Replay"
    frame: int
    is_playing: bool


class Replay:
    """`recap` is the game's own, which exists only once everything is open. It has `length` frames."""

    def __init__(self, round_id: int, recap: object, length: int, changed: Callable[[], None]) -> None:
        self.round, self.recap, self.length = round_id, recap, length
        self.frame = 0
        self._changed = changed
        self._timer: asyncio.TimerHandle | None = None
        self._latest: tuple[object, object, float] = (None, None, 0)  # what was done, by whom, and when

    @property
    def position(self) -> Position:
        return Position(self, self.frame, self._timer is not None)

    def _is_echo(self, what: object, who: object) -> bool:
        done, by, at = self._latest
        if done == what and by != who and time.monotonic() - at < TOGETHER_SECONDS:
            return True
        self._latest = what, who, time.monotonic()
        return False

    def step(self, who: object, by: int) -> None:
        """Stepping by hand also pauses."""
        self.stop()
        if not self._is_echo(by, who):
            self.frame = min(max(self.frame + by, 0), self.length - 1)
        self._changed()

    def play_or_pause(self, who: object) -> None:
        """From the last frame it plays again from the first."""
        if self._is_echo("play or pause", who):
            return
        if self._timer:
            self.stop()
        else:
            self.frame %= self.length - 1
            self.play()
        self._changed()

    def play(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(FRAME_SECONDS, self._play_on)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _play_on(self) -> None:
        self._timer, self._latest = None, (1, CLOCK, time.monotonic())
        self.frame += 1
        if self.frame < self.length - 1:
            self.play()
        self._changed()
