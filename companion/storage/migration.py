"""From format 1 to the present one. `database.connect` builds the new one in memory, and swaps it in."""

import functools
import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.packs.pack import PACKS
from companion.storage import packing
from companion.storage.schema import SCHEMA

UNREADABLE = (ValueError, LookupError, TypeError)
AS_THEY_ARE = """
INSERT INTO main.rooms (rowid, code, room, touched) SELECT rowid, code, room, touched FROM old.rooms;
INSERT INTO main.houses SELECT * FROM old.houses;
INSERT INTO main.past_hosts SELECT * FROM old.past_hosts;
INSERT INTO main.log SELECT * FROM old.log WHERE round IS NULL;
INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence;
"""
# A game ended at its last line, if its table still has a log.
ROUND = """
INSERT INTO main.rounds SELECT id, code, club, game, :box, started, position, names, result,
    CASE WHEN result NOTNULL THEN coalesce((
        SELECT json_extract(line, '$.at') FROM old.log WHERE round = :id AND json_valid(line)
            AND json_extract(line, '$.notes[0].code') NOTNULL ORDER BY id DESC
    ), started) END
FROM old.rounds WHERE id = :id
"""
HABITS = """
INSERT INTO main.habits SELECT club, game, (
    SELECT json_extract(room, '$.options.' || json_quote(game)) FROM main.rooms
    WHERE rooms.code = latest.code AND json_valid(room) AND game NOT GLOB '*[^a-z0-9_]*'
), id FROM (SELECT club, game, code, max(id) AS id FROM main.rounds GROUP BY club, game) AS latest
"""


def build(db: sqlite3.Connection, old: Path, progress: Callable[[float], None]) -> None:
    """Fill an empty database. A row that can't be read is carried over as it is."""
    db.executescript(SCHEMA)
    db.execute("ATTACH ? AS old", (str(old),))
    db.executescript(AS_THEY_ARE)
    stored_box = functools.lru_cache(8)(functools.partial(packing.put_box, db))
    ids = db.execute("SELECT id FROM old.rounds ORDER BY id").fetchall()
    with db:
        for done, (round_id,) in enumerate(ids, 1):
            query = "SELECT CAST(box AS BLOB), result NOTNULL FROM old.rounds WHERE id = ?"
            box, finished = db.execute(query, (round_id,)).fetchone()
            db.execute(ROUND, {"id": round_id, "box": stored_box(box)})
            db.execute("INSERT INTO main.steps SELECT * FROM old.steps WHERE round = ?", (round_id,))
            db.execute("INSERT INTO main.log SELECT * FROM old.log WHERE round = ?", (round_id,))
            if finished:
                with suppress(*UNREADABLE):
                    _recompute_result(db, round_id, box)
            packing.pack(db, round_id, finished=finished)
            progress(done / len(ids))
        db.execute(HABITS)
    db.execute("DETACH old")


@functools.lru_cache(2)
def _parsed_box(game: str, box: bytes) -> Any:
    return PACKS[game].rules.box_type.model_validate_json(box)


def _recompute_result(db: sqlite3.Connection, round_id: int, box: bytes) -> None:
    """A result now says which sides won, and who played which character."""
    query = "SELECT game, state FROM rounds JOIN steps ON (round, number) = (id, position) WHERE id = ?"
    game, state = db.execute(query, (round_id,)).fetchone()
    rules = PACKS[game].rules
    final = rules.state_type.model_validate({**json.loads(state), "box": _parsed_box(game, box)})
    if result := rules.result(final):
        db.execute("UPDATE rounds SET result = ? WHERE id = ?", (result.model_dump_json(), round_id))
