"""Starting the server, with a clear message for everything that can be in the way."""

import errno
import functools
import gc
import socket
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from ipaddress import IPv6Address
from pathlib import Path
from typing import NoReturn

import filelock
import typer
import uvicorn
from pydantic import AnyHttpUrl

from companion.lookup.library import warm_caches
from companion.storage import database
from companion.storage.data_folder import DATABASE, default_folder
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.text import Text
from companion.web import app, network, sockets, stopping, terminal
from companion.web.pages import Site
from companion.web.runtime import Runtime
from rules.core.model import Refusal

MAX_MESSAGE_BYTES = 64 * 1024
PROGRESS_SECONDS = 1


def _fail(message: str) -> NoReturn:
    printable = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message)
    typer.echo(f"companion: {printable}", err=True)
    raise typer.Exit(1)


def _origin(public_url: str) -> str:
    """As a browser writes it in the Origin header."""
    with suppress(ValueError):
        url = AnyHttpUrl(public_url)
        if url.path == "/" and (url.query, url.fragment, url.username, url.password) == (None,) * 4:
            return str(url).removesuffix("/")
    _fail("--public-url must be a site's root, such as https://cards.example.org")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host and IPv6Address(host) else socket.AF_INET
        # The links for "::" are IPv4, as for 0.0.0.0.
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            _fail(f"port {port} is already in use. Stop what is using it, or pick another with --port.")
        if code == errno.EACCES:
            _fail(f"this user may not listen on port {port}. Pick another with --port.")
        _fail(f"can't listen on {host}: --host must be one of this machine's addresses, with no port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sockets.limited(listener)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        _fail(f"another server is already using {folder}. Stop it, or pick another folder with --data-dir.")
    except database.StoreError as error:
        _fail(f"can't open {folder / DATABASE}: {error}. The file has not been changed.")
    except (FileExistsError, NotADirectoryError):
        _fail(f"--data-dir must be a folder, and {folder} is not one.")
    except OSError as error:
        _fail(f"can't write to the data folder {folder}: {error.strerror}")
    except Refusal as refusal:
        _fail(f"{folder}: {Text('en').note(refusal.note, {})}")


def _upgrade_report(path: Path) -> database.Progress:
    """Says when an upgrade begins and ends, and in between how far it is, if it takes long."""
    last = time.monotonic()

    def report(stage: database.Stage, share: float) -> None:
        nonlocal last
        if stage in ("checking", "done") or time.monotonic() - last > PROGRESS_SECONDS:
            last = time.monotonic()
            words = (Text("zh")(f"upgrade.{stage}"), Text("en")(f"upgrade.{stage}"))
            detail = "" if stage == "checking" else f"{share:.0%}"
            if stage == "done":
                detail = database.saved_copies(path)[-1].name
            typer.echo(" ".join((*words, detail)).strip(), err=True)

    return report


def _folder(data_dir: Path | None) -> Path:
    try:
        return (data_dir or default_folder()).expanduser()
    except RuntimeError:
        _fail(f"--data-dir {data_dir} names a home folder that doesn't exist.")


def run(host: str, port: int, data_dir: Path | None, public_url: str | None, no_browser: bool) -> None:
    terminal.log_discreetly()
    host, folder = host.strip("[] "), _folder(data_dir)
    public_url = _origin(public_url) if public_url else None
    with stopping.unwinding(), ExitStack() as stack:
        with _explained(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / "server.lock", blocking=False))
            listener = stack.enter_context(_listen(host, port))
            connect = functools.partial(database.connect, progress=_upgrade_report(folder / DATABASE))
            hall = Hall(stack.enter_context(closing(Store(folder / DATABASE, connect))))
            stack.callback(hall.store.make_whole)  # closing does so only if no other program has it open
            with database.explained():
                rosters = hall.resume()
                with suppress(Refusal):
                    hall.close_forgotten()
            runtime = Runtime(folder / "cache")

        addresses = network.Addresses(host, listener.getsockname()[1], public_url)
        if addresses.can_change:
            addresses.update(network.adapters())
        links = terminal.Links(hall, addresses, [roster.code for roster in rosters])
        config = uvicorn.Config(
            app.build(Site(hall, runtime, addresses), links.show),
            interface="asgi3",
            loop=sockets.LOOP,
            log_config=None,
            access_log=False,  # paths hold table codes and host keys
            proxy_headers=public_url is not None,  # and then only from this machine
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            timeout_graceful_shutdown=2,
        )
        links.show()
        if not public_url:
            typer.echo(
                "别让这台电脑休眠。Keep this machine awake, lid open: while it sleeps, the table stops."
            )
        threading.Thread(target=warm_caches, daemon=True).start()
        if not no_browser:
            link = addresses.own_link(f"/h/{rosters[0].code}/{rosters[0].host_key}")
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # Drawing makes many short-lived objects, and a full collection would stall every table.
        gc.freeze()
        gc.set_threshold(20_000, 2, 40)
        uvicorn.Server(config).run([listener])
