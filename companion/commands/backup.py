"""`companion backup`: save the whole database, whether or not a server is using it."""

import os
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from companion.commands.check import MAX_PATH_SHOWN
from companion.packs.names import quoted
from companion.storage import backups
from companion.storage.data_folder import database_in, home_expanded
from companion.storage.database import StoreError
from companion.text import Language, Text

NOT_SAVED = 2


def backup(
    file: Annotated[Path, typer.Argument(help="The file to make. It must not exist yet.", readable=False)],
    lang: Annotated[Language, typer.Option(help="The language to answer in.", case_sensitive=False)] = "zh",
    data_dir: Annotated[
        Path | None, typer.Option(help="The folder to back up. The default is the server's.")
    ] = None,
) -> None:
    """Save every club, table and game in one file, secrets included. A server may be running."""
    text = Text(lang)
    source, target = database_in(data_dir), home_expanded(file)

    def fail(key: str, path: Path, **details: str) -> NoReturn:
        typer.echo(text(key, file=quoted(str(path), MAX_PATH_SHOWN), **details), err=True)
        raise typer.Exit(NOT_SAVED)

    if not os.path.isfile(source):  # noqa: PTH113 - pathlib raises for a name that is too long
        fail("verify.missing", source)
    if os.path.lexists(target):
        fail("backup.command.exists", target)
    try:
        backups.save_everything(source, target)
    except StoreError as error:
        fail("backup.command.failed", source, why=error.why(text))
    except OSError as error:
        fail("backup.command.unwritable", target, why=error.strerror or "")
    typer.echo(text("backup.command.saved", file=quoted(str(target), MAX_PATH_SHOWN)))
