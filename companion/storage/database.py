"""The database file: its format, making one, and opening or migrating one that is known to be ours."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.storage import migration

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
CREATE TABLE unreadable_houses (club TEXT NOT NULL, house TEXT NOT NULL);
CREATE TABLE drafts (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, device TEXT NOT NULL, draft TEXT NOT NULL,
    PRIMARY KEY (code, device)
);
CREATE TABLE notebooks (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, seat TEXT NOT NULL, player INTEGER NOT NULL,
    data TEXT NOT NULL, passes_on INTEGER NOT NULL, shown INTEGER NOT NULL, PRIMARY KEY (round, seat)
);
CREATE TABLE past_hosts (device TEXT PRIMARY KEY, club TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""
TABLES_OF_EVERY_FORMAT = {"rooms", "rounds", "steps", "log", "houses", "past_hosts"}
# A commit is on the disk before it returns, which on macOS takes `fullfsync`. What is deleted is overwritten.
SETTINGS = ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON")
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
    with ExitStack() as on_failure:
        try:
            if not path.exists():
                _create(path)
            version = _checked_format(path)
            db = on_failure.enter_context(closing(_open(path)))
            db.execute("PRAGMA journal_mode = WAL")
            if version < FORMAT:
                _migrate(db, saved_copy(path))
            empty_write_ahead_log(db)  # a kill may have come between a deletion and this
        except (sqlite3.DatabaseError, ValueError) as error:
            # The error's own text could quote a row, and so a secret.
            raise StoreError(OPEN_FAULTS.get(fault_of(error), "it is damaged")) from None
        on_failure.pop_all()
    return db


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
    # A bad byte then fails its own row when that is parsed, and not the whole query.
    db.text_factory = lambda data: data.decode(errors="surrogateescape")
    for setting in SETTINGS:
        db.execute(f"PRAGMA {setting}")
    return db


def empty_write_ahead_log(db: sqlite3.Connection) -> bool:
    """It holds old copies of deleted rows. False if another program is reading it."""
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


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
    with closing(_open(new)) as db:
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


def delete_from_copy(copy: Path, rounds: Sequence[tuple[int, float]]) -> None:
    """Each game is named by its id and its start, since the copy may be of an earlier file in this folder."""
    if not copy.exists():
        return
    with closing(_open(copy)) as db, db:
        for round_id, started in rounds:
            if db.execute("DELETE FROM rounds WHERE (id, started) = (?, ?)", (round_id, started)).rowcount:
                db.execute(
                    "UPDATE rooms SET room = json_set(room, '$.round', NULL)"
                    " WHERE CASE WHEN json_valid(room) THEN json_extract(room, '$.round') END = ?",
                    (round_id,),
                )


def uri(path: PurePath, mode: str) -> str:
    """With its separators quoted too, a network share's path isn't read as a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


def _checked_format(path: Path) -> int:
    """Changes nothing. A row that can't be read is left for `Store` to set aside."""
    # Closing a connection that may write folds a write-ahead log into the file. But where there is no such
    # log, Apple's SQLite refuses a read-only one.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    with closing(sqlite3.connect(uri(path, mode), uri=True)) as db:
        (owner,), (version,), (pages,) = (
            db.execute(f"PRAGMA {name}").fetchone()
            for name in ("application_id", "user_version", "page_count")
        )
        if pages and owner != APPLICATION_ID:
            raise StoreError("it belongs to another program")
        if version > FORMAT:
            raise StoreError(f"it was written by a newer version (format {version}; this one reads {FORMAT})")
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if TABLES_OF_EVERY_FORMAT - tables or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError("it is damaged")
    return int(version)
