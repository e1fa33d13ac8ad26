"""One table's only writer: a change is checked, applied, committed, and only then shown."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from companion.house.model import House
from companion.packs.pack import PACKS
from companion.storage.records import Line
from companion.storage.roster import Device, Roster
from companion.storage.store import Store
from companion.tables.clocks.countdown import Countdown
from companion.tables.clocks.presence import Presence
from companion.tables.clocks.turn_clock import TurnClock
from companion.tables.history import History, Undoable
from companion.tables.recent_commands import RecentCommands
from companion.tables.replay import Replay
from companion.tables.seat_updates import roster_after
from rules.core.game import DRAWS, Chance, Command
from rules.core.model import SEAT_ARGUMENTS, Actor, Note, Refusal, SeatId, note, shuffled

RECENT_LINES = 6
COUNTDOWN_SECONDS = 3


class Spotlight(NamedTuple):
    """Something that one person put on the table screen, or on every screen."""

    subject: object  # plain data: a lookup entry, or something that the game's screens can draw
    everywhere: bool


def fresh_draws() -> tuple[int, ...]:
    return tuple(secrets.randbits(64) for _ in range(DRAWS))


class Table:
    def __init__(self, store: Store, roster: Roster) -> None:
        self.store = store
        self.roster = roster
        self.house: House = store.house(roster.club)
        self.history = (
            History.load(store, roster.round).seated(roster).reboxed(self.house) if roster.round else None
        )
        self.recent = store.lines(roster.code, RECENT_LINES)
        self.clock = TurnClock(self.history, self.recent[0].at if self.recent else None)
        self.announcement: Line | None = None
        self.news: Note | None = None  # of the last step, for the screens that are awake
        self.heard: dict[Device, Line | None] = {}  # the last announcement that each was awake for
        self.spotlight: Spotlight | None = None
        self.replay: Replay | None = None
        self.first_looks: dict[SeatId | None, int | None] = {}  # each seat's last round with one
        self.deals = 0  # goes up with each deal and change of game, which end a borrower's look
        self.showings = 0  # goes up when a notebook is shown in a recap, or hidden again
        self.presence = Presence()
        self.closed = False
        self.tabs: dict[Device, list[object]] = {}  # each connected browser's tabs, oldest first
        self.listeners: set[Callable[[], None]] = set()
        self.last_used = time.monotonic()
        self.after_change: Callable[[Table], None] = lambda table: None  # the hall's, unlike `listeners`
        self._commands = RecentCommands()
        self._countdown = Countdown(self.notify)

    @property
    def in_play(self) -> bool:
        return self.history is not None and not self.history.finished

    @property
    def countdown(self) -> int | None:
        return self._countdown.left

    def options(self) -> Any:
        roster = self.roster
        return PACKS[roster.game].rules.options_type.model_validate(roster.options.get(roster.game, {}))

    def draws(self) -> tuple[int, ...]:
        return fresh_draws()

    def notify(self) -> None:
        self.last_used = time.monotonic()
        self._wake_screens()

    def _wake_screens(self) -> None:
        for listener in self.listeners:
            listener()

    @contextmanager
    def _saving(self, *, grows: bool = True) -> Iterator[None]:
        if self.closed:
            raise Refusal("no_such_table")
        with self.store.saving():
            if grows:
                self.store.require_space(self.roster)
            yield

    def _line(self, actor: Actor, notes: tuple[Note, ...], kind: str, roster: Roster) -> Line | None:
        """Write a line of the log, unless there is nothing public to say."""
        if not notes:
            return None
        known = self.roster.names | roster.names
        named = {str(each.args[key]) for each in notes for key in SEAT_ARGUMENTS & each.args.keys()}
        names = {seat: known[seat] for seat in sorted(named & known.keys())}
        game = roster.game if roster.round else None
        by = known.get(actor.seat or "", None if actor.host else "")  # the door and the app sign nothing
        line = Line(time.time(), by, notes, names, kind, game)
        self.store.add_line(roster, line)
        return line

    def _show(self, line: Line | None) -> None:
        if line:
            self.recent = (line, *self.recent)[:RECENT_LINES]
            self._commands.end_run()
            if line.kind == "loud":
                self.announcement = line
        self.notify()
        self.after_change(self)

    # The roster

    def change(self, roster: Roster, actor: Actor, said: Note | None = None, *, loud: bool = False) -> None:
        with self._saving():
            self.store.put_roster(roster)
            line = self._line(actor, (said,) if said else (), "loud" if loud else "step", roster)
        self.roster = roster
        self.history = self.history and self.history.seated(roster)
        self._show(line)

    def change_house(self, actor: Actor, house: House) -> None:
        with self._saving():
            self.store.put_house(self.roster.club, house)
            self.store.touch(self.roster.code)
            line = self._line(actor, (note("house_changed"),), "step", self.roster)
        self.use_house(house)
        self._show(line)

    def use_house(self, house: House) -> None:
        self.house = house
        self.history = self.history and self.history.reboxed(house)

    def close(self) -> None:
        self.closed = True
        self._countdown.stop()
        self._drop_replay()
        self.notify()

    # Rounds

    def _require_round(self, aimed_at: int | None) -> None:
        if aimed_at != self.roster.round:
            raise Refusal("moved_on")

    def start(self, actor: Actor, after: int | None) -> None:
        """`after` is the round that the host was looking at, so that two taps start one game."""
        actor.require_host()
        self._require_round(after)
        if self.in_play:
            raise Refusal("not_in_play")
        rules, players = PACKS[self.roster.game].rules, self.roster.players
        if len(players) not in rules.seats:
            raise Refusal(
                "player_count", game=rules.id, least=rules.seats[0], most=rules.seats[-1], has=len(players)
            )
        first = self.roster.first if self.roster.first in players else shuffled(players, self.draws())[0]
        step = rules.start(self.house.box(rules.id), self.options(), players, first, self.draws())
        with self._saving():
            history = History.begin(self.store, self.roster, step)
            roster = self.roster.in_round(history.id)
            self.store.put_roster(roster)
            self.store.clubs.put_last_setup(roster)
            line = self._line(actor, step.notes, "step", roster)
        self._switch(roster, history)
        self._show(line)

    def to_lobby(self, actor: Actor, leaving: int | None) -> None:
        """An unfinished game is dropped whole, so that its secrets are never shown."""
        actor.require_host()
        self._require_round(leaving)
        roster, abandoned = self.roster.in_round(None), self.in_play
        with self._saving(grows=False):
            if leaving and abandoned:
                self.store.delete_round(leaving)
            self.store.put_roster(roster)
            earlier = self.store.lines(roster.code, RECENT_LINES)
            line = self._line(actor, (note("game_abandoned"),) if abandoned else (), "loud", roster)
        self._switch(roster, None)
        self.recent = earlier
        self._show(line)

    def _switch(self, roster: Roster, history: History | None) -> None:
        self.roster, self.spotlight = roster, None
        self._move_to(history)
        self._commands.forget()
        self.clock.restart()
        self.deals += 1

    def _move_to(self, history: History | None) -> None:
        self.history = history
        self.clock.follow(history)
        self._countdown.stop()
        self._drop_replay()
        self.news = None

    def _drop_ruling(self) -> None:
        """Once the game moves on, or it would take over every phone that wakes."""
        if self.spotlight and self.spotlight.everywhere:
            self.spotlight = None

    # The replay of the game that has just ended

    def start_replay(self, actor: Actor, round_id: int, recap: object, length: int) -> None:
        """One that is already running goes on from where it is."""
        self._require_round(round_id)
        if self.in_play:
            raise Refusal("no_such_game")
        if self.replay is None:
            self.replay, self.spotlight = Replay(round_id, recap, length, self._wake_screens), None
            self.replay.play()
            self.notify()

    def end_replay(self, actor: Actor) -> None:
        self._drop_replay()
        self.notify()

    def _drop_replay(self) -> None:
        if self.replay:
            self.replay.stop()
        self.replay = None

    # Steps

    def _game(self) -> History:
        if self.history is None:
            raise Refusal("no_game")
        return self.history

    def _seats_after(self, history: History) -> Roster:
        """Inside `_saving`."""
        roster = roster_after(self.roster, self._game(), history)
        if roster is not self.roster:
            self.store.put_roster(roster)
        return roster

    @property
    def commands_played(self) -> int:
        return self._commands.count

    def unseen_by(self, actor: Actor, begun: int | None) -> Command | None:
        return self._commands.unseen_by(actor, begun)

    def play(
        self,
        actor: Actor,
        command: Command,
        tap: str | None = None,
        *,
        insist: bool = False,
        begun: int | None = None,
    ) -> None:
        """`tap` is the command's id: the same one lands only once. A counter's taps have none.

        `begun` is what `commands_played` was when the sheet that it comes from was opened.
        """
        history, earlier = self._game(), self.recent
        if self._commands.has_landed(tap):
            return
        if isinstance(command, Chance):
            command = command.but(draws=self.draws())
        if joined := self._commands.joined(actor, command):
            command, history = joined, history.at(history.position - 1).seated(self.roster)
        step = history.rules.apply(history.state, command, actor)
        if not insist:
            self._commands.refuse_repeat(actor, command, step, begun, counts=tap is None)
        with self._saving():
            history = history.then(step, self.roster)
            roster = self._seats_after(history)
            self.store.touch(self.roster.code)
            if joined:
                self.store.drop_last_line(self.roster.code)
                earlier = earlier[1:]
            line = self._line(actor, step.notes, "step", self.roster)
            self.store.pack_if_due(history.id, history.position, finished=history.finished)
        self.roster, self.recent = roster, earlier
        self._move_to(history)
        if line:
            self._drop_ruling()
        self.news = step.news
        is_borrowers = actor.seat is not None and not self.roster.holder(actor.seat)
        if line and step.final and not is_borrowers:
            # A deal makes new secrets, and a look at those must be announced too. A borrower's own draw is.
            self.deals += 1
        self._show(line)
        # Joining rewrites the last step, which must never take back a reveal or a game's end.
        runs = bool(line) and not (step.tells or step.final or history.finished)
        name = self.roster.names.get(actor.seat or "")
        self._commands.landed(tap, actor, name, command, step, history.position, runs=runs)

    def would_take(self, actor: Actor, command: Command) -> bool:
        history = self._game()
        try:
            history.rules.apply(history.state, command, actor)
        except Refusal:
            return False
        return True

    def undo_or_redo(self, actor: Actor, mark: Undoable) -> None:
        """Undo or redo the step that the mark names."""
        history = self._game()
        if mark not in (history.undo, history.redo):
            raise Refusal("moved_on")
        if mark.tells and not actor.host:
            raise Refusal("undo_needs_host")
        kind, position = ("redo", mark.number) if mark.forward else ("undo", mark.number - 1)
        with self._saving():
            history = history.at(position).seated(self.roster).kept()
            roster = self._seats_after(history)
            self.store.touch(self.roster.code)
            line = self._line(actor, (mark.label,), kind, self.roster)
        self.roster = roster
        self._move_to(history)
        self._commands.move_to(history.position)
        self._drop_ruling()
        self._show(line)

    def count_down(self, actor: Actor, command: Command) -> None:
        """The command lands in a few seconds, unless someone stops it or the game moves."""

        def land() -> None:
            try:
                self.play(actor, command)
            except Refusal as refusal:
                self.announcement = Line(time.time(), None, (refusal.note,), self.roster.names, "loud")
                self.notify()

        history = self._game()
        history.rules.apply(history.state, command, actor)
        if self.countdown is None:
            self._countdown.run(COUNTDOWN_SECONDS, land)

    def hold_on(self, actor: Actor) -> None:
        if self.countdown is not None:
            self._countdown.stop()
            self.notify()
            # Stopping matters more than the record of it.
            with suppress(Refusal):
                self.change(self.roster, actor, note("hold_on"), loud=True)
