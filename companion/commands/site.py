"""`companion site`: write the static site that plays on one phone."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from companion.commands.check import MAX_PATH_SHOWN, _read
from companion.house.model import House
from companion.packs.names import quoted
from companion.text import Text
from rules.core.model import Refusal

FAILED, BAD_INPUT = 1, 2


def _fail(message: str, status: int) -> NoReturn:
    typer.echo(f"companion: {message}", err=True)
    raise typer.Exit(status)


def _house(file: Path | None) -> House:
    try:
        return _read(file) if file else House()
    except Refusal as refusal:
        t = Text("en")
        _fail(
            t("house_file.bad", file=quoted(str(file), MAX_PATH_SHOWN), why=t.note(refusal.note, {})),
            BAD_INPUT,
        )


def site(
    folder: Annotated[
        Path, typer.Argument(help="A new or empty folder, or an earlier build.", readable=False)
    ],
    house: Annotated[
        Path | None, typer.Option(help="A house rules file to build in.", readable=False)
    ] = None,
) -> None:
    """Write a static site that plays on one phone, offline."""
    # These bring in the web stack, which the terminal's other commands never need.
    from companion.site import contents, python_files
    from companion.site import folder as site_folder

    rules, name = _house(house), quoted(str(folder), MAX_PATH_SHOWN).en
    try:
        if not site_folder.is_ours(folder):
            _fail(
                f"{name} holds files that this command didn't write. Name a new or empty folder.", BAD_INPUT
            )
        site_folder.write(folder, contents.contents(rules, python_files.fetch_wheels()))
    except python_files.NoWheels as error:
        _fail(f"{error}\nNothing has been written.", FAILED)
    except NotADirectoryError:
        _fail(f"{name} is not a folder.", BAD_INPUT)
    except OSError as error:
        _fail(f"can't write to {name}: {error.strerror}", FAILED)
    typer.echo(f"Wrote the site to {name}. Put it on any https file host, and open it on a phone.")
