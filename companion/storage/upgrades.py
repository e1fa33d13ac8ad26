"""How a game's stored JSON changes on its way from formats 1 and 2. Every migration and restore comes here.

A game whose `Pack` has no `upgrade` is not unpacked.
"""

import functools
import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress

from companion.packs.pack import PACKS, Json, Upgrade
from companion.storage import packing

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, zlib.error)


def _upgrade_of(game: str) -> Upgrade | None:
    return PACKS[game].upgrade if game in PACKS else None


def _upgraded(upgrade: Callable[[Json], Json], text: str) -> str:
    """What can't be read is carried over as it is."""
    with suppress(*UNREADABLE):
        return json.dumps(upgrade(json.loads(text)), ensure_ascii=False, separators=(",", ":"))
    return text


def upgrade_boxes(db: sqlite3.Connection) -> None:
    for game, digest in db.execute("SELECT DISTINCT game, box FROM rounds").fetchall():
        if upgrade := _upgrade_of(game):
            with suppress(*UNREADABLE):
                new = packing.put_box(db, _upgraded(upgrade.box, packing.box(db, digest)).encode())
                db.execute("UPDATE rounds SET box = ? WHERE (box, game) = (?, ?)", (new, digest, game))
    packing.drop_unused_boxes(db)


def upgrade_states(db: sqlite3.Connection, round_id: int, game: str) -> None:
    if (upgrade := _upgrade_of(game)) is None:
        return
    upgraded = functools.partial(_upgraded, upgrade.state)
    for row, state in db.execute("SELECT rowid, state FROM steps WHERE round = ?", (round_id,)).fetchall():
        with suppress(*UNREADABLE):
            db.execute("UPDATE steps SET state = ? WHERE rowid = ?", (upgraded(state), row))
    query = "SELECT rowid, steps FROM packed_steps WHERE round = ?"
    for row, data in db.execute(query, (round_id,)).fetchall():
        with suppress(*UNREADABLE):
            run = [(number, upgraded(state), *rest) for number, state, *rest in packing.unpacked(data)]
            db.execute("UPDATE packed_steps SET steps = ? WHERE rowid = ?", (packing.packed(run), row))


def _each_draft(upgrade: Upgrade, drafts: Json) -> Json:
    return {key: upgrade.draft(each) for key, each in drafts.items()}


def upgrade_drafts(db: sqlite3.Connection) -> None:
    query = "SELECT drafts.rowid, draft, json_extract(room, '$.game') FROM drafts JOIN rooms USING (code)"
    for row, text, game in db.execute(f"{query} WHERE json_valid(room)").fetchall():
        if upgrade := _upgrade_of(game):
            new = _upgraded(functools.partial(_each_draft, upgrade), text)
            db.execute("UPDATE drafts SET draft = ? WHERE rowid = ?", (new, row))
