"""Who has been heard from lately. It isn't stored, so after a restart every wait begins again."""

import asyncio
import time
from collections.abc import Callable

from companion.storage.roster import Device

SIMPLE_PAGE_SECONDS = 7  # it asks for news every two


class Presence:
    def __init__(self) -> None:
        self._opened = self._nominated = time.monotonic()
        self._heard: dict[Device, float] = {}
        # Shown as present, but never waited for: the simple page can't confirm or vote.
        self.on_simple_page: dict[Device, asyncio.TimerHandle] = {}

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

    def forget(self, device: Device) -> None:
        self._heard.pop(device, None)

    def seconds_silent(self, device: Device) -> float:
        return time.monotonic() - self._heard.get(device, self._opened)

    def note_nomination(self) -> None:
        self._nominated = time.monotonic()

    @property
    def seconds_since_nomination(self) -> float:
        return time.monotonic() - self._nominated
