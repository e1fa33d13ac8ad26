"""`companion.sqlite3` is whole by itself, without the write-ahead log beside it."""

import shutil
import signal
import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress

import pytest

from companion.web import stopping
from tests.support.parlour import seated
from tests.support.server import Server
from tests.support.wire import PATIENCE, Wire


def copy_holds(path, name):
    with suppress(sqlite3.DatabaseError):  # it may be copied in the middle of a write
        copy = shutil.copy(path, path.parent / "copy.db")
        with closing(sqlite3.connect(copy)) as db:
            return bool(db.execute("SELECT 1 FROM rooms WHERE instr(room, ?)", (name,)).fetchone())
    return False


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("way", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_file_is_whole_after_a_stop_even_if_another_program_has_it_open(tmp_path, way):
    path = tmp_path / "data" / "companion.sqlite3"
    with Server(tmp_path) as server, closing(Wire(server.direct)) as phone:
        with closing(sqlite3.connect(path)) as other:
            other.execute("SELECT * FROM rooms").fetchall()
            phone.sit(server.code, "喆堃")
            server.process.send_signal(signal.Signals[way])
            assert server.process.wait(PATIENCE) == 0 and copy_holds(path, "喆堃")
        assert "Traceback" not in server.output


@pytest.mark.slow
def test_a_quiet_servers_file_is_whole(tmp_path):
    with Server(tmp_path) as server, closing(Wire(server.direct)) as phone:
        phone.sit(server.code, "喆堃")
        deadline = time.monotonic() + PATIENCE
        while not copy_holds(tmp_path / "data" / "companion.sqlite3", "喆堃"):
            assert time.monotonic() < deadline
            time.sleep(0.2)


def test_play_and_a_reader_put_it_off_only_while_they_last(hall, path):
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM rooms").fetchall()
        seated(hall, 1)
        for _ in range(2):
            hall.store.make_whole_if_quiet()
        assert not copy_holds(path, '"P1"')
        reader.rollback()
        seated(hall, 2)
        hall.store.make_whole_if_quiet()
        assert not copy_holds(path, '"P2"')
        hall.store.make_whole_if_quiet()
        assert copy_holds(path, '"P2"')


def test_a_closed_windows_console_waits_until_the_server_has_unwound():
    stopped, order = threading.Event(), []
    handle = stopping.console_handler(stopped)
    windows = threading.Thread(target=lambda: order.append(handle(stopping.CONSOLE_CLOSED)))
    assert not handle(0)  # Ctrl+C is Python's
    with pytest.raises(SystemExit), stopping.unwinding():
        windows.start()
        for _ in range(PATIENCE * 100):
            time.sleep(0.01)
    order.append("unwound")
    stopped.set()
    windows.join()
    assert order == ["unwound", True]
