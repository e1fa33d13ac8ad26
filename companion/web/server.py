"""Starting the server, with a clear message for everything that can be in the way."""

import errno
import gc
import io
import socket
import threading
import webbrowser
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import filelock
import platformdirs
import qrcode
import typer
import uvicorn

from companion.house.model import House
from companion.lookup.library import library_for
from companion.tables.hall import Hall
from companion.tables.room import Room
from companion.tables.store import Store, StoreError
from companion.text import Text
from companion.web import app, network
from companion.web.pages import Site
from companion.web.runtime import Runtime
from rules.core.model import Refusal

DATABASE = "companion.sqlite3"
MAX_MESSAGE_BYTES = 64 * 1024


def _fail(message: str) -> NoReturn:
    typer.echo(f"companion: {message}", err=True)
    raise typer.Exit(1)


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        default_port = parts.port == {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError as error:
        _fail(f"--public-url can't be read: {error}")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        _fail("--public-url must be a site's root, such as https://cards.example.org")
    # As a browser writes it in the Origin header.
    return f"{parts.scheme}://{(parts.netloc.rpartition(':')[0] if default_port else parts.netloc).lower()}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            _fail(f"port {port} is already in use. Stop what is using it, or pick another with --port.")
        _fail(f"can't listen on {host} port {port}: {error.strerror}")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(rooms: list[Room], addresses: network.Addresses) -> None:
    for room in rooms:
        link = addresses.link(f"/j/{room.code}")
        typer.echo(f"\n入座 Join: {link}")
        if room is rooms[0]:
            code = qrcode.QRCode(border=2)
            code.add_data(link)
            code.print_ascii(drawing := io.StringIO(), invert=True)
            typer.echo(drawing.getvalue(), nl=False)
        typer.echo(f"房主 Host: {addresses.link(f'/h/{room.code}/{room.host_key}')}")
    typer.echo("\nPhones must be on this machine's network. Keep the host's link to yourself. Ctrl+C stops.")


def run(host: str, port: int, data_dir: Path | None, public_url: str | None, no_browser: bool) -> None:
    public_url = _checked_url(public_url) if public_url else None
    folder = (data_dir or platformdirs.user_data_path("card-table-companion", appauthor=False)).expanduser()
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / "server.lock", blocking=False))
            store = Store(folder / DATABASE)
            stack.callback(store.close)
            hall = Hall(store)
            rooms = hall.resume()
            runtime = Runtime(folder / "cache")
        except filelock.Timeout:
            _fail(
                f"another server is already using {folder}. Stop it, or pick another folder with --data-dir."
            )
        except StoreError as error:
            _fail(f"can't open {folder / DATABASE}: {error}. The file has not been changed.")
        except OSError as error:
            _fail(f"can't write to the data folder {folder}: {error.strerror}")
        except Refusal as refusal:
            _fail(f"{folder}: {Text('en').note(refusal.note, {})}")

        addresses = network.Addresses(host, listener.getsockname()[1], public_url)
        addresses.update(network.adapters())
        _announce(rooms, addresses)
        addresses.listeners.add(lambda: _announce(rooms, addresses))
        config = uvicorn.Config(
            app.build(Site(hall, runtime, addresses)),
            interface="asgi3",
            log_level="warning",
            access_log=False,  # paths hold table codes and host keys
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            timeout_graceful_shutdown=2,
        )
        threading.Thread(target=lambda: library_for(House()).warm(), daemon=True).start()
        if not no_browser:
            link = addresses.own_link(f"/h/{rooms[0].code}/{rooms[0].host_key}")
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # Drawing makes many short-lived objects, and a full collection would stall every table.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        uvicorn.Server(config).run([listener])
