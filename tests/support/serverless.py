"""As a program, given a folder, this plays a turn and looks up a rule with no web stack to import."""

# ruff: noqa: E402
import sys

for absent in ("starlette", "fastapi", "uvicorn", "limits", "ifaddr", "jinja2", "flet_web"):
    sys.modules[absent] = None

import asyncio
from pathlib import Path
from types import SimpleNamespace

from companion import seating
from companion.access.table_access import TableAccess
from companion.games.screens import screens_of
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.text import Text
from companion.ui.shell.session import Session
from tests.support.wire import Wire


class Queues:
    """Both ends of a transport: the session awaits one, and a phone in another thread calls the other."""

    def __init__(self, loop):
        self.loop, self.to_session, self.to_phone = loop, asyncio.Queue(), asyncio.Queue()
        self.transport = SimpleNamespace(receive=self.to_session.get, send=self.to_phone.put)

    def send(self, frame):
        self.loop.call_soon_threadsafe(self.to_session.put_nowait, frame)

    def recv(self, patience):
        return asyncio.run_coroutine_threadsafe(self.to_phone.get(), self.loop).result(patience)


def play(queues):
    phone = Wire("http://unused")
    phone.dial = lambda: queues
    phone.enter("/").tap("start", "any", "back", "deal", "照样发", "seat-s2", "red", "lookup")
    return phone.type("锁了还能被截吗").see("截获").text


async def main(folder):
    hall = Hall(Store(folder / "companion.sqlite3"))
    table = hall.open("phone")
    seating.join(table, "phone", "甲")
    access = TableAccess(hall, table, "phone")
    for name in "乙丙":
        seating.add_phoneless(table, access.actor, name)
    queues, addresses = (
        Queues(asyncio.get_running_loop()),
        SimpleNamespace(link=str, candidates=(), one_device=False),
    )
    session = Session(queues.transport, Text("zh"), addresses, screens_of)
    serving = asyncio.create_task(session.serve(lambda ui, route: ui.enter_table(access)))
    shown = await asyncio.to_thread(play, queues)
    serving.cancel()
    state = table.history.state
    print(ascii((state.player("s2").intel, state.turn_number, "截获" in shown)))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
