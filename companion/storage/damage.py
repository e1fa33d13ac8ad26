"""What can't be read is named, and left where it is: mending the row, or another version, brings it back."""

import logging
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pydantic import ValidationError

from companion.packs.pack import PACKS
from companion.text import Text
from rules.core.model import Note, Refusal, note

log = logging.getLogger("companion")


class StoredRecord(NamedTuple):
    """A part of the database that is read, or set aside, as one."""

    kind: Literal["table", "game", "log", "notebook", "house"]
    owner: str  # a table's code, or for house rules a club
    round: int | None = None

    @property
    def name(self) -> Note:
        shown = "".join(filter(str.isalnum, self.owner))[:16]  # it may be damaged too
        kind: str = "game_log" if self.kind == "log" and self.round else self.kind
        if kind == "game" and not shown:
            kind = "game_of_no_table"
        return note(f"set_aside.{kind}", text=shown, number=self.round or 0)


class Unreadable(Refusal):
    pass


class UnknownGame(LookupError):
    pass


def require_known(game: str) -> None:
    if game not in PACKS:
        raise UnknownGame


def _is_from_another_version(error: Exception) -> bool:
    if isinstance(error, ValidationError):
        return all(each["type"] == "extra_forbidden" for each in error.errors())
    return isinstance(error, UnknownGame)


class Damage:
    """All that has been found since the start, each with its cause."""

    def __init__(self) -> None:
        self.found: dict[StoredRecord, Note] = {}
        self.noted: set[StoredRecord] = set()  # by a host
        self.is_logged = True

    @contextmanager
    def reading(self, record: StoredRecord) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, zlib.error, ValueError, LookupError, TypeError) as error:
            cause = "other_version" if _is_from_another_version(error) else "record_damaged"
            is_new = record not in self.found
            self.found.setdefault(record, note(f"set_aside.{cause}"))
            if is_new and self.is_logged:
                # The error's own text could quote a row, and so a secret.
                name, why = (Text("en").note(each, {}) for each in (record.name, self.found[record]))
                log.warning("%s: set aside and kept. %s (%s).", name, why, type(error).__name__)
            raise Unreadable(cause) from None

    def forget(self, record: StoredRecord) -> None:
        self.found.pop(record, None)

    def forget_round(self, round_id: int) -> None:
        self.found = {record: cause for record, cause in self.found.items() if record.round != round_id}
