"""Windows' loop and listener, on any system. scripts/try_on_wine.py tries them on Windows Python."""

import asyncio
import runpy
import socket
from contextlib import ExitStack

import pytest
import uvicorn

from companion.web import sockets


def test_on_windows_the_server_runs_a_selector_loop_within_its_limit(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    windows = runpy.run_path(sockets.__file__)
    monkeypatch.undo()
    assert (
        uvicorn.Config(None, loop=windows["LOOP"], log_config=None).get_loop_factory()
        is asyncio.SelectorEventLoop
    )
    assert windows["MAX_SCREENS"] < windows["MAX_SELECTED"] < 512
    with windows["limited"](socket.create_server(("127.0.0.1", 0))) as listener:
        assert isinstance(listener, windows["LimitedListener"])


def test_a_caller_past_the_limit_is_hung_up_on_until_another_leaves(monkeypatch):
    monkeypatch.setattr(sockets, "MAX_SELECTED", 2)
    with ExitStack() as stack:
        listener = stack.enter_context(sockets.LimitedListener(socket.create_server(("127.0.0.1", 0))))
        callers = [
            stack.enter_context(socket.create_connection(listener.getsockname(), 10)) for _ in range(4)
        ]
        first, _ = (stack.enter_context(listener.accept()[0]) for _ in range(2))
        with pytest.raises(ConnectionAbortedError):
            listener.accept()
        assert callers[2].recv(1) == b""
        first.close()
        stack.enter_context(listener.accept()[0]).sendall(b"!")
        assert callers[3].recv(1) == b"!"
