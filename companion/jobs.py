"""Long work, done in slices so that no table waits for it. A browser's Python has no threads."""

import asyncio
import functools
import logging
import time
import traceback
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

T = TypeVar("T")
Job = Generator[None, None, T]  # yields wherever it can pause, and returns its result
# A tap takes several turns of the event loop, and the rest lets it have them all between two slices.
SLICE_SECONDS, REST_SECONDS = 0.005, 0.001
HURRIED_SECONDS = 0.015
_tasks: set[asyncio.Task[None]] = set()  # the loop alone would let a task be collected


def _advance(job: Job[T], seconds: float) -> None:
    """Raises `StopIteration`, with the result, if the job ends within that time."""
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        next(job)


@functools.lru_cache(1)
def _turns(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """Jobs take turns, so many at once hold a table up no longer than one does."""
    return asyncio.Lock()


async def in_slices(job: Job[T]) -> T:
    while True:
        async with _turns(asyncio.get_running_loop()):
            await asyncio.sleep(REST_SECONDS)
            try:
                _advance(job, SLICE_SECONDS)
            except StopIteration as stop:
                result: T = stop.value
                return result


def finished(job: Job[T]) -> T:
    """With no pause, for a caller that keeps nobody waiting."""
    while True:
        try:
            next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result


class Background(Generic[T]):
    """Starts a job, and calls `done` once it is over. In a `hurry`, a quick one is just done on the spot."""

    def __init__(self, job: Job[T], done: Callable[[], None] = lambda: None, *, hurry: bool = False) -> None:
        self._job = job
        self.result: T | None = None
        self.is_over = False
        try:
            _advance(job, HURRIED_SECONDS if hurry else 0)
        except StopIteration as stop:
            self.result, self.is_over = stop.value, True
        else:
            task = asyncio.get_running_loop().create_task(self._go_on(done))
            _tasks.add(task)
            task.add_done_callback(_tasks.discard)

    def drop(self) -> None:
        self._job.close()

    async def _go_on(self, done: Callable[[], None]) -> None:
        try:
            self.result = await in_slices(self._job)
        except Exception as error:
            # Its message could quote a secret.
            where = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("companion").error("%s\n%s", type(error).__name__, where)
        self.is_over = True
        done()
