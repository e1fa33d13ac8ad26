"""The queries about notebooks. Each of a seat's players has their own.

One that can't be read stays in its row, and its owner starts another beside it.
"""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from companion.packs.pack import PACKS
from companion.storage.clubs import NAMES
from companion.storage.damage import Damage, StoredRecord, Unreadable
from rules.core.model import SeatId
from rules.core.notebook import NotebookRules


class StoredNotebook(NamedTuple):
    seat: SeatId
    player: int  # its writer's `Seat.player`
    data: Any  # the game's own
    passes_on: bool = False  # to a substitute
    shown: bool = False  # in the recap
    writer: str | None = None  # their name; None where only the game's own list of names has it
    row: int | None = None  # None until it is saved


def rules_of(game: str) -> NotebookRules | None:
    return getattr(PACKS[game].rules, "notebook", None)


def of_round(
    db: sqlite3.Connection, damage: Damage, round_id: int, seat: SeatId | None = None
) -> list[StoredNotebook]:
    """Those that can be read, oldest first: one seat's, or everyone's. A fault here never stops a game."""
    with suppress(Unreadable):
        with damage.reading(StoredRecord("game", "", round_id)):
            played = db.execute("SELECT code, game, names FROM rounds WHERE id = ?", (round_id,)).fetchone()
        return _read(db, damage, round_id, seat, *played) if played else []
    return []


def _read(
    db: sqlite3.Connection,
    damage: Damage,
    round_id: int,
    only: SeatId | None,
    code: str,
    game: str,
    names: str,
) -> list[StoredNotebook]:
    query = (
        "SELECT rowid, seat, player, CAST(data AS BLOB), passes_on, shown, writer FROM notebooks"
        " WHERE round = ? AND seat = coalesce(?, seat) ORDER BY rowid"
    )
    record, found = StoredRecord("notebook", code, round_id), []
    with damage.reading(record):
        rows = db.execute(query, (round_id, only)).fetchall()
    for row, seat, player, data, passes_on, shown, writer in rows:
        with suppress(Unreadable), damage.reading(record):
            rules, seats = rules_of(game), NAMES.validate_json(names)
            if rules is None or seat not in seats or not isinstance(writer, str | None):
                raise LookupError("a notebook of nobody in this game")
            notebook = rules.read(bytes(data).decode(), seats)
            found.append(StoredNotebook(seat, int(player), notebook, passes_on == 1, shown == 1, writer, row))
    return found


def put(db: sqlite3.Connection, round_id: int, notebook: StoredNotebook) -> None:
    db.execute(
        "INSERT OR REPLACE INTO notebooks (rowid, round, seat, player, data, passes_on, shown, writer)"
        " VALUES (:row, :round, :seat, :player, :data, :passes_on, :shown, :writer)",
        notebook._asdict() | {"round": round_id, "data": notebook.data.model_dump_json()},
    )


def rename_writer(db: sqlite3.Connection, round_id: int, old: str, new: str) -> None:
    db.execute("UPDATE notebooks SET writer = ? WHERE round = ? AND writer = ?", (new, round_id, old))


def delete_unreadable(db: sqlite3.Connection, damage: Damage, round_id: int) -> None:
    sound = [each.row for each in of_round(db, damage, round_id)]
    query = "DELETE FROM notebooks WHERE round = ? AND rowid NOT IN (SELECT value FROM json_each(?))"
    db.execute(query, (round_id, str(sound)))
