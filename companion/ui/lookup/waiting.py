"""A search that takes long, as a game's first does, goes on between other tables' taps."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.steps import Steps, advance, in_slices
from companion.ui.events import report

T = TypeVar("T")
AT_ONCE_SECONDS = 0.015
_running: set[asyncio.Task[None]] = set()  # the loop alone would let a task be collected


class Work(Generic[T]):
    """In a `hurry`, quick work is done on the spot. Otherwise `done` is called once it is over."""

    def __init__(self, steps: Steps[T], done: Callable[[], None], *, hurry: bool) -> None:
        self._steps = steps
        self.result: T | None = None
        self.is_over = False
        try:
            advance(steps, AT_ONCE_SECONDS if hurry else 0)
        except StopIteration as stop:
            self.result, self.is_over = stop.value, True
        else:
            task = asyncio.get_running_loop().create_task(self._go_on(done))
            _running.add(task)
            task.add_done_callback(_running.discard)

    def drop(self) -> None:
        self._steps.close()

    async def _go_on(self, done: Callable[[], None]) -> None:
        try:
            self.result = await in_slices(self._steps)
        except Exception as error:
            report(error)
        self.is_over = True
        done()
