"""With real Flet sessions and no drawing: a tap, a long game, a full café, and many reloads."""

import itertools
import random
import sqlite3
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgpack
import psutil

from benchmarks.report import Row, ms, p95
from benchmarks.stock import Stock
from companion.storage import packing
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.ui.doubts import LATE_SECONDS
from companion.web.server import DATABASE
from rules.core.model import Actor
from rules.intel.commands import EndTurn
from tests.support.games import deal
from tests.support.local import NAMES
from tests.support.server import Server
from tests.support.wire import PATIENCE, REGISTER, Wire

CHARACTERS = ["老鬼", "六姐", "福尔摩斯", "柒佰", "闪灵", "刀锋", "戴笠", "译电员", "情报处长"]
TAPS, PAUSE = 200, 0.32
CAFE_TABLES, CAFE_SECONDS, CAFE_PAUSE = 25, 180, 2


class Tap(NamedTuple):
    seconds: float
    largest: int  # bytes, to one phone


def seated_table(server: Server) -> list[Wire]:
    """Nine players in the first turn of the server's own table."""
    return _dealt(server, Wire(server.direct).open(server.host_path))


def _dealt(server: Server, host: Wire) -> list[Wire]:
    players = [Wire(server.direct).sit(host.route.rpartition("/")[2], name) for name in NAMES]
    deal(host, players, CHARACTERS)
    host.close()
    return [each.sync() for each in players]


def _apply(wire: Wire, frame: bytes) -> None:
    wire.apply(*msgpack.unpackb(frame[1:], strict_map_key=False))


def timed_tap(tapper: Wire, key: str, wires: Sequence[Wire], follow: Sequence[Wire] | None = None) -> Tap:
    """From sending the tap until every session has its frame. Only those in `follow` keep their trees."""
    button = tapper.drawn(key)
    start = time.perf_counter()
    tapper.event(button)
    frames = {wire: wire.socket.recv(PATIENCE) for wire in wires}
    seconds = time.perf_counter() - start
    for wire in follow or wires:
        _apply(wire, frames[wire])
    return Tap(seconds, max(map(len, frames.values())))


def _play(
    players: Sequence[Wire], pause: float, follow: Sequence[Wire] | None = None
) -> Iterator[tuple[str, Tap]]:
    """For ever, one scorekeeper records intel, ends the turn, and undoes both, so that nobody dies."""
    tapper = players[0]
    time.sleep(LATE_SECONDS)  # a tap straight after the host's deal would be asked about
    for seat, colour in zip(itertools.cycle(range(1, 10)), itertools.cycle(["red", "blue", "black"])):
        for index, key in enumerate((colour, "end", "undo", "undo")):
            if key == colour:
                timed_tap(tapper, f"seat-s{seat}", [tapper])
            time.sleep(pause)
            # Each in its own place, as a second undo on the same spot would be taken for a double tap.
            tapper.signal("touch", [0, 100 * index])
            yield key, timed_tap(tapper, key, players, follow)


def _counter_sessions(stock: Stock) -> list[Wire]:
    wires = [Wire(stock.direct) for _ in NAMES]
    for wire in wires:
        wire.socket = wire.dial()
        wire.send(REGISTER, {"session_id": "", "page_name": "", "page": {"route": "/"}})
        for _ in range(2):
            _apply(wire, wire.socket.recv(PATIENCE))
    return wires


def one_tap(folder: Path) -> Iterator[Row]:
    with Stock() as stock, Server(folder) as server:
        counters, bare, ours = _counter_sessions(stock), [], []
        # Taken in turn, so that both meet the same machine.
        for _, tap in itertools.islice(_play(seated_table(server), PAUSE), TAPS):
            ours.append(tap)
            time.sleep(PAUSE)
            bare.append(timed_tap(counters[0], "add", counters).seconds)
    took, size = p95([tap.seconds for tap in ours]), max(tap.largest for tap in ours)
    result = f"p95 {ms(took)} ({took / p95(bare):.1f}×), at most {size / 1e3:.1f} KB"
    met = took <= 8 * p95(bare) and size < 2000
    yield Row(
        "One tap, saved and sent to nine sessions",
        f"a bare counter: p95 {ms(p95(bare))}",
        result,
        "8×, 2 KB",
        met,
    )


def long_game(folder: Path) -> Iterator[Row]:
    medians = {}
    for steps in (300, 3000):
        with Server(folder / str(steps)) as server:
            players = seated_table(server)
            server.kill()
            with closing(Store(server.folder / "data" / DATABASE)) as store:
                table = Hall(store).find(server.code)
                assert table
                for _ in range(steps):
                    table.play(Actor(host=True), EndTurn())
            server.start()
            for each in players:
                each.enter(each.route)
            taps = list(itertools.islice(_play([each.sync() for each in players], PAUSE), 80))
        for kind in ("step", "undo"):
            medians[kind, steps] = statistics.median(
                tap.seconds for key, tap in taps if (key == "undo") == (kind == "undo")
            )
    for kind in ("step", "undo"):
        early, late = medians[kind, 300], medians[kind, 3000]
        yield Row(
            f"Median {kind} at step 3,000",
            f"at step 300: {ms(early)}",
            f"{ms(late)} ({late / early:.2f}×)",
            "1.5×",
            late <= 1.5 * early,
        )


def _memory(server: Server) -> int:
    return int(psutil.Process(server.process.pid).memory_info().rss)


def _logged(server: Server) -> int:
    with closing(sqlite3.connect(server.folder / "data" / DATABASE)) as db:
        return sum(len(packing.lines(stored)) for (stored,) in db.execute("SELECT line FROM log"))


def cafe(folder: Path) -> Iterator[Row]:
    with Server(folder) as server, ThreadPoolExecutor(CAFE_TABLES) as pool:

        def opened(_: int) -> list[Wire]:
            host = Wire(server.direct)
            return _dealt(server, host.enter(host.http.post("/tables").url.path))

        def evening(players: list[Wire], seconds: float) -> list[float]:
            time.sleep(random.uniform(0, CAFE_PAUSE))
            taps = itertools.islice(
                _play(players, CAFE_PAUSE, follow=players[:1]), int(seconds / CAFE_PAUSE) // 4 * 4
            )
            return [tap.seconds for _, tap in taps]

        with ThreadPoolExecutor(4) as few:
            tables = list(few.map(opened, range(CAFE_TABLES)))
        alone = evening(tables[0], 48)
        before = _logged(server)
        together = [
            each
            for taps in pool.map(lambda players: evening(players, CAFE_SECONDS + 4), tables)
            for each in taps
        ]
        memory, lost = _memory(server), len(together) - (_logged(server) - before)
    result = f"p95 {ms(p95(together))}, {memory / 1e6:.0f} MB, {lost} of {len(together):,} taps lost"
    met = p95(together) < 0.25 and memory < 500e6 and not lost
    yield Row(
        "25 tables of nine, a tap every 2 s, 3 minutes",
        f"one table: p95 {ms(p95(alone))}",
        result,
        "250 ms, 500 MB, none lost",
        met,
    )


def reloads(folder: Path) -> Iterator[Row]:
    with Server(folder) as server:
        players = seated_table(server)
        time.sleep(5)
        before = _memory(server)
        for player in itertools.islice(itertools.cycle(players), 500):
            player.open(player.route).frames.clear()
        time.sleep(5)
        after = _memory(server)
    result = f"{after / 1e6:.0f} MB ({after / before - 1:+.1%})"
    yield Row(
        "Memory after 500 reloads", f"before: {before / 1e6:.0f} MB", result, "+10%", after <= 1.1 * before
    )
