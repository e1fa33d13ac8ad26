"""What a long game costs beside a short one: an open notebook, and the recap."""

import itertools
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.report import Row, ms
from benchmarks.taps import PAUSE, seated_table
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.tables.table import Table
from companion.ui.doubts import LATE_SECONDS
from companion.web.server import DATABASE
from tests.support import long_games
from tests.support.server import Server
from tests.support.wire import PATIENCE, Wire

SHORT, LONG = 150, 1500
TAPS_IN_A_RUN, RUNS = 10, 3
RECAPS = 5


@contextmanager
def _stopped(server: Server, wires: list[Wire]) -> Iterator[Table]:
    """For playing many steps quickly, straight on the server's file."""
    server.kill()
    with closing(Store(server.folder / "data" / DATABASE)) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        table = Hall(store).find(server.code)
        assert table
        yield table
    server.start()
    for each in wires:
        each.enter(each.route)


def _steps(tapper: Wire) -> Iterator[float]:
    """A step lasts until the server has drawn every phone, and so answers again."""
    time.sleep(LATE_SECONDS)
    for index, key in zip(range(TAPS_IN_A_RUN), itertools.cycle(["take-red", "undo"])):
        time.sleep(PAUSE)
        tapper.touch([0, 100 * (index % 2)])
        button, began = tapper.sync().drawn(key), time.perf_counter()
        tapper.event(button)
        tapper.sync().sync()
        yield time.perf_counter() - began
        assert not tapper.is_doubted


def open_notebook(folder: Path) -> Iterator[Row]:
    for steps in (SHORT, LONG):
        with Server(folder / str(steps)) as server:
            tapper, *others = phones = seated_table(server)
            with _stopped(server, phones) as table:
                long_games.play_until(long_games.inherit(long_games.deal(table), "s9"), steps)
            closed: list[float] = []
            opened: list[float] = []
            for _ in range(RUNS):
                closed += _steps(tapper)
                for phone in others:
                    phone.tap("skills", "notebook").see("%")
                opened += _steps(tapper)
                for phone in others:
                    phone.tap("cover")
        before, after = statistics.median(closed), statistics.median(opened)
        yield Row(
            f"Median step {steps:,}, with 8 notebooks open after an identity is inherited",
            f"closed: {ms(before)}",
            f"{ms(after)} ({after / before:.2f}×)",
            "2×",
            after <= 2 * before,
        )


def _recap_seconds(phone: Wire) -> float:
    """From the tap until the frame with the story in it has come."""
    time.sleep(LATE_SECONDS)
    button, began = phone.sync().drawn("recap"), time.perf_counter()
    phone.event(button)
    while "谁是谁".encode() not in phone.socket.recv(PATIENCE):
        pass
    seconds = time.perf_counter() - began
    phone.enter(phone.route)
    return seconds


def long_recap(folder: Path) -> Iterator[Row]:
    medians = []
    for steps in (SHORT, LONG):
        with Server(folder / str(steps)) as server:
            phones = seated_table(server)
            with _stopped(server, phones) as table:
                long_games.finish_at(long_games.deal(table), steps)
            medians.append(statistics.median(_recap_seconds(phones[0]) for _ in range(RECAPS)))
    short, long = medians
    result = f"{ms(long)} ({long / short:.1f}×)"
    yield Row(
        f"Opening the recap of {LONG:,} steps",
        f"{SHORT} steps: {ms(short)}",
        result,
        "12×",
        long <= 12 * short,
    )
