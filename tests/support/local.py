"""The whole app in this process, on loopback, so that a test can look inside it."""

import asyncio
import functools
import socket
import threading
import time
from unittest.mock import patch

import uvicorn

from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.ui.doubts import is_harmless
from companion.ui.events import run
from companion.ui.ui import Ui
from companion.web import app
from companion.web.network import Addresses
from companion.web.pages import Site
from companion.web.server import MAX_MESSAGE_BYTES
from tests.support.wire import PATIENCE, Wire

NAMES = ["喆堃", "陳曉東", "小美😀", "Alexandra", "老王", "阿杰", "欧阳娜娜", "Bo", "小李"]


def _is_an_answer(action):
    while isinstance(action, functools.partial):
        action = action.func
    return getattr(action, "__func__", None) is Ui.answer


class Local:
    def __init__(self, folder, runtime):
        self.hall = Hall(Store(folder / "companion.sqlite3"))
        self.table = self.hall.open(None)
        self.code = self.table.roster.code
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.addresses = Addresses("127.0.0.1", listener.getsockname()[1])
        self.direct = self.addresses.link("")
        self.wires, self.not_harmless = [], []
        self._watch = patch("companion.ui.shell.tapping.run", self._run_watched)
        self._watch.start()
        site = app.build(Site(self.hall, runtime, self.addresses))
        config = uvicorn.Config(
            site,
            interface="asgi3",
            log_config=None,
            ws_max_size=MAX_MESSAGE_BYTES,
            timeout_graceful_shutdown=1,
        )
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=[[listener]], daemon=True)
        self.thread.start()
        while not self.server.started:
            time.sleep(0.005)

    def stop(self):
        for wire in self.wires:
            wire.close()
        self.server.should_exit = True
        self.thread.join()
        self.hall.store.close()
        self._watch.stop()
        assert not self.not_harmless, "an action that is marked harmless changed the table"

    def _run_watched(self, ui, action):
        """A harmless action skips the late-tap check. It may only stop a countdown, or answer that check."""
        is_real = ui.at_table and not ui.access.is_demo
        if not (is_real and is_harmless(action)) or ui.sight.countdown or _is_an_answer(action):
            run(ui, action)
            return
        table = ui.access.table
        before = table.store.db.total_changes, table.last_used
        run(ui, action)
        if (table.store.db.total_changes, table.last_used) != before:
            self.not_harmless.append(action)

    def wait_until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while not self.run(is_so):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def run(self, function, *args):
        """On the server's own loop, which is a table's only writer."""

        async def call():
            return function(*args)

        return asyncio.run_coroutine_threadsafe(call(), self.server.servers[0].get_loop()).result()

    def wire(self, **settings):
        self.wires.append(Wire(self.direct, **settings))
        return self.wires[-1]

    def host(self, **settings):
        """The table screen."""
        return self.wire(**{"size": (1280, 720), **settings}).open(
            f"/h/{self.code}/{self.table.roster.host_key}"
        )

    def seat(self, count, **settings):
        return [self.wire(**settings).sit(self.code, name) for name in NAMES[:count]]
