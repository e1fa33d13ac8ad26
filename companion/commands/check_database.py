"""Reading every page and record of a database, which a server may be using meanwhile."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import typer

from companion.storage import database
from companion.storage.schema import FORMAT
from companion.storage.store import Store
from companion.tables.survey import survey
from companion.text import Text
from rules.core.model import Words

SOUND, DAMAGED_RECORDS, UNUSABLE = 0, 1, 2


def is_database(path: Path) -> bool:
    return path.suffix.lower() in (".sqlite3", ".sqlite", ".db")


@contextmanager
def _opened(path: Path) -> Iterator[Store]:
    """A file of an older format is read through an upgraded copy."""
    if database.checked_format(path) == FORMAT:
        with closing(Store(path, database.open_to_read)) as store:
            yield store
        return
    with tempfile.TemporaryDirectory() as folder:
        database.copy_whole(path, copy := Path(folder) / "copy.sqlite3")
        with closing(Store(copy)) as store:
            yield store


def _surveyed(path: Path, text: Text) -> list[str]:
    """A line for each record that can't be read."""
    with database.explained(), _opened(path) as store:
        store.damage.is_logged = False  # each record is named below, in the language asked for
        with typer.progressbar(length=1000, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            survey(store, lambda share: bar.update(round(share * 1000) - bar.pos))
        return [
            text("verify.record", name=text.note(record.name, {}), why=text.note(cause, {}))
            for record, cause in store.damage.found.items()
        ]


def report(path: Path, name: Words, text: Text) -> int:
    """Returns the exit status."""
    if not os.path.isfile(path):  # noqa: PTH113 - pathlib raises for a name that is too long
        typer.echo(text("verify.missing", file=name), err=True)
        return UNUSABLE
    try:
        found = _surveyed(path, text)
    except database.StoreError as error:
        typer.echo(text("verify.unusable", file=name, why=error.why(text)), err=True)
        if error.cause == "damaged":
            typer.echo(text("verify.restore"), err=True)
        return UNUSABLE
    typer.echo(text("verify.damaged" if found else "verify.sound", file=name, count=len(found)))
    for line in found:
        typer.echo(f"  {line}")
    return DAMAGED_RECORDS if found else SOUND
