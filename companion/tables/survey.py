"""Looking for damage before anyone meets it. Reading a record is what names it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.house.model import House
from companion.storage import notebooks
from companion.storage.damage import StoredRecord, Unreadable
from companion.storage.store import Store
from companion.tables.history import History
from companion.tables.table import RECENT_LINES
from rules.core.model import Refusal

NEWEST = 12


def _column(store: Store, query: str, *args: object) -> list[Any]:
    return [value for (value,) in store.db.execute(query, args)]


def _houses(store: Store, limit: int) -> None:
    for club in _column(store, "SELECT club FROM houses ORDER BY rowid DESC LIMIT ?", limit):
        store.house(club)
    for club, text in store.db.execute("SELECT club, house FROM unreadable_houses").fetchall():
        with suppress(Unreadable), store.damage.reading(StoredRecord("house", club)):
            House.from_stored(text)


def glance(store: Store) -> None:
    """At the start, so only at what was last in use, however much is stored."""
    for code in _column(store, "SELECT code FROM rooms ORDER BY touched DESC LIMIT ?", NEWEST):
        with suppress(Unreadable):
            store.roster(code)
        store.lines(code, RECENT_LINES)
    _houses(store, NEWEST)
    for round_id in _column(
        store, "SELECT id FROM rounds WHERE result IS NULL ORDER BY id DESC LIMIT ?", NEWEST
    ):
        with suppress(Refusal):
            History.load(store, round_id)
        notebooks.of_round(store.db, store.damage, round_id)


def survey(store: Store, progress: Callable[[float], None] = lambda share: None) -> None:
    """Reads every record. A server may be playing on the same file."""
    store.rosters()
    _houses(store, sys.maxsize)
    games = store.db.execute("SELECT id, club FROM rounds").fetchall()
    for done, (round_id, club) in enumerate(games, 1):
        with suppress(Refusal), store.db:
            store.db.execute("BEGIN")  # so that a step taken meanwhile isn't seen in part
            list(store.clubs.games_among(club, [round_id]))
            store.lines_of_round(store.record_of(round_id).owner, round_id)
            notebooks.of_round(store.db, store.damage, round_id)
            History.load(store, round_id).states()
        progress(done / len(games))
    for code in _column(store, "SELECT DISTINCT code FROM log WHERE round IS NULL"):
        store.lines_of_round(code, None)
