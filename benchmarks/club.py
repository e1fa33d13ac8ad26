"""A club's whole year: the size of a game, the start, the standings, and how long other tables wait."""

import itertools
import multiprocessing
import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks import club_stock
from benchmarks.report import Row, ms
from benchmarks.taps import PAUSE, seated_table
from companion.games.registry import PACKS
from companion.storage.database import empty_write_ahead_log
from companion.storage.store import Store
from companion.tables import evening
from companion.tables.hall import Hall
from companion.text import Text
from companion.ui.doubts import LATE_SECONDS
from tests.support.server import Server
from tests.support.wire import PATIENCE, Wire

GAMES_WEIGHED, STARTS, TAPS_IN_A_RUN = 5, 5, 12
PINGERS, PING_PAUSE = 5, 0.005  # one session may send only 50 messages a second
STANDINGS = ("menu", "evening.title", "ever")


def game_size(folder: Path) -> Iterator[Row]:
    """All that the file grows by, with the first game's copy of the card data."""
    rng, sizes = random.Random(14), {}
    for game in PACKS:
        path = folder / f"{game}.sqlite3"
        with closing(Store(path)) as store:
            table = club_stock.full_table(Hall(store), game)
            empty_write_ahead_log(store.db)
            before = path.stat().st_size
            for _ in range(GAMES_WEIGHED):
                club_stock.long_game(table, game, rng)
            empty_write_ahead_log(store.db)
            sizes[game] = (path.stat().st_size - before) / GAMES_WEIGHED
            assert evening.recap(table, 1) and len(store.lines_of_round(table.roster.code, 1)) > 140
    result = ", ".join(f"{game} {size / 1e3:.0f} KB" for game, size in sizes.items())
    yield Row("A finished game of 150 steps, on disk", "", result, "40 KB", max(sizes.values()) <= 40e3)


def start(folder: Path) -> Iterator[Row]:
    club_stock.stock_a_year(folder / "full")

    def seconds(name: str) -> float:
        began = time.perf_counter()
        with Server(folder / name):
            return time.perf_counter() - began

    # Taken in turn, so that both meet the same machine. The first of each fills its folder's cache.
    _, *pairs = [(seconds("empty"), seconds("full")) for _ in range(STARTS + 1)]
    empty, full = map(statistics.median, zip(*pairs, strict=True))
    result = f"{full:.2f} s ({full / empty:.2f}×)"
    yield Row(
        "Start with 5,000 games", f"an empty folder: {empty:.2f} s", result, "1.3×", full <= 1.3 * empty
    )


def _round_trip(wire: Wire) -> float:
    began = time.perf_counter()
    wire.signal("ping")
    while "pong" not in str(wire.socket.recv(PATIENCE)[:12]):
        pass
    return time.perf_counter() - began


def _bystander(address: str) -> Wire:
    """Alone at a new table."""
    wire = Wire(address)
    return wire.enter(wire.http.post("/tables").url.path).sync()


def standings_open(folder: Path) -> Iterator[Row]:
    """An event lasts until the server has drawn every phone, and so answers another table again."""
    club_stock.stock_a_year(folder)
    with Server(folder) as server:
        (tapper, *others), bystander = seated_table(server), _bystander(server.direct)

        def events() -> Iterator[float]:
            time.sleep(LATE_SECONDS)
            for index, key in enumerate(["take-red", "undo"] * (TAPS_IN_A_RUN // 2)):
                time.sleep(PAUSE)
                tapper.touch([0, 100 * (index % 2)])
                button, began = tapper.sync().drawn(key), time.perf_counter()
                tapper.event(button)
                _round_trip(bystander), _round_trip(bystander)
                yield time.perf_counter() - began

        closed: list[float] = []
        opened: list[float] = []
        for _ in range(2):
            closed += events()
            for phone in others:
                phone.tap(*STANDINGS).see("5000 局")
            opened += events()
            for phone in others:
                phone.tap("back", "back")
    before, after = statistics.median(closed), statistics.median(opened)
    yield Row(
        "Median table event, with standings of 5,000 games open on 8 phones",
        f"closed: {ms(before)}",
        f"{ms(after)} ({after / before:.2f}×)",
        "1×",
        after <= before,
    )


def _ping_on(address: str, parent: Connection) -> None:
    """In a process of its own. Each request is answered with the longest wait since the last."""
    first = _bystander(address)
    wires = [first, *(Wire(address) for _ in range(PINGERS - 1))]
    for wire in wires[1:]:
        wire.http.cookies = first.http.cookies
        wire.enter(first.route)
    longest = 0.0
    for wire in itertools.cycle(wires):
        longest = max(longest, _round_trip(wire))
        if parent.poll(PING_PAUSE):
            parent.recv()
            parent.send(longest)
            longest = 0.0


def _until(wire: Wire, has_come: Callable[[dict[str, dict[str, object]]], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not any(map(has_come, wire.sync().signals)):
        assert time.monotonic() < deadline, wire.text
        time.sleep(0.1)
    wire.signals.clear()


def _chores(host: Wire, code: str) -> dict[str, Callable[[], object]]:
    house = club_stock.largest_house()

    def import_and_search() -> None:
        host.http.post(f"/t/{code}/house", files={"file": ("house.toml", house)}).raise_for_status()
        host.tap("lookup").type("截获以后还能再截获吗").see("出处").tap("back")

    def edit() -> None:
        host.tap("menu", "house.title", "cards", "old_gun", "mission").type("先到两张。").tap("save")
        host.see("先到两张。").enter(host.route).tap("lookup").type("老枪").see("老枪").tap("back")

    def export() -> None:
        for kind in ("standings", "games"):
            host.tap("export", f"export-{kind}")
            _until(host, lambda signal: "save" in signal and not signal["save"]["more"])

    def picture() -> None:
        host.tap("game-5000").see(Text("zh")("picture.of_recap")).tap("picture")
        _until(host, lambda signal: "show_picture" in signal)

    return {
        "the largest house import and first search": import_and_search,
        "an edit of that house, and the next search": edit,
        "the first opening of all-time standings": lambda: host.tap(*STANDINGS).see("5000 局"),
        "both exports of 5,000 games": export,
        "a recap and its picture": picture,
    }


def longest_wait(folder: Path) -> Iterator[Row]:
    club_stock.stock_a_year(folder)
    context = multiprocessing.get_context("spawn")
    here, there = context.Pipe()

    def longest_during(chore: Callable[[], object]) -> float:
        for step in (lambda: None, chore):
            step()
            here.send(None)
            assert here.poll(3 * PATIENCE)
            longest: float = here.recv()
        return longest

    with Server(folder) as server:
        host = Wire(server.direct).open(server.host_path)
        pinger = context.Process(target=_ping_on, args=(server.direct, there), daemon=True)
        pinger.start()
        try:
            idle = longest_during(lambda: time.sleep(2))
            for name, chore in _chores(host, server.code).items():
                wait = longest_during(chore)
                measure = f"Longest wait at another table during {name}"
                yield Row(measure, f"idle: {ms(idle)}", ms(wait), "100 ms", wait <= 0.1)
        finally:
            pinger.kill()
