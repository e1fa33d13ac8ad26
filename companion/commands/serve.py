"""`companion serve`: one process with SQLite inside it."""

from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = 8650

Host = Annotated[str, typer.Option(help="The address to listen on. The default is every network.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes any free one.")]
DataDir = Annotated[
    Path | None, typer.Option(help="Where games are kept. The default is your user data folder.")
]
PublicUrl = Annotated[str | None, typer.Option(help="The address for links and QR codes, behind a proxy.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Don't open the host's screen.")]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"companion {metadata.version('card-table-companion')}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
]


def serve(
    context: typer.Context,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = None,
    public_url: PublicUrl = None,
    no_browser: NoBrowser = False,
    version: Version = False,
) -> None:
    """Start the table server. This is what plain `companion` does."""
    if context.invoked_subcommand:
        # Options may come before the word `serve` as well as after it.
        folder = {"data_dir": data_dir}
        context.default_map = {"serve": context.params, "rule": folder, "check": folder, "backup": folder}
        return
    with suppress(KeyboardInterrupt):
        # Imported here, so that the other commands start without the web stack.
        from companion.web import server

        server.run(host, port, data_dir, public_url, no_browser)
