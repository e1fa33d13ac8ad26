"""Long work as a generator that pauses often, so that a server can see to its tables in between."""

import asyncio
import time
from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
# A tap takes several turns of the event loop, and the rest lets it have them all between two slices.
SLICE_SECONDS, REST_SECONDS = 0.005, 0.001


def advance(steps: Steps[T], seconds: float) -> None:
    """Raises `StopIteration`, with the result, if the work ends within that time."""
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        next(steps)


async def in_slices(steps: Steps[T]) -> T:
    while True:
        await asyncio.sleep(REST_SECONDS)
        try:
            advance(steps, SLICE_SECONDS)
        except StopIteration as stop:
            result: T = stop.value
            return result


def finished(steps: Steps[T]) -> T:
    """With no pause, for a caller that keeps nobody waiting."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
