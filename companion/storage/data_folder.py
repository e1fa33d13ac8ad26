"""Where the database is kept, and reading the house rules in it from outside the server."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import platformdirs

from companion.house.model import House
from companion.storage.database import StoreError, open_to_read
from companion.storage.roster import MAIN_CLUB
from rules.core.model import Refusal

DATABASE = "companion.sqlite3"


def default_folder() -> Path:
    return platformdirs.user_data_path("card-table-companion", appauthor=False)


def home_expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib raises for an unknown user


def database_in(folder: Path | None) -> Path:
    return home_expanded(folder or default_folder()) / DATABASE


def stored_house(database: Path) -> House:
    """The house rules of the server's own tables. It never makes, changes or migrates the file."""
    try:
        with closing(open_to_read(database)) as db:
            row = db.execute("SELECT house FROM houses WHERE club = ?", (MAIN_CLUB,)).fetchone()
        return House.from_stored(row[0]) if row else House()
    except (sqlite3.Error, ValueError, Refusal):
        raise StoreError("house") from None
