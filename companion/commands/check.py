"""`companion check`: read a house rules file as an import would, and say what it holds."""

from pathlib import Path
from typing import Annotated

import typer

from companion.house import file as house_file
from companion.house.model import House
from companion.packs.names import quoted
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
    file: Annotated[Path, typer.Argument(help="A house rules file (TOML).", readable=False)],
    lang: Annotated[Language, typer.Option(help="The language to answer in.", case_sensitive=False)] = "zh",
) -> None:
    """Check a house rules file. Nothing is imported or changed."""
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
