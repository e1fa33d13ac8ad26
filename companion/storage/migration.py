"""From formats 1 and 2 to the present one. `database.connect` builds it in memory, and swaps it in."""

import functools
import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.packs.pack import PACKS
from companion.storage import packing, upgrades
from companion.storage.schema import SCHEMA

# Format 2's tables, which keep their columns.
FROM_FORMAT_2 = (
    *("rooms", "boxes", "rounds", "steps", "packed_steps", "log", "houses", "replaced_houses"),
    *("unreadable_houses", "drafts", "notebooks", "past_hosts", "habits", "merged_names"),
)
RENAMED = {"habits": "last_setups"}
FROM_FORMAT_1 = """
INSERT INTO main.rooms (rowid, code, room, touched) SELECT rowid, code, room, touched FROM old.rooms;
INSERT INTO main.houses SELECT * FROM old.houses;
INSERT INTO main.past_hosts SELECT * FROM old.past_hosts;
INSERT INTO main.log SELECT * FROM old.log WHERE round IS NULL;
"""
# A game ended at its last line, if its table still has a log.
ROUND = """
INSERT INTO main.rounds (id, code, club, game, box, started, position, names, result, ended)
SELECT id, code, club, game, :box, started, position, names, result,
    CASE WHEN result NOTNULL THEN coalesce((
        SELECT json_extract(line, '$.at') FROM old.log WHERE round = :id AND json_valid(line)
            AND json_extract(line, '$.notes[0].code') NOTNULL ORDER BY id DESC
    ), started) END
FROM old.rounds WHERE id = :id
"""
LAST_SETUPS = """
INSERT INTO main.last_setups SELECT club, game, (
    SELECT json_extract(room, '$.options.' || json_quote(game)) FROM main.rooms
    WHERE rooms.code = latest.code AND json_valid(room) AND game NOT GLOB '*[^a-z0-9_]*'
), id FROM (SELECT club, game, code, max(id) AS id FROM main.rounds GROUP BY club, game) AS latest
"""


def build(db: sqlite3.Connection, old: Path, version: int, progress: Callable[[float], None]) -> None:
    """Fill an empty database. A row that can't be read is carried over as it is."""
    db.executescript(f"PRAGMA foreign_keys = OFF; {SCHEMA}")
    db.execute("ATTACH ? AS old", (str(old),))
    with db:
        db.execute("INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence")
        (_copy_format_1 if version == 1 else _copy_format_2)(db, lambda share: progress(share / 2))
        upgrades.upgrade_boxes(db)
        upgrades.upgrade_drafts(db)
        games = db.execute("SELECT id, game, box, result NOTNULL FROM main.rounds").fetchall()
        for done, (round_id, game, box, finished) in enumerate(games, 1):
            upgrades.upgrade_states(db, round_id, game, box, finished)
            if finished and version == 1:
                with suppress(*upgrades.UNREADABLE):
                    _recompute_result(db, round_id, game, packing.box(db, box))
            progress((1 + done / len(games)) / 2)
    db.execute("DETACH old")


def _copy_format_2(db: sqlite3.Connection, progress: Callable[[float], None]) -> None:
    for done, table in enumerate(FROM_FORMAT_2, 1):
        columns = ", ".join(name for _, name, *_ in db.execute(f"PRAGMA old.table_info({table})"))
        target = RENAMED.get(table, table)
        db.execute(f"INSERT INTO main.{target} ({columns}) SELECT * FROM old.{table} ORDER BY rowid")
        progress(done / len(FROM_FORMAT_2))


def _copy_format_1(db: sqlite3.Connection, progress: Callable[[float], None]) -> None:
    db.executescript(FROM_FORMAT_1)
    stored_box = functools.lru_cache(8)(functools.partial(packing.put_box, db))
    ids = db.execute("SELECT id FROM old.rounds ORDER BY id").fetchall()
    for done, (round_id,) in enumerate(ids, 1):
        query = "SELECT CAST(box AS BLOB), result NOTNULL FROM old.rounds WHERE id = ?"
        box, finished = db.execute(query, (round_id,)).fetchone()
        db.execute(ROUND, {"id": round_id, "box": stored_box(box)})
        db.execute("INSERT INTO main.steps SELECT * FROM old.steps WHERE round = ?", (round_id,))
        db.execute("INSERT INTO main.log SELECT * FROM old.log WHERE round = ?", (round_id,))
        packing.pack(db, round_id, finished=finished)
        progress(done / len(ids))
    db.execute(LAST_SETUPS)


@functools.lru_cache(2)
def _parsed_box(game: str, box: str) -> Any:
    return PACKS[game].rules.box_type.model_validate_json(box)


def _recompute_result(db: sqlite3.Connection, round_id: int, game: str, box: str) -> None:
    """Format 1's results didn't say which sides won, or who played which character."""
    (position,) = db.execute("SELECT position FROM rounds WHERE id = ?", (round_id,)).fetchone()
    [(_, state, *_)] = packing.steps(db, round_id, position, position)
    rules = PACKS[game].rules
    final = rules.state_type.model_validate({**json.loads(state), "box": _parsed_box(game, box)})
    if result := rules.result(final):
        db.execute("UPDATE rounds SET result = ? WHERE id = ?", (result.model_dump_json(), round_id))
