"""Backups are databases like any other, so a server can also run on one."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from companion.storage import database
from companion.storage.roster import MAIN_CLUB
from companion.storage.schema import SCHEMA
from companion.storage.store import Store
from rules.core.model import Refusal

MEDIA_TYPE = "application/vnd.sqlite3"
SQLITE_HEADER = b"SQLite format 3\0"
_OF_ITS_GAMES = "round IN (SELECT id FROM main.rounds)"
# All that a host may see. Tables stay behind, with their keys, browsers, PINs, drafts and games in play.
CLUB_ROWS = {
    "rounds": "club = :club AND result NOTNULL",
    "boxes": "digest IN (SELECT box FROM main.rounds)",
    "steps": _OF_ITS_GAMES,
    "packed_steps": _OF_ITS_GAMES,
    "notebooks": f"{_OF_ITS_GAMES} AND shown = 1",
    "houses": "club = :club",
    "last_setups": "club = :club",
    "merged_names": "club = :club",
}


def dated_name(when: datetime) -> str:
    return f"companion-{when:%Y-%m-%d-%H%M%S}.sqlite3"


@contextmanager
def refusing(if_damaged: str) -> Iterator[None]:
    try:
        with database.explained():
            yield
    except database.StoreError as error:
        if error.cause in ("foreign", "newer"):
            raise Refusal(f"backup.{error.cause}") from None
        raise Refusal(if_damaged if error.cause == "damaged" else "backup.no_room") from None
    except OSError:
        raise Refusal("backup.no_room") from None


def of_club(path: Path, club: str) -> bytes:
    """Named rows go into an empty file, so no page holds a trace of any other. It may run in any thread."""
    with refusing("past_damaged"), tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "club.sqlite3"
        with closing(sqlite3.connect(database.uri(file, "rwc"), uri=True)) as db:
            db.executescript(f"PRAGMA synchronous = OFF; {SCHEMA}")
            db.execute("ATTACH ? AS live", (database.uri(path, "ro"),))
            with db:  # one moment's rows, whatever is played meanwhile
                for table, where in CLUB_ROWS.items():
                    columns = ", ".join(database.columns(db, table)).replace("club", ":main")
                    query = f"INSERT INTO main.{table} SELECT {columns} FROM live.{table} WHERE {where}"
                    db.execute(f"{query} ORDER BY rowid", {"club": club, "main": MAIN_CLUB})
        return file.read_bytes()


def opened(data: bytes) -> Store:
    """In memory, and in today's format. It may run in any thread."""
    if not data.startswith(SQLITE_HEADER):
        raise Refusal("backup.not_one")
    with refusing("backup.damaged"), tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "backup.sqlite3").write_bytes(data)
        database.checked_format(file)
        store = Store(file, database.connect_to_copy)
    store.damage.is_logged = False  # the host is told, and nothing here is set aside
    return store


def save_everything(path: Path, target: Path) -> None:
    """A server may be running. Raises `FileExistsError` sooner than overwrite anything."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        new = Path(folder) / path.name
        new.touch(0o600)
        database.copy_whole(path, new)
        target.touch(0o600, exist_ok=False)
        new.replace(target)
