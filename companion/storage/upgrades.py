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
from rules.core.model import Refusal

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, zlib.error, Refusal)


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


def _change_states(db: sqlite3.Connection, round_id: int, change: Callable[[Json], Json]) -> None:
    """In order, since packed steps are older than loose ones."""
    upgraded = functools.partial(_upgraded, change)
    query = "SELECT rowid, steps FROM packed_steps WHERE round = ? ORDER BY first"
    for row, data in db.execute(query, (round_id,)).fetchall():
        with suppress(*UNREADABLE):
            run = [(number, upgraded(state), *rest) for number, state, *rest in packing.unpacked(data)]
            db.execute("UPDATE packed_steps SET steps = ? WHERE rowid = ?", (packing.packed(run), row))
    query = "SELECT rowid, state FROM steps WHERE round = ? ORDER BY number"
    for row, state in db.execute(query, (round_id,)).fetchall():
        with suppress(*UNREADABLE):
            db.execute("UPDATE steps SET state = ? WHERE rowid = ?", (upgraded(state), row))


def upgrade_states(db: sqlite3.Connection, round_id: int, game: str, box: str, finished: bool) -> None:
    if (upgrade := _upgrade_of(game)) is None:
        return
    _change_states(db, round_id, upgrade.state)
    if upgrade.in_play and not finished:
        with suppress(*UNREADABLE):
            _change_states(db, round_id, upgrade.in_play(json.loads(packing.box(db, box))))


def _each_draft(upgrade: Upgrade, drafts: Json) -> Json:
    return {key: upgrade.draft(each) for key, each in drafts.items()}


def upgrade_drafts(db: sqlite3.Connection) -> None:
    query = "SELECT drafts.rowid, draft, json_extract(room, '$.game') FROM drafts JOIN rooms USING (code)"
    for row, text, game in db.execute(f"{query} WHERE json_valid(room)").fetchall():
        if upgrade := _upgrade_of(game):
            new = _upgraded(functools.partial(_each_draft, upgrade), text)
            db.execute("UPDATE drafts SET draft = ? WHERE rowid = ?", (new, row))
