"""`companion check`: read a house rules file as an import would, or look for damage in the stored games."""

from pathlib import Path
from typing import Annotated

import typer

from companion.commands import check_database
from companion.house import file as house_file
from companion.house.model import House
from companion.packs.names import quoted
from companion.storage.data_folder import database_in
from companion.text import Language, Text
from rules.core.model import Refusal

BAD_FILE = 2
MAX_PATH_SHOWN = 260


def _read(path: Path) -> House:
    try:
        with path.open("rb") as stream:
            return house_file.from_toml(stream.read(house_file.MAX_BYTES + 1))
    except FileNotFoundError:
        raise Refusal("house.no_file") from None
    except OSError:
        raise Refusal("house.unreadable") from None


def check(
    file: Annotated[
        Path | None,
        typer.Argument(help="A house rules file (TOML), or a backup of the database.", readable=False),
    ] = None,
    lang: Annotated[Language, typer.Option(help="The language to answer in.", case_sensitive=False)] = "zh",
    data_dir: Annotated[
        Path | None, typer.Option(help="With no FILE, the folder to check. The default is the server's.")
    ] = None,
) -> None:
    """Check a house rules file, or with no FILE every stored game. Nothing is imported or changed."""
    if file is None or check_database.is_database(file):
        path = file or database_in(data_dir)
        raise typer.Exit(check_database.report(path, quoted(str(path), MAX_PATH_SHOWN), Text(lang)))
    text, name = Text(lang), quoted(str(file), MAX_PATH_SHOWN)
    try:
        changes = house_file.summary(_read(file))
    except Refusal as refusal:
        typer.echo(text("house_file.bad", file=name, why=text.note(refusal.note, {})), err=True)
        raise typer.Exit(BAD_FILE) from None
    typer.echo(text("house_file.good" if changes else "house_file.changes_nothing", file=name))
    for game, notes in changes.items():
        typer.echo(text.term(game))
        for note in notes:
            typer.echo(f"  {text.note(note, {})}")
