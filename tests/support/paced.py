"""A table that taps at a human pace, on a clock that it moves itself, and counts every tap."""

from types import SimpleNamespace

from companion import seating
from rules.core.model import Actor
from rules.intel import commands as c
from tests.support.scenes import HOST, Clock
from tests.support.wire import walk

# Brisk, so that a tap which follows somebody else's falls well inside the time in which it may be doubted.
OWN_NEXT_TAP, ANOTHERS_NEXT_TAP = 1, 2
BETWEEN_TURNS = 15


def _keyed(node, key):
    return (each for each in walk(node) if str(each.get("key")).partition("#")[0] == key)


class Paced:
    """A full lobby: the laptop is host, and everyone has scanned in."""

    def __init__(self, local, monkeypatch, players=6):
        self.local, self.table, self.clock = local, local.table, Clock(monkeypatch)
        self.taps = self.questions = self.waited = 0
        self._last = self._tick = None
        loop = SimpleNamespace(call_later=self._call_later)
        monkeypatch.setattr(
            "companion.tables.clocks.countdown.asyncio", SimpleNamespace(get_running_loop=lambda: loop)
        )
        monkeypatch.setattr("companion.ui.shell.session.MAX_EVENTS_A_SECOND", 10**6)
        monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: tuple(range(128)))
        self.laptop = local.host()
        self.phones = {f"s{number}": phone for number, phone in enumerate(local.seat(players), 1)}
        self.pause()

    def _call_later(self, seconds, *call):
        self._tick = (seconds, call)
        return SimpleNamespace(cancel=lambda: None)

    @property
    def state(self):
        return self.table.history.state

    def _sync(self):
        for screen in (self.laptop, *self.phones.values()):
            screen.sync()

    def pause(self):
        self._sync()
        self.clock.wait(BETWEEN_TURNS)

    def given(self, *commands):
        """What happened before the script begins, and so is not counted."""
        for command in commands:
            self.local.run(self.table.play, HOST, command)
        self.pause()
        return self

    def dealt(self, *characters):
        """The first seat is a host, and has the first turn."""
        run, table = self.local.run, self.table
        run(seating.set_seat_host, table, HOST, "s1", True)
        run(seating.pick_first, table, HOST, "s1")
        run(table.start, HOST, None)
        for seat, character in zip(self.phones, characters, strict=True):
            run(table.play, Actor(seat=seat), c.Choose(seat=seat, character=character))
        return self.given(c.Deal())

    def tap(self, screen, *keys):
        """`row > key` is the button in that row. Saying "yes, I meant it" is a tap too."""
        for key in keys:
            self._press(screen, key)
            while asked := next(
                (each for each in ("doubt-more", "echo-more") if any(_keyed(screen.page, each))), None
            ):
                self.questions += 1
                self._press(screen, asked)
            while self.table.countdown:
                seconds, call = self._tick
                self.waited += seconds
                self.clock.wait(seconds)
                self.local.run(*call)
                self._sync()
        return self

    def hold(self, screen):
        self.clock.wait(OWN_NEXT_TAP)
        screen.hold().hold(False)
        self.taps += 1
        return self

    def _press(self, screen, key):
        self.clock.wait(OWN_NEXT_TAP if screen is self._last else ANOTHERS_NEXT_TAP)
        row, _, key = key.rpartition(" > ")
        within = next(_keyed(screen.sync().page, row), None) if row else None
        assert within or not row, f"no row {row!r} among:\n{screen.text}"
        screen.tap_once(next(each for each in _keyed(within, key) if each.get("on_click")) if row else key)
        self._last = screen
        self.taps += 1
        self._sync()
