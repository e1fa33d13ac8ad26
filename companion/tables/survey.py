"""A look through the whole database, to name damage before anyone meets it. Nothing else depends on it."""

import sys
from contextlib import suppress
from typing import Any

from companion.house.model import House
from companion.storage.damage import Record, Unreadable
from companion.storage.store import Store
from companion.tables.history import History
from rules.core.model import Refusal

SUSPECT_GAMES = """
SELECT id FROM rounds WHERE NOT json_valid(box)
    OR position + 1 != (SELECT count(*) FROM steps WHERE round = id AND number <= position)
UNION SELECT round FROM steps WHERE NOT json_valid(state) OR NOT json_valid(coalesce(label, 'null'))
"""


def survey(store: Store) -> None:
    """Reading a record is what names it, so SQLite picks the suspects and each of them is read."""

    def column(query: str) -> list[Any]:
        return [value for (value,) in store.db.execute(query)]

    store.rosters()
    for club in column("SELECT club FROM houses UNION SELECT club FROM rounds"):
        store.house(club)
        store.past_games(club)
    for club, text in store.db.execute("SELECT club, house FROM unreadable_houses").fetchall():
        with suppress(Unreadable), store.damage.reading(Record("house", club)):
            House.from_stored(text)
    for round_id in column("SELECT id FROM rounds WHERE result IS NULL"):
        with suppress(Unreadable):
            History.load(store, round_id)
    for round_id in column(SUSPECT_GAMES):
        with suppress(Refusal):
            History.load(store, round_id).states()
    for code in column("SELECT DISTINCT code FROM log WHERE NOT json_valid(line)"):
        store.lines(code, sys.maxsize)
