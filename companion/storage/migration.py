"""From format 1 to the present one. `database.connect` runs it in one transaction, after saving a copy."""

import json
import sqlite3
from contextlib import suppress

from companion.packs.pack import PACKS

NEW_IN_FORMAT_2 = (
    "ALTER TABLE rooms ADD COLUMN idle REAL NOT NULL DEFAULT 0",
    "CREATE TABLE drafts (code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,"
    " device TEXT NOT NULL, draft TEXT NOT NULL, PRIMARY KEY (code, device))",
    "CREATE TABLE notebooks (round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,"
    " seat TEXT NOT NULL, player INTEGER NOT NULL, data TEXT NOT NULL, passes_on INTEGER NOT NULL,"
    " shown INTEGER NOT NULL, PRIMARY KEY (round, seat))",
    "CREATE TABLE replaced_houses (club TEXT PRIMARY KEY, house TEXT NOT NULL)",
    "CREATE TABLE unreadable_houses (club TEXT NOT NULL, house TEXT NOT NULL)",
)


def _extend_schema(db: sqlite3.Connection) -> None:
    for statement in NEW_IN_FORMAT_2:
        db.execute(statement)


def _recompute_results(db: sqlite3.Connection) -> None:
    """A result now says more. A game that can't be read keeps the one that it has."""
    query = "SELECT game, box, state FROM rounds JOIN steps ON (round, number) = (id, position) WHERE id = ?"
    for (round_id,) in db.execute("SELECT id FROM rounds WHERE result IS NOT NULL").fetchall():
        with suppress(ValueError, LookupError, TypeError):
            game, box, state = db.execute(query, (round_id,)).fetchone()
            rules = PACKS[game].rules
            final = rules.state_type.model_validate({**json.loads(state), "box": json.loads(box)})
            if result := rules.result(final):
                db.execute("UPDATE rounds SET result = ? WHERE id = ?", (result.model_dump_json(), round_id))


# In order. A step never commits, and leaves a row that it can't read as it is.
STEPS = (_extend_schema, _recompute_results)
