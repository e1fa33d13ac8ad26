"""Kill a process that is playing, again and again, and compare what it left with an unharmed twin.

Both make the same seeded changes through the real Table and Store. After a kill, every row must be as the
twin has it after the last change that was shown, or after the one that was under way.
"""

import functools
import itertools
import json
import multiprocessing
import random
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from companion import seating
from companion.access import backups
from companion.games.registry import PACKS
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.storage import database, packing
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.text import catalogue
from tests.support.backups import restore
from tests.support.parlour import HOST, RANDOM_PLAY, random_step, seated, seeded

# Read once in the fork server, which imports this module, and not again in each of hundreds of children.
catalogue(), [PACKS[game].printed_box() for game in RANDOM_PLAY]

KILLS_A_FILE = 10
ROWS = (
    "SELECT code, room FROM rooms",
    "SELECT id, code, game, box, position, names, result FROM rounds",
    "SELECT * FROM steps ORDER BY round, number",
    "SELECT * FROM packed_steps ORDER BY round, first",
    "SELECT * FROM boxes ORDER BY digest",
    "SELECT * FROM last_setups",
    "SELECT * FROM houses",
)


class Tally(NamedTuple):
    kills: int
    shown: int  # changes that a screen had been told of
    unshown: int  # kills that fell between a commit and its showing


def _change(rng, hall, table):
    history, luck = table.history, rng.random()
    if history is None or history.finished:
        table.start(HOST, table.roster.round)
    elif luck < 0.02:
        table.to_lobby(HOST, table.roster.round)
    elif luck < 0.06:
        seating.swap(table, HOST, *rng.sample(table.roster.players, 2))
    elif luck < 0.09:
        hall.set_house(table, HOST, add_ruling(House(), table.roster.game, "Title", str(luck)))
    elif luck < 0.25 and (mark := history.redo or history.undo):
        table.undo_or_redo(HOST, mark)
    else:
        random_step(rng, table)


@contextmanager
def _opened(path, seed):
    """The file's table, and a function that makes its next change."""
    rng = random.Random(seed)
    with (
        closing(Store(path)) as store,
        seeded(rng),
        patch("companion.tables.recent_commands.RUN_SECONDS", 3600),
        patch("companion.storage.packing.RUN", 4),
    ):
        hall = Hall(store)
        table = hall.find(hall.resume()[0].code)
        yield table, lambda: _change(rng, hall, table)


def _play(path, seed, screen):
    screen.send(0)
    with _opened(path, seed) as (table, change):
        count = itertools.count(1)
        table.listeners.add(lambda: screen.send(next(count)))
        while True:
            change()


def _killed(context, path, seed, rng):
    """How many changes had been shown. Some kills fall while the file is still being opened."""
    screen, childs_end = context.Pipe(duplex=False)
    child = context.Process(target=_play, args=(path, seed, childs_end), daemon=True)
    child.start()
    childs_end.close()
    with screen:
        for _ in range(rng.randint(1, 12)):
            shown = screen.recv()
        time.sleep(rng.uniform(0, 0.008))
        assert child.is_alive()
        child.kill()
        child.join()
        with suppress(EOFError):
            while True:
                shown = screen.recv()
    return shown


def _rows(store):
    log = [
        (row, round_id, json.loads(line) | {"at": None})
        for row, round_id, stored in store.db.execute("SELECT id, round, line FROM log")
        for line in packing.lines(stored)
    ]
    return [log, *(store.db.execute(query).fetchall() for query in ROWS)]


@contextmanager
def copied(path):
    """A killed file is read from a copy, so that the next start does its own recovery."""
    copy = Path(tempfile.mkdtemp(dir=path.parent)) / path.name
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copy(f"{path}{suffix}", f"{copy}{suffix}")
    yield copy
    shutil.rmtree(copy.parent)


def _left_behind(path):
    with copied(path) as copy, closing(Store(copy)) as store:
        return _rows(store)


def process_context():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["companion.tables.hall", "pytest", __name__])
    return context


def survive_kills(folder, count, seed=0):
    """Raises AssertionError at the first loss."""
    context = process_context()
    rng, games, shown, unshown = random.Random(seed), itertools.cycle(RANDOM_PLAY), 0, 0
    for kill in range(count):
        if kill % KILLS_A_FILE == 0:
            path, twin = (Path(folder) / f"{name}-{kill}.sqlite3" for name in ("killed", "twin"))
            with closing(Store(path)) as store:
                seated(Hall(store), 5, next(games))
            shutil.copy(path, twin)
        life = rng.getrandbits(32)
        changes = _killed(context, path, life, rng)
        left = _left_behind(path)
        with _opened(twin, life) as (table, change):
            table.store.db.execute("PRAGMA synchronous = OFF")
            for _ in range(changes):
                change()
            if _rows(table.store) != left:
                change()
                unshown += 1
            assert _rows(table.store) == left, f"kill {kill} lost a step or left half of one"
        shown += changes
    return Tally(count, shown, unshown)


def _run_until(work, last_point, parent):
    """A point is an SQL statement on a file, a report of progress, or a file's removal or renaming."""
    points, connect = itertools.count(), sqlite3.connect

    def point(*_):
        if next(points) == last_point:
            parent.send(True)
            time.sleep(60)

    def watched(*args, **options):
        db = connect(*args, **options)
        if args[0] != ":memory:":
            db.set_trace_callback(point)
        return db

    sqlite3.connect = watched
    sys.addaudithook(lambda event, _: event in ("os.remove", "os.rename", "sqlite3.connect") and point())
    work(point)
    parent.send(False)
    time.sleep(60)


def _kill_at(point, work):
    """False if the work was over before that point came."""
    context = process_context()
    here, childs_end = context.Pipe(duplex=False)
    child = context.Process(target=_run_until, args=(work, point, childs_end), daemon=True)
    child.start()
    childs_end.close()
    with here:
        reached = here.recv()
    child.kill()
    child.join()
    return reached


def _open(path, report):
    database.COPIED_PAGES = 4
    Store(path, lambda path: database.connect(path, report))


def kill_while_opening(path, point):
    return _kill_at(point, functools.partial(_open, path))


def _restore(path, data, report):
    backups.GAMES_A_SAVE = 2
    tempfile.tempdir = str(path.parent)  # a kill leaves its files
    hall = Hall(Store(path))
    restore(hall, hall.find(hall.store.rosters()[0][0].code), data)


def kill_while_restoring(path, data, point):
    return _kill_at(point, functools.partial(_restore, path, data))
