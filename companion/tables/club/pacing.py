"""Long work, a little at a time, so that no table waits for it. A browser's Python has no threads."""

import asyncio
from collections import deque
from collections.abc import Iterator

PAUSE_SECONDS = 0.002

Job = Iterator[None]  # yields after every few milliseconds of work


class Pacer:
    """Jobs take turns, so many at once hold a table up no longer than one does."""

    def __init__(self) -> None:
        self._jobs: deque[Job] = deque()

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._go_on()

    def _go_on(self) -> None:
        asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._work)

    def _work(self) -> None:
        job = self._jobs[0]
        try:
            for _ in job:
                self._jobs.append(job)
                break
        finally:
            self._jobs.popleft()
            if self._jobs:
                self._go_on()
