"""All of the app's clocks and timers, moved only by the test, so that a seeded run repeats exactly."""

import asyncio
import sys
import time
from types import SimpleNamespace

from companion import jobs

WITH_TIMERS = ("ui.ui", "ui.demo.playing", "tables.clocks.countdown", "access.repeats")
NOON = 1_800_014_400


class StoppedClock:
    def __init__(self, local, monkeypatch):
        self.local, self._began, self._passed, self._timers = local, time.monotonic(), 0, []
        for name, module in list(sys.modules.items()):
            if name.startswith("companion.") and module is not jobs and vars(module).get("time") is time:
                monkeypatch.setattr(module, "time", self)
        for name in WITH_TIMERS:
            monkeypatch.setattr(f"companion.{name}.asyncio", SimpleNamespace(get_running_loop=lambda: self))
        self._idle_tasks = None

    def monotonic(self):
        return self._began + self._passed

    def time(self):
        return NOON + self._passed

    def call_later(self, seconds, function, *args):
        timer = SimpleNamespace(due=self._passed + seconds, call=(function, *args), is_set=True)
        timer.cancel = lambda: setattr(timer, "is_set", False)
        self._timers.append(timer)
        return timer

    def wait(self, seconds):
        """Long work, such as a search, takes no time at all. Every screen has connected by now."""
        self.local.wait_until(lambda: not jobs._tasks)
        self._idle_tasks = self._idle_tasks or self.local.run(lambda: len(asyncio.all_tasks()))
        self.local.wait_until(lambda: len(asyncio.all_tasks()) <= self._idle_tasks)
        self._passed += seconds
        for timer in [each for each in self._timers if each.due <= self._passed]:
            self._timers = [each for each in self._timers if each is not timer]
            if timer.is_set:
                self.local.run(*timer.call)
