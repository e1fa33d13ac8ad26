"""SQLite. Every change is one transaction, committed before any screen shows it."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from companion.house.model import House
from companion.tables.room import Room
from rules.core.game import Result
from rules.core.model import Note, Refusal, SeatId

FORMAT = 1
APPLICATION_ID = 0x43544331
SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL, touched REAL NOT NULL);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL, club TEXT NOT NULL, game TEXT NOT NULL,
    box TEXT NOT NULL, started REAL NOT NULL, position INTEGER NOT NULL, names TEXT NOT NULL, result TEXT
);
CREATE INDEX rounds_by_club ON rounds (club);
CREATE TABLE steps (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, number INTEGER NOT NULL,
    state TEXT NOT NULL, label TEXT, tells INTEGER NOT NULL, final INTEGER NOT NULL,
    PRIMARY KEY (round, number)
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round INTEGER REFERENCES rounds ON DELETE CASCADE, line TEXT NOT NULL
);
CREATE INDEX log_by_table ON log (code, id);
CREATE INDEX log_by_round ON log (round);
CREATE TABLE houses (club TEXT PRIMARY KEY, house TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
SAVE_FAULTS = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_read_only",
    sqlite3.SQLITE_CANTOPEN: "disk_read_only",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
}


class StoreError(Exception):
    """The database can't be used, and has been left as it was."""


class Line(NamedTuple):
    """One entry in the shared log, with people named as they were then."""

    at: float
    by: str | None  # None is a screen with no seat
    notes: tuple[Note, ...]
    names: dict[SeatId, str]
    kind: str = "step"  # or "undo", "redo", or "loud" for one that every screen announces


class StepRow(NamedTuple):
    state: str
    label: Note | None
    tells: bool
    final: bool


class PastGame(NamedTuple):
    id: int
    code: str
    game: str
    started: float
    names: dict[SeatId, str]  # its players
    result: Result


LINE = TypeAdapter(Line)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, check_same_thread=False)
    try:
        (owner,), (version,) = (
            db.execute(f"PRAGMA {p}").fetchone() for p in ("application_id", "user_version")
        )
        is_new = db.execute("SELECT count(*) FROM sqlite_schema").fetchone() == (0,) and not version
        if version > FORMAT:
            raise StoreError(f"it was written by a newer version (format {version}; this one reads {FORMAT})")
        if not is_new and owner != APPLICATION_ID:
            raise StoreError("it belongs to another program")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError("it is damaged")
        # Deleted games are overwritten, and a commit outlives a power cut.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        if is_new:
            db.executescript(SCHEMA)
    except Exception:
        db.close()
        raise
    return db


class Store:
    def __init__(self, path: Path) -> None:
        try:
            self.db = _connect(path)
        except sqlite3.OperationalError as error:
            raise StoreError(f"SQLite says: {error}") from error
        except sqlite3.DatabaseError as error:
            raise StoreError(f"it is damaged ({error})") from error

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """All of the writes inside, or none and a refusal that says why."""
        try:
            with self.db:
                yield
        except sqlite3.DatabaseError as error:
            raise Refusal(SAVE_FAULTS.get(error.sqlite_errorcode & 0xFF, "save_failed")) from error

    def _value(self, query: str, *args: object) -> Any:
        row = self.db.execute(query, args).fetchone()
        return row[0] if row else None

    # Rooms

    def room(self, code: str) -> Room | None:
        text = self._value("SELECT room FROM rooms WHERE code = ?", code)
        return Room.model_validate_json(text) if text else None

    def rooms(self) -> list[tuple[Room, float]]:
        """Each with when it last changed, newest first."""
        rows = self.db.execute("SELECT room, touched FROM rooms ORDER BY touched DESC")
        return [(Room.model_validate_json(text), touched) for text, touched in rows]

    def put_room(self, room: Room) -> None:
        self.db.execute(
            "INSERT INTO rooms VALUES (:code, :room, :now)"
            " ON CONFLICT (code) DO UPDATE SET room = :room, touched = :now",
            {"code": room.code, "room": room.model_dump_json(), "now": time.time()},
        )

    def touch(self, code: str) -> None:
        self.db.execute("UPDATE rooms SET touched = ? WHERE code = ?", (time.time(), code))

    def delete_room(self, code: str) -> None:
        """Its finished games stay with the club."""
        self.db.execute("DELETE FROM rounds WHERE code = ? AND result IS NULL", (code,))
        self.db.execute("DELETE FROM rooms WHERE code = ?", (code,))

    def is_code_used(self, code: str) -> bool:
        return bool(self.room(code) or self._value("SELECT 1 FROM rounds WHERE code = ?", code))

    # Rounds

    def add_round(self, room: Room, box: str) -> int:
        query = "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, 0, '{}', NULL)"
        return self.db.execute(query, (room.code, room.club, room.game, box, time.time())).lastrowid or 0

    def round(self, round_id: int) -> tuple[str, str, int, tuple[SeatId, ...]]:
        """Its game, box, position and players."""
        row = self.db.execute(
            "SELECT game, box, position, names FROM rounds WHERE id = ?", (round_id,)
        ).fetchone()
        if row is None:
            raise Refusal("no_such_game")
        return row[0], row[1], row[2], tuple(json.loads(row[3]))

    def is_unfinished(self, round_id: int | None) -> bool:
        return bool(self._value("SELECT result IS NULL FROM rounds WHERE id = ?", round_id))

    def set_position(
        self, round_id: int, position: int, names: dict[SeatId, str], result: Result | None
    ) -> None:
        query = "UPDATE rounds SET position = ?, names = ?, result = ? WHERE id = ?"
        self.db.execute(query, (position, json.dumps(names), result and result.model_dump_json(), round_id))

    def delete_round(self, round_id: int) -> None:
        self.db.execute("DELETE FROM rounds WHERE id = ?", (round_id,))

    def past_games(self, club: str) -> list[PastGame]:
        """Finished ones only, newest first."""
        rows = self.db.execute(
            "SELECT id, code, game, started, names, result FROM rounds"
            " WHERE club = ? AND result IS NOT NULL ORDER BY id DESC",
            (club,),
        )
        return [
            PastGame(round_id, code, game, started, json.loads(names), Result.model_validate_json(result))
            for round_id, code, game, started, names, result in rows
        ]

    # Steps

    def put_step(self, round_id: int, number: int, step: StepRow) -> None:
        """Whatever could have been redone from here is gone."""
        self.db.execute("DELETE FROM steps WHERE round = ? AND number >= ?", (round_id, number))
        label = step.label and step.label.model_dump_json()
        self.db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (round_id, number, step.state, label, step.tells, step.final),
        )

    def step(self, round_id: int, number: int) -> StepRow | None:
        query = "SELECT state, label, tells, final FROM steps WHERE round = ? AND number = ?"
        if (row := self.db.execute(query, (round_id, number)).fetchone()) is None:
            return None
        return StepRow(row[0], row[1] and Note.model_validate_json(row[1]), bool(row[2]), bool(row[3]))

    def states(self, round_id: int, last: int) -> list[str]:
        query = "SELECT state FROM steps WHERE round = ? AND number <= ? ORDER BY number"
        return [state for (state,) in self.db.execute(query, (round_id, last))]

    # The log

    def add_line(self, room: Room, line: Line) -> None:
        query = "INSERT INTO log (code, round, line) VALUES (?, ?, ?)"
        self.db.execute(query, (room.code, room.round, LINE.dump_json(line).decode()))

    def drop_last_line(self, code: str) -> None:
        self.db.execute("DELETE FROM log WHERE id = (SELECT max(id) FROM log WHERE code = ?)", (code,))

    def lines(self, code: str, limit: int, skip: int = 0) -> tuple[Line, ...]:
        """Newest first."""
        query = "SELECT line FROM log WHERE code = ? ORDER BY id DESC LIMIT ? OFFSET ?"
        return tuple(LINE.validate_json(line) for (line,) in self.db.execute(query, (code, limit, skip)))

    # House rules

    def house(self, club: str) -> House:
        text = self._value("SELECT house FROM houses WHERE club = ?", club)
        return House.model_validate_json(text) if text else House()

    def put_house(self, club: str, house: House) -> None:
        self.db.execute("INSERT OR REPLACE INTO houses VALUES (?, ?)", (club, house.model_dump_json()))
