"""With real Flet sessions and no drawing: a tap, a long game, a full café, and many reloads."""

import gc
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
TAPS, PAUSE, RUNS = 100, 0.32, 3
CAFE_TABLES, CAFE_SECONDS, CAFE_PAUSE = 60, 120, 2


class Tap(NamedTuple):
    seconds: float
    own: float  # until the tapper has its frame
    largest: int  # bytes, to one phone


def seated_table(server: Server) -> list[Wire]:
    """Nine players in the first turn of the server's own table."""
    return _dealt(server, Wire(server.direct).open(server.host_path))


def _dealt(server: Server, host: Wire) -> list[Wire]:
    code = host.route.rpartition("/")[2]
    players = [Wire(server.direct, source=host.source).sit(code, name) for name in NAMES]
    deal(host, players, CHARACTERS)
    host.close()
    return [each.sync() for each in players]


def _apply(wire: Wire, frame: bytes) -> None:
    wire.apply(*msgpack.unpackb(frame[1:], strict_map_key=False))


def _update(wire: Wire) -> list[bytes]:
    """The next frame, after any cues for motion that come with it."""
    cues = []
    while isinstance(received := wire.socket.recv(PATIENCE), str):
        cues.append(received.encode())
    return [*cues, received]


def timed_tap(tapper: Wire, key: str, wires: Sequence[Wire], follow: Sequence[Wire] | None = None) -> Tap:
    """From sending the tap until every session has its frame. Only those in `follow` keep their trees."""
    button = tapper.drawn(key)
    start = time.perf_counter()
    tapper.event(button)
    frames = {tapper: _update(tapper)}
    own = time.perf_counter() - start
    frames |= {wire: _update(wire) for wire in wires if wire is not tapper}
    seconds = time.perf_counter() - start
    for wire in follow or wires:
        _apply(wire, frames[wire][-1])
    return Tap(seconds, own, max(sum(map(len, each)) for each in frames.values()))


def _play(
    players: Sequence[Wire], pause: float, follow: Sequence[Wire] | None = None
) -> Iterator[tuple[str, Tap]]:
    """For ever, a scorekeeper records intel, takes its turn up again, and undoes both, so nobody dies."""
    tapper = players[0]
    time.sleep(LATE_SECONDS)  # a tap straight after the host's deal would be asked about
    for seat, colour in zip(itertools.cycle(range(1, 10)), itertools.cycle(["red", "blue", "black"])):
        for index, key in enumerate((colour, "resume", "undo", "undo")):
            if key == colour:
                timed_tap(tapper, f"seat-s{seat}", [tapper])
            time.sleep(pause)
            # Each in its own place, as a second undo on the same spot would be taken for a double tap.
            tapper.touch([0, 100 * index])
            yield key, timed_tap(tapper, key, players, follow)


def _counter_sessions(stock: Stock) -> list[Wire]:
    wires = [Wire(stock.direct) for _ in NAMES]
    for wire in wires:
        wire.socket = wire.dial()
        wire.send(REGISTER, {"session_id": "", "page_name": "", "page": {"route": "/"}})
        for _ in range(2):
            _apply(wire, wire.socket.recv(PATIENCE))
    return wires


def _one_run(folder: Path) -> tuple[float, list[Tap]]:
    """The bare counter's p95, and our taps."""
    with Stock() as stock, Server(folder) as server:
        counters, bare, ours = _counter_sessions(stock), [], []
        # Taken in turn, so that both meet the same machine.
        for _, tap in itertools.islice(_play(seated_table(server), PAUSE), TAPS):
            ours.append(tap)
            time.sleep(PAUSE)
            bare.append(timed_tap(counters[0], "add", counters).seconds)
    return p95(bare), ours


def one_tap(folder: Path) -> Iterator[Row]:
    runs = [_one_run(folder / str(number)) for number in range(RUNS)]
    baseline = f"a bare counter: p95 {', '.join(ms(bare) for bare, _ in runs)}"
    for measure, field, target in (
        ("A tap, saved and sent to nine phones", "seconds", 5),
        ("The tapper's own frame", "own", 3),
    ):
        pairs = [(p95([getattr(tap, field) for tap in taps]), bare) for bare, taps in runs]
        result = ", ".join(f"{ms(took)} ({took / bare:.1f}×)" for took, bare in pairs)
        met = all(took <= target * bare for took, bare in pairs)
        yield Row(f"{measure}, three runs", baseline, f"p95 {result}", f"{target}× in each", met)
    size = max(tap.largest for _, taps in runs for tap in taps)
    yield Row("The largest update in those runs", "", f"{size:,} bytes", "3 KB", size < 3000)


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

        def opened(number: int) -> list[Wire]:
            if number == 0:
                return seated_table(server)
            host = Wire(server.direct, source=f"127.0.0.{1 + number % 2}")  # one may open only half of them
            return _dealt(server, host.enter(host.http.post("/tables").url.path))

        def evening(players: list[Wire], seconds: float) -> list[float]:
            # Anywhere in the cycle of four taps, or all the tables would open a sheet at the same moment.
            time.sleep(random.uniform(0, 4 * CAFE_PAUSE))
            taps = itertools.islice(
                _play(players, CAFE_PAUSE, follow=players[:1]), int(seconds / CAFE_PAUSE) // 4 * 4
            )
            return [tap.seconds for _, tap in taps]

        with ThreadPoolExecutor(4) as few:
            tables = list(few.map(opened, range(CAFE_TABLES)))
        gc.freeze()  # collecting 540 phones' trees here would be counted as the server's time
        alone = evening(tables[0], 48)
        before = _logged(server)
        together = [
            each
            for taps in pool.map(lambda players: evening(players, CAFE_SECONDS + 4), tables)
            for each in taps
        ]
        memory, lost = _memory(server), len(together) - (_logged(server) - before)
    result = f"p95 {ms(p95(together))}, {memory / 1e6:.0f} MB, {lost} of {len(together):,} taps lost"
    met = p95(together) < 0.25 and not lost
    yield Row(
        f"{CAFE_TABLES} tables of nine, a tap every 2 s, {CAFE_SECONDS // 60} minutes",
        f"one table: p95 {ms(p95(alone))}",
        result,
        "250 ms, none lost",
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
