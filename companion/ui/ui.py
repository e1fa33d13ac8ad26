"""One screen's own state: what it sees, what is open on it, and how it acts on the table."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec

import flet as ft

from companion.house.model import House
from companion.tables.sight import Sight
from companion.tables.table import Echo, Table
from companion.tables.visit import Visit
from companion.text import Text
from companion.ui import theme
from companion.web.network import Addresses
from rules.core.game import Command
from rules.core.model import Actor, Note, Refusal, SeatId

# A second tap this soon is a bounce, or was meant for what the button said before.
SETTLE_SECONDS = 0.3
GRAVE_SETTLES = 6  # as long as a second person may take to answer the same question
TOAST_SECONDS = 4
SCENE = "scene"  # aimed at whatever is on top: when that changes, every button has moved
P = ParamSpec("P")
Action = Callable[[], object]


@dataclass(frozen=True)
class Panel:
    """A sheet over the screen, or a whole page. Text fields go on pages, clear of the keyboard."""

    title: str
    body: Sequence[ft.Control]  # scrolls
    header: Sequence[ft.Control] = ()
    footer: Sequence[ft.Control] = ()
    page: bool = False
    keys: bool = False  # the footer is tall; on a wide screen, a page's moves beside its body
    lasting: bool = False  # stays open when the host goes back to the lobby
    secret: bool = False  # covers itself when left alone
    slow: bool = False  # a secret that takes long to read or scan, and so is left alone for longer
    subject: str = ""  # when this changes, a page scrolls back to its top


# Drawn afresh on every change. One that no longer applies returns None, and is closed.
Layer = Callable[["Ui"], Panel | None]


class Toast(NamedTuple):
    text: str
    entry: str | None


class Ui:
    def __init__(self, t: Text, addresses: Addresses, signal: Callable[..., None], wake: Callable[[], None]):
        self.t = t
        self.addresses = addresses
        self.signal = signal  # to the script in the page
        self.refresh = wake
        self.visit: Visit | None = None
        self.base: Layer | None = None  # the whole screen, where there is no table
        self.house = House()
        self.width, self.height = 360.0, 640.0  # before zooming
        self.large_text = False
        self.accent = theme.STAMP
        self.layers: list[Layer] = []
        self.lasting: list[Layer] = []
        self.holding = False
        self.secret_layer: Layer | None = None
        self.veil: Literal["hold", "page", "slow"] | None = None  # how the last frame's secret is guarded
        self.toast: Toast | None = None
        self.echo: Echo | None = None
        self.memory: dict[str, Any] = {}  # small things that screens keep between frames
        self.frame = 0
        self.serials = itertools.count()
        self._id = secrets.token_hex(8)
        self._sight: Sight | None = None
        self._last_tap = 0.0
        self._aims: dict[str, tuple[Hashable, int, float]] = {}

    # What it sees

    @property
    def sight(self) -> Sight:
        if self._sight is None:
            raise Refusal("not_at_table")
        return self._sight

    @property
    def at(self) -> Visit:
        if self.visit is None:
            raise Refusal("not_at_table")
        return self.visit

    @property
    def is_wide(self) -> bool:
        return self.width > self.height

    def look(self) -> bool:
        """Take a fresh sight of the table, and say whether anything in it has changed."""
        if self.visit is None:
            return False
        before, now = self._sight, self.visit.sight()
        self._sight, self.house = now, now.house
        if before and (before.round, before.me) != (now.round, now.me):
            self.layers = [layer for layer in self.layers if layer in self.lasting and now.round is None]
            self.holding, self.echo = False, None
        if before and now.news and now.news != before.news:
            self.say(self.sentence(now.news))
        unheard = now.announcement != before.announcement if before else self.visit.missed()
        if unheard and now.announcement and not now.borrowed:
            self.say(self.t.note(now.announcement.notes[0], now.announcement.names))
        return now != before

    def name(self, seat: SeatId) -> str:
        return self.sight.names.get(seat) or self.t("someone")

    def sentence(self, note: Note) -> str:
        return self.t.note(note, self._sight.names if self._sight else {})

    # What is open

    def open(self, layer: Layer) -> None:
        self.layers.append(layer)

    def replace(self, layer: Layer) -> None:
        self.layers[-1:] = [layer]

    def close(self) -> None:
        del self.layers[-1:]

    def dismiss(self, layer: object) -> None:
        """Close this one wherever it lies, if it is still open."""
        self.layers = [each for each in self.layers if each is not layer]

    def back(self) -> None:
        """The phone's own gesture."""
        if self.layers:
            self.close()
        elif self.base:
            self.go("/")
        else:
            self.signal(nothing_open=True)

    def close_all(self) -> None:
        self.layers.clear()

    def say(self, text: str, entry: str | None = None) -> None:
        toast = self.toast = Toast(text, entry)

        def fade() -> None:
            if self.toast is toast:
                self.toast = None
                self.refresh()

        asyncio.get_running_loop().call_later(TOAST_SECONDS, fade)

    def go(self, path: str) -> None:
        self.signal(go=path)

    # Acting. A refusal raised from a tap is shown, and whatever is open stays open.

    def act(
        self, change: Callable[Concatenate[Table, Actor, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        change(self.at.table, self.at.actor, *args, **kwargs)

    def send(self, command: Command, *, insist: bool = False, rapid: bool = False) -> None:
        tap = None if rapid else f"{self._id}:{self.frame}"
        self.at.table.play(self.at.actor, command, tap, insist=insist)

    def finish(self, command: Command) -> None:
        """Send a command and go back to the table."""
        self.send(command)
        self.close_all()

    def aim(self, slot: str, at: Hashable) -> str:
        """A key for a button whose meaning changes: old taps miss it, and it ignores the first new ones."""
        was, count, _ = self._aims.get(slot, (None, 0, 0.0))
        if not count or was != at:
            self._aims[slot] = (at, count + 1, time.monotonic())
        return f"{slot}#{self._aims[slot][1]}"

    def grave(self, slot: str, action: Action) -> Action:
        """An action with no way back, on an aimed button that appears where a late answer may land."""

        def guarded() -> None:
            if time.monotonic() - self._aims[slot][2] < GRAVE_SETTLES * SETTLE_SECONDS:
                raise Refusal("moved_on")
            action()

        return guarded

    def takes_tap(self, key: str, rapid: bool) -> bool:
        now = time.monotonic()
        changes = [self._aims[slot][2] for slot in (SCENE, key.rpartition("#")[0]) if slot in self._aims]
        if not rapid and now - max([self._last_tap, *changes]) < SETTLE_SECONDS:
            return False
        self._last_tap = 0.0 if rapid else now
        return True


CURRENT: ContextVar[Ui] = ContextVar("ui")
