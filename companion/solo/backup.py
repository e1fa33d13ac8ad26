"""A backup is the database itself, so a laptop's server can open one, and its own can be restored here."""

from contextlib import closing
from pathlib import Path

from companion.solo.shelf import DATABASE, open_image
from companion.storage.database import StoreError, checked_format
from rules.core.model import Refusal

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
MEDIA_TYPE = "application/vnd.sqlite3"
SQLITE_HEADER = b"SQLite format 3\0"


def checked(folder: Path, data: bytes) -> bytes:
    """The database in today's format, tried out in a folder of its own."""
    if not data.startswith(SQLITE_HEADER):
        raise Refusal("backup.not_one")
    if len(data) > MAX_BYTES:
        raise Refusal("backup.too_large", limit=MAX_MEGABYTES)
    try:
        with closing(open_image(folder, data)) as store:
            checked_format(folder / DATABASE)
            return store.db.serialize()
    except StoreError as error:
        cause = error.cause if error.cause in ("foreign", "newer") else "damaged"
        raise Refusal(f"backup.{cause}") from None
