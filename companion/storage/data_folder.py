"""Where the database is kept, and reading the house rules in it from outside the server."""

import sqlite3
from contextlib import closing
from pathlib import Path

import platformdirs

from companion.house.model import House
from companion.storage.database import StoreError, uri
from companion.storage.roster import MAIN_CLUB
from rules.core.model import Refusal

DATABASE = "companion.sqlite3"


def default_folder() -> Path:
    return platformdirs.user_data_path("card-table-companion", appauthor=False)


def stored_house(database: Path) -> House:
    """The house rules of the server's own tables. It never makes, changes or migrates the file."""
    # Where there is no write-ahead log, a read-only connection would leave one behind.
    mode = "ro" if Path(f"{database}-wal").exists() else "rw"
    try:
        with closing(sqlite3.connect(uri(database, mode), uri=True)) as db:
            db.execute("PRAGMA query_only = ON")
            row = db.execute("SELECT house FROM houses WHERE club = ?", (MAIN_CLUB,)).fetchone()
        return House.from_stored(row[0]) if row else House()
    except (sqlite3.Error, ValueError, Refusal):
        raise StoreError("house") from None
