"""Holds and swipes on a counter. Each ends as one tap, so it is one step, and is doubted like any other.

A hold only counts on its own screen until the finger lifts, so one that loses its connection enters nothing.
assets/web/counting.js paces it.
"""

import functools
from typing import NamedTuple

from companion.ui.events import HOLD, Handler, LongPress, Swipe
from companion.ui.ui import Ui

LEAST_SWIPE = 12  # pixels, beyond those that Flutter takes to tell a drag from a tap


class Gesture(NamedTuple):
    """One that is complete."""

    control: object
    handler: Handler


def _height(data: object) -> float | None:
    """Where a drag is, as the player whom its control faces sees it."""
    match data:
        case {"l": {"y": int(y) | float(y)}}:
            return y
    return None


def _gesture(control: object, handler: LongPress | Swipe, amount: int) -> Gesture:
    return Gesture(control, Handler(functools.partial(handler.land, amount), rapid=True))


class Gestures:
    def __init__(self) -> None:
        self._hold: tuple[object, LongPress] | None = None
        self._starts: dict[object, float | None] = {}  # two players may swipe one phone at once

    def press(self, ui: Ui, control: object, press: LongPress) -> Gesture | None:
        self._hold = control, press
        return self.count(ui)

    def count(self, ui: Ui) -> Gesture | None:
        if self._hold is None:
            return None
        press = self._hold[1]
        times = ui.memory.get(HOLD, {}).get(press.name, 0) + 1
        ui.memory[HOLD] = {press.name: times}
        ui.refresh()
        if times >= press.most():
            return self.release(ui)
        ui.signal(counted=times)
        return None

    def release(self, ui: Ui) -> Gesture | None:
        if self._hold is None:
            return None
        (control, press), self._hold = self._hold, None
        times = ui.memory.pop(HOLD)[press.name]
        ui.refresh()
        # Another phone may have moved the counter meanwhile. With no room at all, the rules say why.
        return _gesture(control, press, max(1, min(times, press.most())))

    def drag(self, control: object, swipe: Swipe, data: object, *, ends: bool) -> Gesture | None:
        if not ends:
            self._starts[control] = _height(data)
            return None
        start, end = self._starts.pop(control, None), _height(data)
        if start is None or end is None or abs(end - start) < LEAST_SWIPE:
            return None
        return _gesture(control, swipe, 1 if end < start else -1)
