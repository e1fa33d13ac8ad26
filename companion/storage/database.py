"""The database file: its format, making one, and opening or migrating one that is known to be ours."""

import filecmp
import glob
import itertools
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote

from companion.storage import migration
from companion.storage.schema import APPLICATION_ID, FORMAT, SCHEMA, TABLES_OF_EVERY_FORMAT
from companion.text import Text

BUSY_SECONDS = 0.2  # every table waits while another program holds the file
CHECKED_PAGES = 2000  # a larger file's pages are checked only on request, or the start would grow with it
COPIED_PAGES = 4096  # between two reports of progress
# A commit is on the disk before it returns, which on macOS takes `fullfsync`. What is deleted is overwritten.
SETTINGS = ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON")
OPEN_FAULTS = {
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "failing",
}

Stage = Literal["checking", "copying", "packing", "writing", "done"]
Progress = Callable[[Stage, float], None]  # of a migration: its stage, and how much of that is done


class StoreError(Exception):
    """The database can't be used, and has been left as it was."""

    def __init__(self, cause: str, **details: int) -> None:
        self.cause, self._details = cause, details
        super().__init__(self.why(Text("en")))

    def why(self, t: Text) -> str:
        return t(f"unusable.{self.cause}", **self._details)


def fault_of(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, ValueError) as error:
        # The error's own text could quote a row, and so a secret.
        raise StoreError(OPEN_FAULTS.get(fault_of(error), "damaged")) from None


def connect(path: Path, progress: Progress | None = None) -> sqlite3.Connection:
    progress = progress or (lambda stage, share: None)
    with ExitStack() as on_failure, explained():
        if not path.exists():
            _create(path)
        with closing(open_to_read(path)) as reader:
            version = _format_of(reader)
            if is_old := version < FORMAT:
                progress("checking", 0)
            if is_old or reader.execute("PRAGMA page_count").fetchone()[0] <= CHECKED_PAGES:
                _require_sound(reader, "quick_check")
        db = on_failure.enter_context(closing(_open(path)))
        db.execute("PRAGMA journal_mode = WAL")
        if is_old:
            _migrate(db, path, version, progress)
        empty_write_ahead_log(db)  # a kill may have come between a deletion and this
        on_failure.pop_all()
    return db


def checked_format(path: Path) -> int:
    """Checks every page and index. It never makes, changes or migrates the file, which may be in use."""
    with explained(), closing(open_to_read(path)) as db:
        version = _format_of(db)
        _require_sound(db, "integrity_check")
    return version


def connect_to_copy(path: Path) -> sqlite3.Connection:
    """A copy in memory, in today's format, of a file from anywhere."""
    with ExitStack() as on_failure, explained(), closing(open_to_read(path)) as db:
        # A view, a trigger or a virtual table would run a stranger's queries.
        if db.execute("SELECT 1 FROM sqlite_master WHERE NOT ifnull(rootpage, 0)").fetchone():
            raise StoreError("foreign")
        copy = on_failure.enter_context(closing(_open(":memory:")))
        if (version := _format_of(db)) < FORMAT:
            migration.build(copy, path, version, lambda share: None)
        else:
            db.backup(copy)
        with closing(_open(":memory:")) as new:
            new.executescript(SCHEMA)
            tables = new.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            if any(columns(copy, table) != columns(new, table) for (table,) in tables):
                raise StoreError("damaged")
        on_failure.pop_all()
    return copy


def _text(data: bytes) -> str:
    """A bad byte then fails its own row when that is parsed, and not the whole query."""
    return data.decode(errors="surrogateescape")


def _open(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
    db.text_factory = _text
    for setting in SETTINGS:
        db.execute(f"PRAGMA {setting}")
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    # Closing a connection that may write folds a write-ahead log into the file. But where there is no such
    # log, Apple's SQLite refuses a read-only one.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    db = sqlite3.connect(uri(path, mode), uri=True)
    db.text_factory = _text
    db.execute("PRAGMA query_only = ON")
    return db


def empty_write_ahead_log(db: sqlite3.Connection) -> bool:
    """Then the file is whole by itself, and no old copy of a deleted row is left beside it.

    False, with no wait, while another connection is reading the log.
    """
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
    return not busy


def copy_whole(path: Path, copy: Path) -> None:
    """As it is at one moment, in its own format. The file may be in use."""
    with explained(), closing(open_to_read(path)) as source, closing(_open(copy)) as target:
        source.execute("BEGIN")  # or each write to it would start the copying again
        _format_of(source)
        _copy(source, target, "copying", lambda stage, share: None)
        target.execute("PRAGMA journal_mode = DELETE")  # so that reading it leaves no file beside it
        _require_sound(target, "quick_check")


def columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]


def saved_copies(path: Path) -> list[Path]:
    """The file as it was before each migration, oldest first."""
    pattern = f"{glob.escape(path.stem)}.format-*{path.suffix}"
    return sorted(path.parent.glob(pattern), key=os.path.getmtime)


@contextmanager
def _scratch(path: Path) -> Iterator[Path]:
    """A file is made under another name, so that one with its own name is never half made."""
    new = path.with_name(f"{path.name}.new")
    _remove_logs(new)
    new.unlink(missing_ok=True)
    try:
        yield new
    finally:
        new.unlink(missing_ok=True)  # half a copy would keep a full disk full


def _remove_logs(path: Path) -> None:
    for part in ("wal", "shm", "journal"):
        Path(f"{path}-{part}").unlink(missing_ok=True)


def _create(path: Path) -> None:
    with _scratch(path) as new:
        with closing(_open(new)) as db:
            db.executescript(f"{SCHEMA} PRAGMA journal_mode = WAL;")
        _remove_logs(path)
        new.replace(path)


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, stage: Stage, progress: Progress) -> None:
    """In one transaction of the target's."""

    def report(status: int, left: int, pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would try again for ever
            raise StoreError("busy")
        progress(stage, 1 - left / pages)

    source.backup(target, pages=COPIED_PAGES, progress=report)


def _save_copy(db: sqlite3.Connection, path: Path, version: int, progress: Progress) -> Path:
    """Under the first free name, unless a migration that was cut short has left the very same copy."""
    with _scratch(path) as new:
        with closing(_open(new)) as target:
            _copy(db, target, "copying", progress)
        copy, numbers = path.with_stem(f"{path.stem}.format-{version}"), itertools.count(2)
        while copy.exists() and not filecmp.cmp(copy, new, shallow=False):
            copy = path.with_stem(f"{path.stem}.format-{version}-{next(numbers)}")
        _remove_logs(copy)
        return new.replace(copy)


def _migrate(db: sqlite3.Connection, path: Path, version: int, progress: Progress) -> None:
    """Only the last step writes to the file, so a kill leaves one format or the other."""
    copy = _save_copy(db, path, version, progress)
    with closing(sqlite3.connect(":memory:")) as new:
        new.text_factory = _text
        new.execute("PRAGMA secure_delete = ON")
        new.execute(f"PRAGMA page_size = {db.execute('PRAGMA page_size').fetchone()[0]}")
        migration.build(new, copy, version, lambda share: progress("packing", share))
        _copy(new, db, "writing", progress)
    progress("done", 1)


def delete_from_copy(copy: Path, rounds: Sequence[tuple[int, float]]) -> None:
    """Each game is named by its id and its start, since the copy may be of an earlier file in this folder."""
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


def _format_of(db: sqlite3.Connection) -> int:
    (owner,), (version,), (pages,) = (
        db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version", "page_count")
    )
    if pages and owner != APPLICATION_ID:
        raise StoreError("foreign")
    if version > FORMAT:
        raise StoreError("newer", found=version, known=FORMAT)
    if version < 1 or TABLES_OF_EVERY_FORMAT - {
        name for (name,) in db.execute("SELECT name FROM sqlite_master")
    }:
        raise StoreError("damaged")
    return int(version)


def _require_sound(db: sqlite3.Connection, check: str) -> None:
    """Only SQLite's own structure. A row that can't be read is left for `Store` to set aside."""
    if db.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
        raise StoreError("damaged")
