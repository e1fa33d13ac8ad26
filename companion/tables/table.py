"""One table's only writer: a change is checked, applied, committed, and only then shown."""

import asyncio
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from companion.games.registry import PACKS
from companion.house.model import House
from companion.tables.history import History, Mark
from companion.tables.room import Device, Room
from companion.tables.store import Line, Store
from rules.core.game import DRAWS, Chance, Command
from rules.core.model import SEAT_ARGUMENTS, Actor, Note, Refusal, note

RECENT_LINES = 6
ECHO_SECONDS = 10
RUN_SECONDS = 4
COUNTDOWN_SECONDS = 3


class Echo(Refusal):
    """Someone else has just entered the same thing. Sent again with `insist`, it lands."""

    def __init__(self, command: Command, first_by: str | None) -> None:
        super().__init__("echo_by" if first_by else "echo", text=first_by or "")
        self.command = command


class Played(NamedTuple):
    command: Command
    person: str
    by: str | None
    at: float


class Spotlight(NamedTuple):
    """Something that one person put on the table screen, or on every screen."""

    subject: object
    everywhere: bool


def fresh_draws() -> tuple[int, ...]:
    return tuple(secrets.randbits(64) for _ in range(DRAWS))


class Table:
    def __init__(self, store: Store, room: Room) -> None:
        self.store = store
        self.room = room
        self.house: House = store.house(room.club)
        self.history = History.load(store, room.round).seated(room) if room.round else None
        self.recent = store.lines(room.code, RECENT_LINES)
        self.announcement: Line | None = None
        self.spotlight: Spotlight | None = None
        self.countdown: int | None = None
        self.closed = False
        self.online: Counter[Device] = Counter()
        self.listeners: set[Callable[[], None]] = set()
        self.last_used = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._seen: deque[str] = deque(maxlen=64)
        self._played: deque[Played] = deque(maxlen=16)
        self._run: Played | None = None

    @property
    def in_play(self) -> bool:
        return self.history is not None and not self.history.finished

    def options(self) -> Any:
        return PACKS[self.room.game].rules.options_type.model_validate(
            self.room.options.get(self.room.game, {})
        )

    def notify(self) -> None:
        self.last_used = time.monotonic()
        for listener in self.listeners:
            listener()

    def _line(self, actor: Actor, notes: tuple[Note, ...], kind: str, room: Room) -> Line | None:
        """Write a line of the log, unless there is nothing public to say."""
        if not notes:
            return None
        known = self.room.names | room.names
        named = {str(each.args[key]) for each in notes for key in SEAT_ARGUMENTS & each.args.keys()}
        names = {seat: known[seat] for seat in sorted(named & known.keys())}
        line = Line(time.time(), known.get(actor.seat or ""), notes, names, kind)
        self.store.add_line(room, line)
        return line

    def _show(self, line: Line | None) -> None:
        if line:
            self.recent = (line, *self.recent)[:RECENT_LINES]
            self._run = None
            if line.kind == "loud":
                self.announcement = line
        self.notify()

    # The room

    def change(self, room: Room, actor: Actor, said: Note | None = None, *, loud: bool = False) -> None:
        with self.store.saving():
            self.store.put_room(room)
            line = self._line(actor, (said,) if said else (), "loud" if loud else "step", room)
        self.room = room
        self.history = self.history and self.history.seated(room)
        self._show(line)

    def _require_round(self, aimed_at: int | None) -> None:
        if aimed_at != self.room.round:
            raise Refusal("moved_on")

    def start(self, actor: Actor, after: int | None) -> None:
        """`after` is the round that the host was looking at, so that two taps start one game."""
        actor.require_host()
        self._require_round(after)
        if self.in_play:
            raise Refusal("not_in_play")
        rules, players = PACKS[self.room.game].rules, self.room.players
        if len(players) not in rules.seats:
            raise Refusal(
                "player_count", game=rules.id, least=rules.seats[0], most=rules.seats[-1], has=len(players)
            )
        first = self.room.first if self.room.first in players else secrets.choice(players)
        step = rules.start(self.house.box(rules.id), self.options(), players, first, fresh_draws())
        with self.store.saving():
            history = History.begin(self.store, self.room, step)
            room = self.room.but(round=history.id)
            self.store.put_room(room)
            line = self._line(actor, step.notes, "step", room)
        self._switch(room, history)
        self._show(line)

    def to_lobby(self, actor: Actor, leaving: int | None) -> None:
        """An unfinished game is dropped whole, so that its secrets are never shown."""
        actor.require_host()
        self._require_round(leaving)
        room, abandoned = self.room.but(round=None), self.in_play
        with self.store.saving():
            if leaving and abandoned:
                self.store.delete_round(leaving)
            self.store.put_room(room)
            line = self._line(actor, (note("game_abandoned"),) if abandoned else (), "loud", room)
        self._switch(room, None)
        self.announcement = line or self.announcement
        self.recent = self.store.lines(room.code, RECENT_LINES)
        self.notify()

    def _switch(self, room: Room, history: History | None) -> None:
        self.room, self.spotlight = room, None
        self._move_to(history)
        self._played.clear()

    def _move_to(self, history: History | None) -> None:
        self.history, self._run = history, None
        self._stop_countdown()

    # The game

    def _game(self) -> History:
        if self.history is None:
            raise Refusal("no_game")
        return self.history

    def play(self, actor: Actor, command: Command, tap: str | None = None, *, insist: bool = False) -> None:
        """`tap` is the command's id: the same one lands only once."""
        history, now = self._game(), time.monotonic()
        if tap in self._seen:
            return
        if isinstance(command, Chance):
            command = command.but(draws=fresh_draws())
        run = self._run
        joined = (
            run and run.person == actor.person and now - run.at < RUN_SECONDS and command.joined(run.command)
        )
        if joined:
            command, history = joined, history.at(history.position - 1).seated(self.room)
        step = history.rules.apply(history.state, command, actor)
        if not insist:
            self._refuse_echo(actor, command, now)
        with self.store.saving():
            history = history.then(step, self.room)
            self.store.touch(self.room.code)
            if joined:
                self.store.drop_last_line(self.room.code)
            line = self._line(actor, step.notes, "step", self.room)
        if joined:
            self.recent = self.store.lines(self.room.code, RECENT_LINES, skip=bool(line))
        self._move_to(history)
        self._show(line)
        played = Played(command, actor.person, line and line.by, now)
        self._played.append(played)
        self._run = played if line and not step.tells else None
        if tap:
            self._seen.append(tap)

    def would_take(self, actor: Actor, command: Command) -> bool:
        history = self._game()
        try:
            history.rules.apply(history.state, command, actor)
        except Refusal:
            return False
        return True

    def _refuse_echo(self, actor: Actor, command: Command, now: float) -> None:
        key = command.echo()
        for played in self._played if key else ():
            if (
                played.command.echo() == key
                and played.person != actor.person
                and now - played.at < ECHO_SECONDS
            ):
                raise Echo(command, played.by)

    def cross(self, actor: Actor, mark: Mark) -> None:
        """Undo or redo the step that the mark names."""
        history = self._game()
        if mark not in (history.undo, history.redo):
            raise Refusal("moved_on")
        if mark.tells and not actor.host:
            raise Refusal("undo_needs_host")
        kind, position = ("undo", mark.number - 1) if mark == history.undo else ("redo", mark.number)
        with self.store.saving():
            history = history.at(position).seated(self.room).kept(self.room)
            line = self._line(actor, (mark.label,), kind, self.room)
        self._move_to(history)
        self._played.clear()
        self._show(line)

    # The countdown: a command that lands unless someone stops it

    def count_down(self, actor: Actor, command: Command) -> None:
        history = self._game()
        history.rules.apply(history.state, command, actor)
        if self.countdown is None:
            self._tick(actor, command, COUNTDOWN_SECONDS)

    def _tick(self, actor: Actor, command: Command, left: int) -> None:
        self.countdown = left or None
        if left:
            self._timer = asyncio.get_running_loop().call_later(1, self._tick, actor, command, left - 1)
        else:
            try:
                self.play(actor, command)
            except Refusal as refusal:
                self.announcement = Line(time.time(), None, (refusal.note,), self.room.names, "loud")
        self.notify()

    def _stop_countdown(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.countdown = self._timer = None

    def hold_on(self, actor: Actor) -> None:
        if self.countdown is not None:
            self._stop_countdown()
            self.notify()
            # Stopping matters more than the record of it.
            with suppress(Refusal):
                self.change(self.room, actor, note("hold_on"), loud=True)

    def close(self) -> None:
        self.closed = True
        self._stop_countdown()
        self.notify()
