"""How a game's stored JSON changes on its way from formats 1 and 2. Every migration and restore comes here.

A function takes what was stored, parsed, and gives it in today's shape. A game with no entry is not unpacked.
"""

import functools
import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.storage import packing

Json = dict[str, Any]
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, zlib.error)

# By game. A box is the card data that a game was dealt with, and a state is stored without it.
BOXES: dict[str, Callable[[Json], Json]] = {}
STATES: dict[str, Callable[[Json], Json]] = {}


def _upgraded(upgrade: Callable[[Json], Json], text: str) -> str:
    """What can't be read is carried over as it is."""
    with suppress(*UNREADABLE):
        return json.dumps(upgrade(json.loads(text)), ensure_ascii=False, separators=(",", ":"))
    return text


def upgrade_boxes(db: sqlite3.Connection) -> None:
    for game, digest in db.execute("SELECT DISTINCT game, box FROM rounds").fetchall():
        if game in BOXES:
            with suppress(*UNREADABLE):
                new = packing.put_box(db, _upgraded(BOXES[game], packing.box(db, digest)).encode())
                db.execute("UPDATE rounds SET box = ? WHERE (box, game) = (?, ?)", (new, digest, game))
    packing.drop_unused_boxes(db)


def upgrade_states(db: sqlite3.Connection, round_id: int, game: str) -> None:
    if game not in STATES:
        return
    upgraded = functools.partial(_upgraded, STATES[game])
    for row, state in db.execute("SELECT rowid, state FROM steps WHERE round = ?", (round_id,)).fetchall():
        with suppress(*UNREADABLE):
            db.execute("UPDATE steps SET state = ? WHERE rowid = ?", (upgraded(state), row))
    query = "SELECT rowid, steps FROM packed_steps WHERE round = ?"
    for row, data in db.execute(query, (round_id,)).fetchall():
        with suppress(*UNREADABLE):
            run = [(number, upgraded(state), *rest) for number, state, *rest in packing.unpacked(data)]
            db.execute("UPDATE packed_steps SET steps = ? WHERE rowid = ?", (packing.packed(run), row))
