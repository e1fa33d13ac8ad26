"""Who has been heard from lately. It isn't stored, so after a restart every wait begins again."""

import asyncio
import time
from collections.abc import Callable

from companion.storage.roster import Device
from rules.core.model import SeatId

SIMPLE_PAGE_SECONDS = 7  # it asks for news every two
ASLEEP_SECONDS = 6  # a screen that is awake says so every two


class Presence:
    def __init__(self) -> None:
        self._opened = self._nominated = self._last_awake = time.monotonic()
        self._heard: dict[Device, float] = {}
        # Shown as present, but never waited for: the simple page can't confirm or vote.
        self.on_simple_page: dict[Device, asyncio.TimerHandle] = {}
        self.seconds_watched = 0.0  # a clock that runs only while some screen is awake
        self.pins_due: dict[SeatId, float] = {}  # to be cleared, by that clock

    def hear_simple_page(self, device: Device, changed: Callable[[], None]) -> None:
        def leave() -> None:
            del self.on_simple_page[device]
            changed()

        earlier = self.on_simple_page.get(device)
        self.on_simple_page[device] = asyncio.get_running_loop().call_later(SIMPLE_PAGE_SECONDS, leave)
        if earlier:
            earlier.cancel()
        else:
            changed()

    def hear(self, device: Device) -> None:
        self._heard[device] = time.monotonic()

    def hear_screen(self, device: Device) -> None:
        self.hear(device)
        gap, self._last_awake = time.monotonic() - self._last_awake, time.monotonic()
        self.seconds_watched += gap if gap < ASLEEP_SECONDS else 0

    def forget(self, device: Device) -> None:
        self._heard.pop(device, None)

    def seconds_silent(self, device: Device) -> float:
        return time.monotonic() - self._heard.get(device, self._opened)

    @property
    def seconds_open(self) -> float:
        return time.monotonic() - self._opened

    def note_nomination(self) -> None:
        self._nominated = time.monotonic()

    @property
    def seconds_since_nomination(self) -> float:
        return time.monotonic() - self._nominated
