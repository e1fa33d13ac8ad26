"""One connection to one page, from its first frame to its last.

- A session lives exactly as long as its transport, and is never resumed, so the cookie is checked every time.
- It is drawn only by its own task, so one phone's tap never draws into another, or waits for a dead one.
- Text frames are signals to and from assets/web/link.js; binary ones are Flet's.
"""

import asyncio
import functools
import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from typing import Protocol
from zoneinfo import ZoneInfo

import flet as ft
from pydantic import ConfigDict, JsonValue, TypeAdapter

from companion.flet_bridge import protocol, tree
from companion.flet_bridge.limits import EVENTS, SIGNALS, TAPS
from companion.text import Text
from companion.ui import demo, files, theme
from companion.ui.doubts import Touch
from companion.ui.events import report, run
from companion.ui.forms import drafts
from companion.ui.motion import SOUND
from companion.ui.screens import Screens
from companion.ui.shell import demo_frame, motion, reminders, showing
from companion.ui.shell.tapping import Tapping
from companion.ui.ui import CURRENT, Addresses, Ui
from rules.core.model import Refusal

PATIENCE_SECONDS = 30
MAX_EVENTS_A_SECOND = 50
SIGNAL = TypeAdapter(tuple[str, JsonValue])
TOUCH = TypeAdapter(Touch, config=ConfigDict(allow_inf_nan=False))
ZONE = re.compile(r"[A-Z][\w+-]{0,30}(/[A-Z][\w+-]{0,30}){0,2}", re.ASCII)

Enter = Callable[[Ui, str], None]


class Transport(Protocol):
    """Carries frames between a session and its page. Both raise `ConnectionError` once the page has gone."""

    async def receive(self) -> bytes | str: ...

    async def send(self, frame: bytes | str) -> None: ...


class Session:
    def __init__(
        self,
        transport: Transport,
        t: Text,
        addresses: Addresses,
        find_screens: Callable[[str], Screens],
        attempt: int = 0,
    ) -> None:
        """`attempt` counts the page's connections."""
        self.transport = transport
        self.outbox: list[bytes | str] = []
        self.sending = asyncio.Lock()
        self.awake = asyncio.Event()
        self.stale = False
        self.secret_shown: str | None = None
        self.own = Ui(t, addresses, find_screens, self.signal, self.redraw)
        self.ui = self.own  # or the demo's, while that is showing
        self.page = protocol.PageCopy(attempt)
        self.tapping = Tapping(lambda wanted: tree.path_to(self.page.root, wanted), self._draw_own)
        self.counts_down = False  # this phone began the countdown, and so expects its end

    def signal(self, **signal: object) -> None:
        self.outbox.append(json.dumps(signal))
        self.awake.set()

    def redraw(self) -> None:
        self.stale = True
        self.awake.set()

    async def serve(self, enter: Enter) -> None:
        """`enter` sets the screen up for the page's route, or refuses it."""
        CURRENT.set(self.ui)
        try:
            with ExitStack() as stack:
                route = await asyncio.wait_for(self._register(), PATIENCE_SECONDS)
                stack.callback(demo.end, self.own)
                enter(self.ui, route)
                if self.ui.at_table:
                    stack.enter_context(self.ui.access.connected(self.awake.set))
                self._look()
                self._first_frame()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._draw_forever())
                    tasks.create_task(self._listen())
        except* Refusal as refusals:
            refusal = refusals.exceptions[0]
            assert isinstance(refusal, Refusal)
            with suppress(ConnectionError):
                await self.transport.send(json.dumps({"refused": self.ui.sentence(refusal.note)}))
        except* (ConnectionError, TimeoutError):
            pass
        except* Exception as errors:
            report(errors.exceptions[0])
        finally:
            # These point back at the screen, and a cycle would wait long for the collector.
            del self.own, self.ui, self.transport, self.page, self.tapping

    async def _receive(self) -> protocol.Message:
        """A message of Flet's, or a signal."""
        received = await self.transport.receive()
        try:
            if isinstance(received, bytes):
                return protocol.decoded(received)
            name, value = SIGNAL.validate_json(received)
            if name in (protocol.REGISTER, protocol.EVENT):
                raise ValueError("not a signal")
            return protocol.Message(name, value)
        except (ValueError, TypeError) as error:
            raise Refusal("bad_request") from error

    async def _register(self) -> str:
        while True:
            action, body = await self._receive()
            if action == protocol.REGISTER and isinstance(page := body.get("page"), dict):
                self._resize(page)
                return str(page.get("route", ""))

    def _resize(self, size: Mapping[str, object]) -> None:
        width, height = size.get("width"), size.get("height")
        if (
            isinstance(width, int | float)
            and isinstance(height, int | float)
            and 100 <= width <= 1e4 >= height >= 100
        ):
            self.own.width, self.own.height, self.own.keyboard = width, height, 0
            if isinstance(keyboard := size.get("keyboard"), int | float) and 0 < keyboard < height - 100:
                self.own.keyboard = keyboard
                self.signal(above_keyboard=True)
            self.redraw()

    async def _listen(self) -> None:
        second, events = 0, 0
        while True:
            action, body = await self._receive()
            CURRENT.set(self.ui)
            now = int(asyncio.get_running_loop().time())
            second, events = now, events + 1 if now == second else 1
            if events > MAX_EVENTS_A_SECOND:
                await asyncio.sleep(1)
            if action == protocol.EVENT and body.get("name") in EVENTS:
                self._handle(body.get("target"), body["name"], body.get("data"))
                await self._flush()  # before the other phones are drawn
            elif action in SIGNALS:
                self._handle(None, str(action), body)
                await self._flush()
            elif action == "size" and isinstance(body, dict):
                self._resize(body)
            elif action == "touch":
                with suppress(ValueError):
                    self.tapping.touch = TOUCH.validate_python(body)
            elif action == reminders.NUDGE:
                reminders.hear(self.own, body)
            elif action == SOUND:
                self.own.memory[SOUND] = self.ui.memory[SOUND] = bool(body)
                self.redraw()
            elif action == "zone" and isinstance(body, str) and ZONE.fullmatch(body):
                with suppress(ValueError, LookupError, OSError):
                    self.own.zone = ZoneInfo(body)
            elif action == "ping":
                self.signal(pong=True)
                if self.own.at_table:
                    self.own.access.awake()
            elif action == "cover":
                run(self.ui, functools.partial(showing.cover, self.ui, everything=bool(body)))
            elif action == "file" and isinstance(body, dict):
                run(self.ui, functools.partial(files.receive, self.ui, body))
            elif action == "draft":
                run(self.ui, functools.partial(drafts.resume_from_tab, self.ui, str(body)))
            elif action == "back":
                run(self.ui, self.ui.back)

    def _handle(self, target: object, name: str, data: object) -> None:
        """A tap is judged against all that others have done before it, and its own frame is drawn apart."""
        self._catch_up()
        if name in TAPS:
            was_counting = self.ui.at_table and self.ui.sight.countdown
            self.tapping.take(self.ui, target, name, data)
            self._draw_own()
            if self.ui.at_table and not was_counting:
                self.counts_down = bool(self.ui.sight.countdown)
        else:
            self.page.fire(target, name, data)

    def _first_frame(self) -> None:
        view = ft.View([demo_frame.next_frame(self.ui)], bgcolor=theme.INK, padding=0)
        self.outbox.append(self.page.first_frame(view, self.ui.t("app"), theme.page_theme()))
        motion.follow(self.ui)
        self.signal(ready=True)
        # A phone that wakes or reloads has missed the latest step, which may be only a moment old.
        line = self.ui.latest_line
        if line and line.game and line.by not in ("", self.ui.sight.names.get(self.ui.sight.me or "")):
            age = max(0.0, time.time() - line.at)
            self.page.root.moved = tree.ButtonsMoved(time.monotonic() - age, own=False, cause=line)

    async def _flush(self) -> None:
        async with self.sending:
            outbox, self.outbox = self.outbox, []
            if outbox:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    for each in outbox:
                        await self.transport.send(each)

    async def _draw_forever(self) -> None:
        while True:
            await self._flush()
            await self.awake.wait()
            self.awake.clear()
            self._catch_up()

    def _look(self) -> bool:
        left, self.ui = self.ui, demo.screen_for(self.own)
        if left is not self.ui:
            motion.leave(left)
        CURRENT.set(self.ui)
        return self.ui.look()

    def _catch_up(self) -> None:
        """With nothing new to see there is no frame, so not even a redraw betrays a private step."""
        if self._look():
            self._draw(tree.ButtonsMoved(time.monotonic(), self.counts_down, self.ui.latest_line))
            self.counts_down = self.counts_down and bool(self.ui.sight.countdown)
        elif self.stale:
            self._draw(tree.ButtonsMoved(time.monotonic(), own=False) if self.ui.has_lapsed else None)

    def _draw_own(self) -> None:
        if self._look() | self.stale:
            self._draw(tree.ButtonsMoved(time.monotonic(), own=True))

    def _draw(self, moved: tree.ButtonsMoved | None = None) -> None:
        """The caller flushes. The page hears of a secret before it comes, and of its end after it goes."""
        self.stale = False
        start = len(self.outbox)
        self.ui.frame += 1
        drawn = demo_frame.next_frame(self.ui)
        motion.follow(self.ui)
        if patch := self.page.next_frame(drawn, moved):
            self.outbox.append(patch)
        self.ui.has_lapsed = False
        if self.ui.secret_shown != self.secret_shown:
            self.secret_shown = self.ui.secret_shown
            self.outbox.insert(
                start if self.secret_shown else len(self.outbox),
                json.dumps({"secret_shown": self.secret_shown}),
            )
