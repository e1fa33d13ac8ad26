"""Who has been heard from lately. It isn't stored, so after a restart every wait begins again."""

import time

from companion.tables.room import Device


class Presence:
    def __init__(self) -> None:
        self._opened = self._nominated = time.monotonic()
        self._heard: dict[Device, float] = {}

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
