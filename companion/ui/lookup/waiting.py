"""A search that takes long, as a game's first does, goes on between other tables' taps."""

import asyncio
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.lookup.steps import Steps
from companion.ui.events import report

T = TypeVar("T")
AT_ONCE_SECONDS, SLICE_SECONDS = 0.025, 0.005
_running: set[asyncio.Task[None]] = set()  # the loop alone would let a task be collected


class Work(Generic[T]):
    """In a `hurry`, quick work is done on the spot. Otherwise `done` is called once it is over."""

    def __init__(self, steps: Steps[T], done: Callable[[], None], *, hurry: bool) -> None:
        self._steps = steps
        self.result: T | None = None
        self.is_over = False
        self._advance(AT_ONCE_SECONDS if hurry else 0)
        if not self.is_over:
            task = asyncio.get_running_loop().create_task(self._go_on(done))
            _running.add(task)
            task.add_done_callback(_running.discard)

    def drop(self) -> None:
        self._steps.close()

    def _advance(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        try:
            while time.perf_counter() < until:
                next(self._steps)
        except StopIteration as stop:
            self.result, self.is_over = stop.value, True

    async def _go_on(self, done: Callable[[], None]) -> None:
        try:
            while not self.is_over:
                await asyncio.sleep(0)
                self._advance(SLICE_SECONDS)
        except Exception as error:
            self.is_over = True
            report(error)
        done()
