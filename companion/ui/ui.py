"""One screen's own state: what it sees, what is open on it, and how it acts on the table."""

import asyncio
import itertools
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, Protocol

import flet as ft

from companion.access import repeats
from companion.access.sight import Sight
from companion.access.table_access import TableAccess
from companion.house.model import House
from companion.storage.records import Line
from companion.tables.table import Table
from companion.text import Text
from companion.ui import measure, theme
from companion.ui.doubts import LASTING_SECONDS, UNANSWERED_SECONDS, Doubt, harmless
from rules.core.game import Command
from rules.core.model import Actor, Note, Refusal, SeatId

TOAST_SECONDS = 4
# In font sizes: twelve ordinary letters, and about nine for a name that shares two short lines with a phrase.
SHORT_NAME, CROWDED_NAME = 6.6, 5
WIDE_STAGE, UPRIGHT_STAGE = (940, 560), (720, 880)  # the least width and height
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
    reminds: bool = False  # a question that nobody need answer
    subject: str = ""  # when this changes, a page scrolls back to its top


# Drawn afresh on every change. One that no longer applies returns None, and is closed.
Layer = Callable[["Ui"], Panel | None]


class Addresses(Protocol):
    """Where other phones can reach this app."""

    @property
    def one_device(self) -> bool:
        """There is no server, so no other phone can join, and a link leads to the static site."""

    @property
    def candidates(self) -> Sequence[Any]:
        """Each has an `ip`, and its network `adapter`'s name."""

    @property
    def current(self) -> str: ...

    def choose(self, ip: str) -> None: ...

    def link(self, path: str) -> str: ...


class Toast(NamedTuple):
    text: str
    entry: str | None
    is_refusal: bool


@dataclass
class Answers:
    """The place on a board that is kept for answering questions, and holds no other button."""

    question: Panel | None = None  # offered to the board in this frame
    awaited: tuple[str, object] | None = None  # what it last asked, and the log's latest line then
    answered: tuple[str, object] | None = None  # what stands there once that is over, and until which line


class Ui:
    def __init__(
        self,
        t: Text,
        addresses: Addresses,
        find_screens: Callable[[str], Any],
        signal: Callable[..., None],
        wake: Callable[[], None],
    ) -> None:
        self.t = t
        self.addresses = addresses
        self.find_screens = find_screens  # use `screens.screens_of`
        self.signal = signal  # to the script in the page
        self.refresh = wake
        self._access: TableAccess | None = None
        self.base: Layer | None = None  # the whole screen, where there is no table
        self.house = House()
        self.width, self.height = 360.0, 640.0  # before zooming
        self.keyboard = 0.0  # how much of that height it covers
        self.large_text = False
        self.accent = theme.STAMP
        self.layers: list[Layer] = []
        self.lasting: list[Layer] = []
        self.holding = False
        self.secret_layer: Layer | None = None
        self.secret_shown: Literal["hold", "page", "slow"] | None = (
            None  # how the last frame's secret is guarded
        )
        self.toast: Toast | None = None
        self.doubts: list[Doubt] = []  # the first is being asked about
        self.has_lapsed = False  # a question or a covered page has gone by itself since the last frame
        self.repeat: repeats.Repeat | None = None  # an entry that this screen is to settle
        self.answers = Answers()
        self.zone: tzinfo | None = None  # the phone's
        self.memory: dict[str, Any] = {}  # small things that screens keep between frames
        self.frame = 0
        self.serials = itertools.count()
        self._id = secrets.token_hex(8)
        self._sight: Sight | None = None
        self._begun: int | None = None  # the table's count of commands when the lowest layer was opened
        self._aims: dict[str, tuple[object, int]] = {}

    # What it sees

    @property
    def sight(self) -> Sight:
        if self._sight is None:
            raise Refusal("not_at_table")
        return self._sight

    @property
    def access(self) -> TableAccess:
        if self._access is None:
            raise Refusal("not_at_table")
        return self._access

    @property
    def at_table(self) -> bool:
        """The lookup and Ask also open with no table."""
        return self._access is not None

    def enter_table(self, access: TableAccess) -> None:
        self._access = access
        self.look()

    @property
    def latest_line(self) -> Line | None:
        return next(iter(self._sight.recent), None) if self._sight else None

    @property
    def is_wide(self) -> bool:
        return self.width > self.height

    @property
    def is_stage(self) -> bool:
        """A laptop, TV or tablet, which the table reads together, whether or not it has a seat."""
        width, height = WIDE_STAGE if self.is_wide else UPRIGHT_STAGE
        return self.width >= width and self.height >= height

    @property
    def _shows_news(self) -> bool:
        """A stage that acts a step out tells its news itself, and a toast would give it away."""
        return self.is_stage and not self.layers and self.find_screens(self.sight.game).motion is not None

    def look(self) -> bool:
        """Take a fresh sight of the table, and say whether anything in it has changed."""
        if self._access is None:
            return False
        before, now = self._sight, self._access.sight()
        self._sight, self.house, self.t = now, now.house, self.t.at(now.game)
        if before and (before.round, before.me) != (now.round, now.me):
            self.layers = [layer for layer in self.layers if layer in self.lasting and now.round is None]
            self.holding, self.doubts = False, []
        if before and now.news and now.news != before.news and not self._shows_news:
            self.say(self.sentence(now.news))
        unheard = now.announcement != before.announcement if before else self._access.missed()
        if unheard and now.announcement and not now.borrowed:
            self.say(self.t.note(now.announcement.notes[0], now.announcement.names))
        asked, self.repeat = self.repeat, repeats.first_for(self._access.table, now.actor)
        return now != before or self.repeat is not asked

    @contextmanager
    def worded_for(self, game: str) -> Iterator[None]:
        """For drawing another game than the table's. A `part` is drawn later, so hand it `t`."""
        own, self.t = self.t, self.t.at(game)
        try:
            yield
        finally:
            self.t = own

    def name(self, seat: SeatId) -> str:
        return self.sight.names.get(seat) or self.t("someone")

    def short_name(self, seat: SeatId, room: float = SHORT_NAME) -> str:
        """For a label in a phone's narrow places, where a long name would push out the words round it."""
        return self.name(seat) if self.is_stage else measure.shortened(self.name(seat), room)

    @property
    def short_names(self) -> dict[SeatId, str]:
        return {seat: self.short_name(seat) for seat in self.sight.names}

    def sentence(self, note: Note) -> str:
        return self.t.note(note, self._sight.names if self._sight else {})

    def local_time(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.zone)

    # What is open

    @harmless
    def open(self, layer: Layer) -> None:
        if self._access and not self.layers:
            self._begun = self._access.table.commands_played
        self.layers.append(layer)

    @harmless
    def replace(self, layer: Layer) -> None:
        self.layers[-1:] = [layer]

    @harmless
    def close(self) -> None:
        del self.layers[-1:]

    def dismiss(self, layer: object) -> None:
        """Close this one wherever it lies, if it is still open."""
        self.layers = [each for each in self.layers if each is not layer]

    def back(self) -> None:
        """The phone's own gesture."""
        if self.doubts and self.layers:
            self.answer(self.doubts[0], False)
        elif self.layers:
            self.close()
        elif self.base:
            self.go("/")
        else:
            self.signal(nothing_open=True)

    @harmless
    def close_all(self) -> None:
        self.layers.clear()

    def say(self, text: str, entry: str | None = None, *, is_refusal: bool = False) -> None:
        toast = self.toast = Toast(text, entry, is_refusal)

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
        change(self.access.table, self.access.actor, *args, **kwargs)

    def send(self, command: Command, *, insist: bool = False, rapid: bool = False) -> None:
        tap = None if rapid else f"{self._id}:{self.frame}"
        begun = self._begun if self.layers else None
        self.access.table.play(self.access.actor, command, tap, insist=insist, begun=begun)

    def unseen(self) -> Command | None:
        """What another has entered while this tap was on its way."""
        return self.access.table.unseen_by(self.access.actor, self._begun if self.layers else None)

    def finish(self, command: Command) -> None:
        """Send a command and go back to the table."""
        self.send(command)
        self.close_all()

    def aim(self, slot: str, at: object) -> str:
        """A key for a button whose meaning changes: old taps miss it, and a late one is asked about."""
        was, count = self._aims.get(slot, (None, 0))
        if not count or was != at:
            self._aims[slot] = (at, count + 1)
        return f"{slot}#{self._aims[slot][1]}"

    # Taps in doubt

    def ask_if_meant(self, doubt: Doubt, action: Action) -> None:
        if doubt not in self.doubts:
            self.doubts.append(doubt)
        doubt.actions.append(action)
        self.signal(asked=doubt.kind)
        taps = len(doubt.actions)

        def lapse_if_untouched() -> None:
            if len(doubt.actions) == taps:
                self.let_lapse(doubt)

        seconds = LASTING_SECONDS if doubt.lasting else UNANSWERED_SECONDS
        asyncio.get_running_loop().call_later(seconds, lapse_if_untouched)

    def let_lapse(self, doubt: Doubt) -> None:
        """Silence is agreement. Whatever takes the question's place is then as new as another's step."""
        if doubt in self.doubts:
            self.answer(doubt, False)
            self.has_lapsed = True
            if doubt.lasting:
                self.say(self.t("doubt.lapsed", what=doubt.label))

    @harmless  # this is the check itself
    def answer(self, doubt: Doubt, meant: bool) -> None:
        if doubt in self.doubts:
            self.doubts.remove(doubt)
            self.refresh()
            for action in doubt.actions if meant else ():
                action()


CURRENT: ContextVar[Ui] = ContextVar("ui")
