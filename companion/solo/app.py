"""One page's sessions, one after another, with nothing shown before it is stored."""

import asyncio
import itertools
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.games.screens import screens_of
from companion.house.model import House
from companion.solo import tables
from companion.solo.database import DeviceDatabase, NotKept, Write
from companion.solo.home import Home
from companion.storage.database import StoreError
from companion.storage.roster import MAIN_CLUB
from companion.text import Language, Text
from companion.ui.shell.session import Session
from companion.ui.ui import Ui

HOME = "/"
FULL = "QuotaExceededError"
FACTS, REFUSED = '["facts",', '{"refused":'
Frame = bytes | str


@dataclass(frozen=True)
class SiteAddresses:
    current: str  # the site's own address, ending in a slash
    one_device: bool = True
    candidates: Sequence[Any] = ()

    def choose(self, ip: str) -> None:
        """There is only the one."""

    def link(self, path: str) -> str:
        return f"{self.current}{path.strip('/')}/"


class App:
    """The `Transport` of its own sessions. The worker gives it the page's frames through `deliver`."""

    def __init__(
        self, database: DeviceDatabase, post: Callable[[Frame], object], address: str, t: Text, large: bool
    ) -> None:
        self.database, self._post = database, post
        self._addresses, self._home = SiteAddresses(address), Home(database)
        self._t, self._large = t, large
        self._inbox: asyncio.Queue[Frame] = asyncio.Queue()
        self._opening: list[Frame] = []  # what the session must hear first
        self._next_route = ""
        self._leaving = asyncio.Event()
        self._redraw: Callable[[], None] = lambda: None

    def deliver(self, frame: Frame) -> None:
        if isinstance(frame, str) and frame.startswith(FACTS):
            self._home.facts |= json.loads(frame)[1]
            self._redraw()
        else:
            self._inbox.put_nowait(frame)

    async def receive(self) -> Frame:
        if self._opening:
            return self._opening.pop()
        await self._keep()  # a change may draw nothing
        return await self._inbox.get()

    async def send(self, frame: Frame) -> None:
        await self._keep()
        if isinstance(frame, str) and frame.startswith(REFUSED):
            self._home.news = json.loads(frame)["refused"]
        else:
            self._post(frame)

    async def _keep(self) -> None:
        try:
            await self.database.keep()
        except NotKept as error:
            raise ConnectionError from error
        if self._leaving.is_set():
            raise ConnectionError

    async def run(self) -> None:
        while not isinstance(registration := await self._inbox.get(), bytes):
            pass
        # A finished game too, so that its result can still be seen and undone.
        route = next(
            (f"/t/{each.code}" for each in tables.rosters(self.database.hall)[:1] if each.round), HOME
        )
        for attempt in itertools.count():
            self._opening = [registration]
            asked = await self._serve(route, attempt)
            try:
                await self.database.keep()
            except NotKept as error:
                self.database.roll_back()
                self._home.news = self._t("solo.full" if str(error) == FULL else "solo.not_kept")
                route = route if tables.is_open_to_us(self.database.hall, route.removeprefix("/t/")) else HOME
            else:
                if not asked and route == HOME:
                    raise RuntimeError("the first screen has failed")
                route = asked or HOME

    async def _serve(self, route: str, attempt: int) -> str:
        """Until the session ends. Gives the route that it asked for, if any."""
        self._leaving.clear()
        self._next_route = ""
        session = Session(self, self._t, self._addresses, screens_of, attempt)
        ui, self._redraw = session.ui, session.redraw
        ui.large_text = self._large

        def signal(go: str = "", **others: object) -> None:
            if not go:
                session.signal(**others)
            elif go == route and not ui.layers:
                session.signal(nothing_open=True)
            else:
                self._next_route = go
                self._leaving.set()

        ui.signal = signal
        await session.serve(lambda ui, _: self._enter(ui, route))
        self._t, self._large = Text(ui.t.language), ui.large_text
        return self._next_route

    def _enter(self, ui: Ui, route: str) -> None:
        hall = self.database.hall
        if route == HOME:
            ui.base, ui.house = self._home, hall.store.house(MAIN_CLUB)
        else:
            ui.enter_table(tables.access_to(hall, route.removeprefix("/t/")))
        if news := self._home.news:
            self._home.news = ""
            ui.say(news)


def start(
    folder: str,
    image: bytes,
    write: Write,
    post: Callable[[Frame], object],
    *,
    address: str,
    language: Language,
    large: bool,
    house: str,
) -> App | None:
    """None if the stored database can't be opened, which leaves it as it is."""
    with suppress(StoreError):
        database = DeviceDatabase(Path(folder), image, write, House.from_stored(house))
        return App(database, post, address, Text(language), large)
    return None
