"""The database file: its format, making one, and opening one only once it is known to be sound."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.games.registry import PACKS
from companion.house.model import House
from companion.tables import migration
from companion.tables.room import Room
from rules.core.game import Result

FORMAT = 2
APPLICATION_ID = 0x43544331
BUSY_SECONDS = 0.2  # every table waits while another program holds the file
SCHEMA = f"""
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, room TEXT NOT NULL, touched REAL NOT NULL, idle REAL NOT NULL DEFAULT 0
);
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
CREATE TABLE replaced_houses (club TEXT PRIMARY KEY, house TEXT NOT NULL);
CREATE TABLE drafts (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, device TEXT NOT NULL, draft TEXT NOT NULL,
    PRIMARY KEY (code, device)
);
CREATE TABLE past_hosts (device TEXT PRIMARY KEY, club TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""
# Each finds a row that SQLite's own check lets through.
BROKEN_ROWS = (
    "SELECT 1 FROM rounds WHERE NOT json_valid(box) OR NOT json_valid(names)",
    "SELECT 1 FROM rounds WHERE position + 1"
    " != (SELECT count(*) FROM steps WHERE round = id AND number <= position)",
    "SELECT 1 FROM steps WHERE NOT json_valid(state) OR NOT json_valid(coalesce(label, 'null'))",
    "SELECT 1 FROM log WHERE NOT json_valid(line)",
)
READ_ONLY = "it or its folder is read-only, or can't be read"
OPEN_FAULTS = {
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class StoreError(Exception):
    """The database can't be used, and has been left as it was."""


def fault_of(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def connect(path: Path) -> sqlite3.Connection:
    try:
        if not path.exists():
            _create(path)
        # Read-only, since merely closing a connection that may write folds the write-ahead log into the file.
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            _require_ours(db)
            _require_sound(db)
        db = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
        # A commit is on the disk before it returns, and deleted games are overwritten.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        if db.execute("PRAGMA user_version").fetchone() == (1,):
            _migrate(db, saved_copy(path))
    except (sqlite3.DatabaseError, ValueError, LookupError, TypeError) as error:
        # The error's own text could quote a row, and so a secret.
        raise StoreError(OPEN_FAULTS.get(fault_of(error), "it is damaged")) from None
    return db


def saved_copy(path: Path) -> Path:
    """Where the file is kept as it was before its migration."""
    return path.with_stem(f"{path.stem}.format-1")


@contextmanager
def _making(path: Path) -> Iterator[sqlite3.Connection]:
    """Whole or not at all, so that a file with this name is never half made."""
    new = path.with_name(f"{path.name}.new")
    for leftover in (
        new,
        *(Path(f"{each}-{part}") for each in (path, new) for part in ("wal", "shm", "journal")),
    ):
        leftover.unlink(missing_ok=True)
    with closing(sqlite3.connect(new)) as db:
        yield db
    new.replace(path)


def _create(path: Path) -> None:
    with _making(path) as db:
        db.executescript(f"BEGIN; {SCHEMA} COMMIT; PRAGMA journal_mode = WAL;")


def _migrate(db: sqlite3.Connection, copy: Path) -> None:
    with _making(copy) as target:
        db.backup(target)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in migration.STEPS:
            step(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _require_ours(db: sqlite3.Connection) -> None:
    (owner,), (version,), (pages,) = (
        db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version", "page_count")
    )
    if not pages:
        raise StoreError("it is damaged")
    if owner != APPLICATION_ID:
        raise StoreError("it belongs to another program")
    if version > FORMAT:
        raise StoreError(f"it was written by a newer version (format {version}; this one reads {FORMAT})")


def _require_sound(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise ValueError("a broken page")
    if any(db.execute(query).fetchone() for query in BROKEN_ROWS):
        raise ValueError("a broken row")
    for (house,) in db.execute("SELECT house FROM houses").fetchall():
        House.model_validate_json(house)
    for (result,) in db.execute("SELECT result FROM rounds WHERE result IS NOT NULL").fetchall():
        Result.model_validate_json(result)
    for (text,) in db.execute("SELECT room FROM rooms").fetchall():
        room = Room.model_validate_json(text)
        rules = PACKS[room.game].rules
        rules.options_type.model_validate(room.options.get(room.game, {}))
        if room.round:
            query = (
                "SELECT box, state FROM rounds JOIN steps ON (round, number) = (id, position) WHERE id = ?"
            )
            box, state = db.execute(query, (room.round,)).fetchone()
            rules.state_type.model_validate({**json.loads(state), "box": json.loads(box)})
