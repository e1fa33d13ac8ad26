"""A screen with no server and no socket, so that it can be drawn again at any size in a moment."""

import asyncio
import inspect
import itertools
from types import SimpleNamespace

import msgpack
import pytest

from companion import jobs, seating
from companion.access.table_access import TableAccess
from companion.flet_bridge import protocol, tree
from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.text import Text
from companion.ui import demo
from companion.ui.shell import demo_frame
from companion.ui.ui import CURRENT, Ui
from rules.core.model import Actor
from rules.intel import commands as fs
from tests.support import scenes
from tests.support.local import NAMES
from tests.support.scenes import HOST
from tests.support.wire import Wire, walk

PHONE, LAPTOP = (360, 640), (1280, 720)  # at which a route's buttons are found
LOCALES = {"zh": "zh-CN", "zh-Hant": "zh-TW", "en": "en-US"}
DEVICES = {
    "host": "phone1",
    "newly dealt": "phone1",
    "second": "phone2",
    "guest": "phone3",
    "fourth": "phone4",
    "table": "laptop",
    "stage": "laptop",
    "alone": "laptop",
}


class Club(scenes.Stage):
    """A full table, in a loop whose clock stands still, so that nothing fades or lapses."""

    def __init__(self, folder, monkeypatch, names=NAMES):
        monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: tuple(range(128)))
        monkeypatch.setattr(jobs, "REST_SECONDS", 0)
        self.loop, self.names = asyncio.new_event_loop(), names
        self.loop.time = lambda: 0
        self._files = (folder / f"{number}.sqlite3" for number in itertools.count())
        self.hall, self.patches, self._screens = None, pytest.MonkeyPatch(), []

    def close(self):
        self._hang_up()
        self.patches.undo()
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.run(lambda: None)
        self.loop.close()
        self.hall.store.close()

    def _hang_up(self):
        """As a session's end does, or their demos would count against the limit for good."""
        while self._screens:
            self.run(demo.end, self._screens.pop().own)

    def run(self, function, *args):
        async def call():
            result = function(*args)
            result = await result if inspect.iscoroutine(result) else result
            while jobs._tasks:
                await asyncio.sleep(0)
            return result

        return self.loop.run_until_complete(call())

    def set(self, game, steps, cast=(), *, has_phones=True):
        """A new club, after a scene's steps. `cast` is the first seats' characters."""
        self._hang_up()
        self.patches.undo()
        self.run(self._seat, game, has_phones)
        if steps is not None:
            self.run(self._play, steps, cast or scenes.CHARACTERS.get(game))
        return self

    def _seat(self, game, has_phones):
        if self.hall:
            self.hall.store.close()
        self.hall = Hall(Store(next(self._files)))
        self.hall.store.db.execute("PRAGMA synchronous = OFF")
        table = self.table = self.hall.open(None, game)
        seating.enter_as_host(table, "laptop")
        host_is_there = TableAccess(self.hall, table, "laptop").connected(list)
        with host_is_there:
            for number, name in enumerate(self.names[: PACKS[game].rules.seats[-1]], 1):
                if has_phones:
                    seating.join(table, f"phone{number}", name)
                else:
                    seating.add_phoneless(table, HOST, name)
        if has_phones:
            seating.set_host(table, HOST, "phone1", True)
        seating.pick_first(table, HOST, "s1")
        seating.set_options(table, HOST, table.options().but(**scenes.OPTIONS.get(game, {})))

    def _play(self, steps, named):
        table = self.table
        table.start(HOST, None)
        if named:
            others = [each.id for each in table.history.state.box.characters if each.id not in named]
            for seat, character in zip(table.roster.names, [*named, *others], strict=False):
                table.play(Actor(seat=seat), fs.Choose(seat=seat, character=character))
            steps = steps[1:] if steps[:1] == ["undealt"] else [fs.Deal(), *steps]
        for step in steps:
            self.take(step)

    def screen(self, who="host", language="zh"):
        screen = Screen(self, language, LAPTOP if who == "stage" else PHONE, one_device=who == "alone")
        self._screens.append(screen)
        if who in DEVICES:
            self.run(screen.ui.enter_table, TableAccess(self.hall, self.table, DEVICES[who]))
        return screen


class Screen(Wire):
    """Its taps are never doubted."""

    def __init__(self, club, language, size, one_device):
        addresses = SimpleNamespace(
            one_device=one_device,
            current="192.168.1.20",
            candidates=[SimpleNamespace(ip=ip, adapter="Wi-Fi") for ip in ("192.168.1.20", "10.0.0.7")],
            choose=lambda ip: None,
            link=lambda path: f"http://192.168.1.20:8650{path}",
        )
        self.club, self.signals = club, []
        self.http = SimpleNamespace(headers={"Accept-Language": LOCALES[language]})
        self.ui = self.own = Ui(Text(language), addresses, screens_of, self._hear, lambda: None)
        self.ui.width, self.ui.height = size
        self._copy = protocol.PageCopy(0)

    def _hear(self, **signal):
        self.signals.append(signal)

    def do(self, function, *args):
        """With this screen as the current one."""

        def as_current():
            CURRENT.set(self.ui)
            return function(*args)

        return self.club.run(as_current)

    def _draw(self):
        self.ui = demo.screen_for(self.own)
        CURRENT.set(self.ui)
        self.ui.look()
        self._copy.root, self._sent = tree.Tree(itertools.count(10)).mount(demo_frame.next_frame(self.ui))
        return bool(jobs._tasks)

    def drawn_at(self, size, large=False):
        """The whole control tree, as it is sent."""
        for ui in (self.own, self.ui):
            ui.width, ui.height, ui.large_text = *size, large
        while self.do(self._draw):  # again, once the work that it began is done
            pass
        self.page = msgpack.unpackb(msgpack.packb(self._sent, default=tree.encode), strict_map_key=False)
        return self.page

    def sync(self):
        self.drawn_at((self.ui.width, self.ui.height), self.ui.large_text)
        return self

    def event(self, control, name="click", data=None):
        self.do(self.fire, control, name, data)

    def fire(self, control, name, data):
        self._copy.fire(control["_i"], name, data)

    def controls(self):
        return walk(self.page)

    def tap(self, *names):
        for name in names:
            button = self.find(name)
            assert button, f"no button {name!r} among:\n{self.text}"
            self.event(button)
        return self
