import asyncio
import itertools

import pytest

from companion import jobs
from companion.house import file
from rules.core.model import Refusal
from tests.support.house_example import EXAMPLE


def test_other_work_runs_between_the_slices_of_an_import(monkeypatch):
    clock = itertools.count(step=jobs.SLICE_SECONDS * 0.6)  # one step to a slice
    monkeypatch.setattr(jobs.time, "perf_counter", lambda: next(clock))

    async def race():
        task, turns = asyncio.create_task(jobs.in_slices(file.reading(EXAMPLE.encode()))), 0
        while not task.done():
            await asyncio.sleep(0)
            turns += 1
        return task.result(), turns

    house, turns = asyncio.run(race())
    assert house == file.from_toml(EXAMPLE.encode())
    assert turns > len(list(file.reading(EXAMPLE.encode()))) > 5


def test_a_refusal_in_a_later_slice_reaches_the_caller():
    with pytest.raises(Refusal):
        asyncio.run(jobs.in_slices(file.reading(b"format = 99")))


def test_jobs_take_turns_and_one_that_fails_stops_no_other(monkeypatch, caplog):
    clock, order = itertools.count(step=jobs.SLICE_SECONDS * 0.6), []
    monkeypatch.setattr(jobs.time, "perf_counter", lambda: next(clock))

    def job(letters):
        for letter in letters:
            order.append(letter)
            yield
        return {"abc": "done"}[letters]

    async def both():
        over = asyncio.Event()
        failing, sound = jobs.Background(job("xy")), jobs.Background(job("abc"), over.set)
        await over.wait()
        return failing.is_over, failing.result, sound.result

    assert asyncio.run(both()) == (True, None, "done") and "".join(order) == "xaybc"
    assert "KeyError" in caplog.text and "'xy'" not in caplog.text
    caplog.clear()
