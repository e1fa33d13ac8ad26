import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from companion.cli import app
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.web import server as serving
from tests.support.parlour import playing
from tests.support.visitors import ZH, seat_link
from tests.support.wire import Wire, walk


@pytest.fixture
def companion(tmp_path, runtime, monkeypatch):
    """The command in this process, up to the moment that it would begin to answer."""
    opened = []

    def thread(target, args=(), daemon=True):
        return SimpleNamespace(start=lambda: args and target(*args))

    monkeypatch.setattr(serving, "Runtime", lambda folder: runtime)
    monkeypatch.setattr(serving, "gc", SimpleNamespace(freeze=lambda: None, set_threshold=lambda *_: None))
    monkeypatch.setattr(serving, "threading", SimpleNamespace(Thread=thread))
    monkeypatch.setattr(serving.terminal, "log_discreetly", lambda: None)
    monkeypatch.setattr(serving.uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr(serving.webbrowser, "open", opened.append)

    def run(*options):
        defaults = ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path / "牌桌 data")]
        return CliRunner().invoke(app, [*defaults, *options])

    run.opened, run.database = opened, tmp_path / "牌桌 data" / "companion.sqlite3"
    return run


def failure(result):
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit) and not result.stdout
    [line] = result.stderr.splitlines()
    return line


def scanned(output):
    """The terminal's QR code, as light blocks on a dark window."""
    rows = [line for line in output.splitlines() if "█" in line]
    image = Image.new("L", (len(rows[0]), 2 * len(rows)))
    image.putdata([255 * (block in lit) for row in rows for lit in ("█▀", "█▄") for block in row])
    return zxingcpp.read_barcode(image.resize((image.width * 6, image.height * 6), Image.NEAREST)).text


@pytest.mark.parametrize(
    "words",
    [[], ["serve"], ["--port", "9", "serve", "--port", "9"], ["serve", "--port", "9"]],
)
def test_options_go_before_or_after_serve_or_without_it(monkeypatch, words):
    calls = []
    monkeypatch.setattr(serving, "run", lambda *options: calls.append(options))
    assert CliRunner().invoke(app, ["--data-dir", "games", "--no-browser", *words]).exit_code == 0
    [(host, port, folder, public_url, no_browser)] = calls
    assert (host, port, folder.name, public_url, no_browser) == (
        "0.0.0.0",
        9 if "9" in words else 8650,
        "games",
        None,
        True,
    )


@pytest.mark.slow
def test_a_first_start_prints_the_links_and_opens_the_hosts_screen(companion):
    output = companion().stdout
    [(join, code)] = re.findall(r"Join: (http://127\.0\.0\.1:\d+/j/(\w{5}))\n", output)
    [host] = re.findall(rf"Host: (\S+/h/{code}/[\w-]{{22}})\n", output)
    assert scanned(output) == join and companion.opened == [host]
    assert "No phone can reach this address" in output
    assert code in companion("--no-browser").stdout and companion.opened == [host]


def test_a_laptop_is_told_to_stay_awake_and_a_public_server_is_not(companion):
    assert "while it sleeps, the table stops" in companion().stdout
    assert "sleeps" not in companion("--public-url", "https://cards.example.org").stdout


def test_a_later_start_resumes_an_unfinished_game_or_else_opens_a_table(companion):
    first = re.findall(r"/j/(\w+)", companion().stdout)

    def codes_a_week_later():
        with closing(sqlite3.connect(companion.database)) as db, db:
            db.execute("UPDATE rooms SET touched = touched - 7 * 86400")
        return re.findall(r"/j/(\w+)", companion().stdout)

    [second] = codes_a_week_later()
    assert [second] != first
    with closing(Store(companion.database)) as store:
        assert store.roster(first[0]) is None
        unfinished = playing(Hall(store)).roster.code
    assert codes_a_week_later() == [unfinished]


def test_a_taken_port_is_named(companion):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"port {port} is already in use" in failure(companion("--port", str(port)))
    assert companion("--port", "70000").exit_code == 2


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Cards.Example.org:443/ ", "https://cards.example.org"),
        ("http://牌.test:8080", f"http://{'牌'.encode('idna').decode()}.test:8080"),
    ],
)
def test_a_public_url_is_written_as_a_browser_writes_it(companion, typed, origin):
    assert f"Join: {origin}/j/" in companion("--public-url", typed).stdout


@pytest.mark.parametrize(
    "url",
    [
        "cards.example.org",
        "ftp://a.test",
        "https://",
        "https://a.test/cards",
        "https://a.test?x",
        "https://a.test#x",
        "https://me:pw@a.test",
        "https://a.test:port",
        "https://a b.test",
    ],
)
def test_a_public_url_must_be_a_sites_root(companion, url):
    assert "--public-url must be a site's root" in failure(companion("--public-url", url))


@pytest.mark.parametrize("host", ["127.0.0.1:8650", "http://127.0.0.1", "牌" * 70, "::\x1b[2J"])
def test_a_host_must_be_an_address(companion, host):
    message = failure(companion("--host", host))
    assert "--host must be one of this machine's addresses" in message and "\x1b" not in message


def test_a_data_folder_must_be_a_folder(companion, tmp_path):
    (file := tmp_path / "notes.txt").write_text("keep me", encoding="utf-8")
    for path in (file, file / "below"):
        assert f"--data-dir must be a folder, and {path} is not one" in failure(
            companion("--data-dir", str(path))
        )
    assert file.read_text(encoding="utf-8") == "keep me"


def test_a_damaged_database_is_named_and_left_alone(companion):
    companion.database.parent.mkdir()
    companion.database.write_bytes(b"holiday photos" * 99)
    assert f"can't open {companion.database}: it is damaged" in failure(companion())
    assert companion.database.read_bytes() == b"holiday photos" * 99


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl+C to one child")
@pytest.mark.slow
def test_a_second_server_is_refused_and_ctrl_c_stops_the_first_quietly(server):
    with closing(Wire(server.direct)) as phone:
        phone.sit(server.code, "Bo")
        command = [
            sys.executable,
            "-m",
            "companion",
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--no-browser",
        ]
        second = subprocess.run(
            [*command, "--data-dir", server.folder / "data"], capture_output=True, timeout=60
        )
        assert second.returncode == 1 and b"another server is already using" in second.stderr
        assert "Bo" in phone.text
        before = server.output
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0 and server.output == before


@pytest.mark.slow
def test_the_output_holds_no_secret_even_after_faults(server):
    host, *phones = wires = [Wire(server.direct) for _ in range(4)]
    for number, phone in enumerate(phones):
        phone.sit(server.code, f"Player{number}")
    host.open(server.host_path).tap(
        "lobby.settings", "fs.options.characters_none", "fs.options.sends_any", "done", "start"
    )
    nosy, before = phones[0], server.output
    hidden = [seat_link(phones[1]), nosy.http.cookies["seat"], server.host_path[-22:], "Player", "\x1b"]
    hidden += ["underground", "bureau", ZH.term(nosy.identity())]

    nosy.http.get(f"{hidden[0]}x")
    sensor = next(control for control in walk(nosy.page) if control.get("key") == "hold")
    nosy.event(sensor, "pan_down", {"l": "\x1b[2J Player"})
    nosy.socket.send(b"\xff Player", text=True)
    with suppress(ConnectionClosed):
        nosy.sync()
    # A row that goes bad under a running server: the error quotes it.
    with closing(sqlite3.connect(server.folder / "data" / "companion.sqlite3")) as db, db:
        db.execute("""UPDATE log SET line = '"Player0 is underground"'""")
        db.execute("""UPDATE rooms SET room = '"Player0 is underground"'""")
    host.tap("log")
    assert nosy.http.get("/").status_code == 200
    for wire in wires:
        wire.close()
    server.kill()
    printed = server.output.removeprefix(before)
    assert "ValidationError" in printed and not [each for each in hidden if each in printed]
    (server.folder / "output.txt").write_text("", encoding="utf-8")  # these faults were meant
