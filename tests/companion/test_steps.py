import asyncio
import itertools

import pytest

from companion import steps
from companion.house import file
from rules.core.model import Refusal
from tests.support.house_example import EXAMPLE


def test_other_work_runs_between_the_slices_of_an_import(monkeypatch):
    clock = itertools.count(step=steps.SLICE_SECONDS * 0.6)  # one step to a slice
    monkeypatch.setattr(steps.time, "perf_counter", lambda: next(clock))

    async def race():
        task, turns = asyncio.create_task(steps.in_slices(file.reading(EXAMPLE.encode()))), 0
        while not task.done():
            await asyncio.sleep(0)
            turns += 1
        return task.result(), turns

    house, turns = asyncio.run(race())
    assert house == file.from_toml(EXAMPLE.encode())
    assert turns > len(list(file.reading(EXAMPLE.encode()))) > 5


def test_a_refusal_in_a_later_slice_reaches_the_caller():
    with pytest.raises(Refusal):
        asyncio.run(steps.in_slices(file.reading(b"format = 99")))
