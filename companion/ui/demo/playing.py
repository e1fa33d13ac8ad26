"""A demo from its start to its end. It has screens of its own, so the real one is found as it was left."""

import asyncio
from collections.abc import Sequence
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any, Literal

from companion.access.table_access import TableAccess
from companion.access.throwaway import Throwaway
from companion.packs.pack import PACKS
from companion.ui import motion
from companion.ui.demo.script import Beat, Script
from companion.ui.doubts import harmless
from companion.ui.events import run
from companion.ui.passing import gate
from companion.ui.screens import screens_of
from companion.ui.ui import CURRENT, Addresses, Ui

DEMO = "demo"  # in the real screen's `memory`
RESUME_SECONDS = 1


@dataclass(frozen=True)
class _NoWayIn:
    """The addresses of a table that no other phone can join."""

    real: Addresses
    one_device: bool = True
    candidates: Sequence[Any] = ()
    current: str = ""

    def choose(self, ip: str) -> None:
        """There are none."""

    def link(self, path: str) -> str:
        return self.real.link(path)


class DemoUi(Ui):
    """A screen at the demo's table. Every way out of it leads back to the real one."""

    def __init__(self, demo: "Demo", access: TableAccess) -> None:
        own = demo.own
        super().__init__(own.t, _NoWayIn(own.addresses), own.find_screens, self._signal, own.refresh)
        self.demo = demo
        self.enter_table(access)
        self.memory[gate.LEFT] = self.sight.round  # the screen doesn't start to go round by itself

    def _signal(self, **signal: object) -> None:
        if self is self.demo.shown:
            self.demo.own.signal(**signal)

    def say(self, text: str, entry: str | None = None, *, is_refusal: bool = False) -> None:
        if self.demo.state != "playing":  # then the caption tells the news
            super().say(text, entry, is_refusal=is_refusal)

    def go(self, path: str) -> None:
        self.demo.leave()

    def back(self) -> None:
        if self.layers and not self.demo.is_scripted:
            super().back()
        else:
            self.demo.leave()


class Demo:
    def __init__(self, own: Ui, script: Script) -> None:
        self.own, self.script = own, script
        self.state: Literal["playing", "paused", "taken_over", "over"] = "playing"
        self.position = 0  # in the script's beats
        self._real_round = own.sight.round if own.at_table else None
        self._already_seated = set(own.sight.names) if own.at_table else set()
        names = [own.t(each) for each in script.names]
        self._throwaway = Throwaway(script.game, script.options, names, script.draws, own.refresh)
        self._screen, self.phone = DemoUi(self, self._throwaway.screen), DemoUi(self, self._throwaway.phone)
        self.shown = self._screen if own.is_stage else self.phone
        self._timer: asyncio.TimerHandle | None = None
        self._play_beat()

    @property
    def beat(self) -> Beat:
        return self.script.beats[self.position]

    @property
    def is_scripted(self) -> bool:
        return self.state in ("playing", "paused")

    @property
    def arrivals(self) -> int:
        """How many have sat down at the real table meanwhile."""
        return len(self.own.sight.names.keys() - self._already_seated) if self.own.at_table else 0

    @property
    def is_overtaken(self) -> bool:
        """By a real game; or its own has been put away."""
        real_round = self.own.sight.round if self.own.at_table else None
        return real_round != self._real_round or not self._throwaway.has_its_game

    def fit(self) -> None:
        """The page tells the real screen of its size, and the demo's menu may change the language."""
        own = self.own
        if self.is_scripted:
            self.shown = self._screen if own.is_stage else self.phone
            self.phone.holding = self.beat.phone == "held"
        else:
            own.t, own.large_text = self.shown.t.at(own.t.game), self.shown.large_text
        for ui in (self._screen, self.phone):
            ui.width, ui.height, ui.keyboard = own.width, own.height, own.keyboard
            ui.zone, ui.large_text = own.zone, own.large_text
            ui.memory[motion.SOUND] = own.memory.get(motion.SOUND)

    # The script

    def _play_beat(self) -> None:
        def play() -> None:
            CURRENT.set(self.phone)
            self.phone.look()
            self.phone.close_all()
            self.beat.play(self.phone, self._throwaway.play)

        self._wait(self.beat.seconds)
        copy_context().run(play)

    def _wait(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, run, self.own, self._go_on)

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _go_on(self) -> None:
        if not self._throwaway.is_as_scripted:  # a keyboard can reach the buttons that a finger can't
            self.take_over()
        elif self.beat is self.script.beats[-1]:
            self.take_over()
            self.state = "over"
        else:
            self.position += 1
            self._play_beat()

    # The viewer's controls

    @harmless
    def pause_or_resume(self) -> None:
        if self.state == "playing":
            self.state = "paused"
            self._stop()
        elif self.state == "paused":
            self.state = "playing"
            self._wait(RESUME_SECONDS)

    @harmless
    def take_over(self) -> None:
        if self.is_scripted:
            self._stop()
            self.state, self.phone.holding = "taken_over", False
            self._throwaway.leave_to(self.shown.access)

    @harmless
    def watch_again(self) -> None:
        begin(self.own)

    @harmless
    def leave(self) -> None:
        end(self.own)
        if not (self.own.at_table or self.own.addresses.one_device):
            self.own.go("/")  # the page was opened for the demo alone

    def close(self) -> None:
        self._stop()
        self._throwaway.close()


def begin(own: Ui) -> None:
    end(own)
    script = next(demo() for game in PACKS if (demo := screens_of(own, game).demo))
    own.memory[DEMO] = Demo(own, script)


def end(own: Ui) -> None:
    if demo := own.memory.pop(DEMO, None):
        demo.close()
        own.refresh()


def screen_for(own: Ui) -> Ui:
    """The one that its page shows now: the demo's, or itself."""
    demo: Demo | None = own.memory.get(DEMO)
    if demo is None:
        return own
    if own.look():
        own.refresh()
    demo.fit()
    if demo.is_overtaken:
        demo.leave()
    return demo.shown if DEMO in own.memory else own
