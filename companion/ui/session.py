"""One WebSocket as one Flet session, with every workaround that Flet needs at a table.

- A session lives exactly as long as its socket, and is never resumed, so the cookie is checked every time.
- It is drawn only by its own task, so one phone's tap never draws into another, or waits for a dead one.
- Text frames are signals to and from assets/web/socket.js; binary ones are Flet's.
"""

import asyncio
import functools
import itertools
import json
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from typing import Any
from zoneinfo import ZoneInfo

import flet as ft
import msgpack
from flet.messaging.protocol import (
    MessageAction,
    PatchControlBody,
    RegisterClientResponseBody,
)
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.text import Text
from companion.ui import shell, theme, tree
from companion.ui.events import report, run
from companion.ui.tapping import Tapping
from companion.ui.ui import CURRENT, Ui
from companion.web.network import Addresses
from rules.core.model import Refusal

PATIENCE_SECONDS = 30
IDS_PER_CONNECTION = 10**7
MAX_EVENTS_A_SECOND = 50
TAPS = ("click", "tap", "pan_down")
EVENTS = (*TAPS, "change", "submit", "pan_end", "pan_cancel")

Enter = Callable[[Ui, str], None]


class Screen:
    def __init__(self, socket: WebSocket, t: Text, addresses: Addresses, attempt: int) -> None:
        self.socket = socket
        self.outbox: list[bytes | str] = []
        self.awake = asyncio.Event()
        self.stale = False
        self.veil: str | None = None
        self.ui = Ui(t, addresses, self.signal, self.redraw)
        self.tapping = Tapping(lambda wanted: tree.path_to(self.root, wanted), self._draw_own)
        self.counts_down = False  # this phone began the countdown, and so expects its end
        self.root = tree.Node(0, ft.View(), {}, None)  # until the first frame
        # The page outlives its sockets, and a new control must not take an old one's number.
        self.tree = tree.Tree(itertools.count(max(tree.FIXED_IDS) + 1 + attempt * IDS_PER_CONNECTION))

    def _send(self, action: MessageAction, body: object) -> None:
        self.outbox.append(b"\x00" + msgpack.packb([action, body], default=tree.encode))
        self.awake.set()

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
                enter(self.ui, route)
                if self.ui.visit:
                    stack.enter_context(self.ui.visit.connected(self.awake.set))
                self.ui.look()
                self._first_frame()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._draw_forever())
                    tasks.create_task(self._listen())
        except* Refusal as refusals:
            refusal = refusals.exceptions[0]
            assert isinstance(refusal, Refusal)
            await self._leave(json.dumps({"refused": self.ui.sentence(refusal.note)}))
        except* (WebSocketDisconnect, TimeoutError):
            pass
        except* Exception as errors:
            report(errors.exceptions[0])
        finally:
            # These point back at the screen, and a cycle would wait long for the collector.
            del self.ui, self.socket, self.root, self.tapping

    async def _leave(self, signal: str) -> None:
        try:
            await self.socket.send_text(signal)
            await self.socket.close()
        except (WebSocketDisconnect, RuntimeError):
            pass

    async def _receive(self) -> tuple[object, Any]:
        """A Flet action and its body, or a signal's name and value."""
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        try:
            if message.get("text") is not None:
                name, value = json.loads(message["text"])
                return str(name), value
            action, body = msgpack.unpackb(message["bytes"][1:])
            return MessageAction(action), dict(body)
        except (ValueError, TypeError, RecursionError) as error:
            raise Refusal("bad_request") from error

    async def _register(self) -> str:
        while True:
            action, body = await self._receive()
            if action == MessageAction.REGISTER_CLIENT and isinstance(page := body.get("page"), dict):
                self._resize(page)
                return str(page.get("route", ""))

    def _resize(self, size: Mapping[str, object]) -> None:
        width, height = size.get("width"), size.get("height")
        if (
            isinstance(width, int | float)
            and isinstance(height, int | float)
            and 100 <= width <= 1e4 >= height >= 100
        ):
            self.ui.width, self.ui.height = width, height
            self.redraw()

    async def _listen(self) -> None:
        second, events = 0, 0
        while True:
            action, body = await self._receive()
            now = int(asyncio.get_running_loop().time())
            second, events = now, events + 1 if now == second else 1
            if events > MAX_EVENTS_A_SECOND:
                await asyncio.sleep(1)
            if action == MessageAction.CONTROL_EVENT and body.get("name") in EVENTS:
                self._handle(body.get("target"), body["name"], body.get("data"))
            elif action == "size" and isinstance(body, dict):
                self._resize(body)
            elif action == "touch":
                with suppress(ValueError, TypeError):
                    across, down = map(float, body)
                    self.tapping.place = across, down
            elif action == "zone":
                with suppress(ValueError, LookupError, OSError):
                    self.ui.zone = ZoneInfo(str(body))
            elif action == "ping":
                self.signal(pong=True)
                if self.ui.visit:
                    self.ui.visit.awake()
            elif action == "cover":
                run(self.ui, functools.partial(shell.cover, self.ui, everything=bool(body)))
            elif action == "back":
                run(self.ui, self.ui.back)

    def _handle(self, target: object, name: str, data: object) -> None:
        """A tap is judged against all that others have done before it, and its own frame is drawn apart."""
        self._catch_up()
        if name in TAPS:
            was_counting = self.ui.visit and self.ui.sight.countdown
            self.tapping.take(self.ui, target, name)
            self._draw_own()
            if self.ui.visit and not was_counting:
                self.counts_down = bool(self.ui.sight.countdown)
        elif path := tree.path_to(self.root, lambda node: node.id == target):
            control = path[-1].control
            if handler := getattr(control, f"on_{name}", None):
                handler(*([ft.Event(name, control, data=data)] if name == "change" else []))

    def _first_frame(self) -> None:
        page = ft.Page(self)  # type: ignore[arg-type]
        page.theme = page.dark_theme = theme.page_theme()
        page.theme_mode, page.title = ft.ThemeMode.DARK, self.ui.t("app")
        page.views = [self._view()]
        mounted = self.tree.mount(page)
        (self.root,) = mounted.fields["views"].values()
        self._send(MessageAction.REGISTER_CLIENT, RegisterClientResponseBody("", mounted, ""))
        self.signal(ready=True)

    def _view(self) -> ft.View:
        return ft.View([shell.draw(self.ui)], bgcolor=theme.INK, padding=0)

    async def _draw_forever(self) -> None:
        while True:
            outbox, self.outbox = self.outbox, []
            async with asyncio.timeout(PATIENCE_SECONDS):
                for frame in outbox:
                    await (
                        self.socket.send_text(frame)
                        if isinstance(frame, str)
                        else self.socket.send_bytes(frame)
                    )
            await self.awake.wait()
            self.awake.clear()
            self._catch_up()

    def _catch_up(self) -> None:
        """With nothing new to see there is no frame, so not even a redraw betrays a private step."""
        if self.ui.look():
            self._draw(tree.Shift(time.monotonic(), own=self.counts_down))
            self.counts_down = self.counts_down and bool(self.ui.sight.countdown)
        elif self.stale:
            self._draw()

    def _draw_own(self) -> None:
        if self.ui.look() | self.stale:
            self._draw(tree.Shift(time.monotonic(), own=True))

    def _draw(self, shift: tree.Shift | None = None) -> None:
        """The page hears of a secret before it arrives, and of its end only after it has gone."""
        self.stale = False
        start = len(self.outbox)
        self.ui.frame += 1
        if patch := self.tree.patch(self.root, self._view(), shift):
            self._send(MessageAction.PATCH_CONTROL, PatchControlBody(self.root.id, patch))
        if self.ui.veil != self.veil:
            self.veil = self.ui.veil
            self.outbox.insert(start if self.veil else len(self.outbox), json.dumps({"veil": self.veil}))
