"""A step in the making, so that a rule reads as a short run of changes."""

from typing import Any

from rules.core.game import Entry, Step
from rules.core.model import Actor, Argument, Note, SeatId, Source, note
from rules.intel.citations import Cited
from rules.intel.deliveries import reconciled
from rules.intel.state import State

# Notes that nobody should miss
NEWS = ("fs.died", "fs.killed", "fs.entry_overtaken", "fs.exposed", "fs.dying", "fs.saved")


class StepBuilder:
    def __init__(self, state: State, actor: Actor) -> None:
        self.state = reconciled(state)
        self.edition = state.edition
        self.actor = actor
        self.notes: list[Note] = []
        self.tells = False
        self.final = False
        self.echoes: tuple[str, ...] = ()
        self.is_like_last = False
        self.entry: Entry | None = None

    def set(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def edit(self, seat: SeatId, **changes: Any) -> None:
        players = self.state.players
        self.set(players=tuple(each.but(**changes) if each.seat == seat else each for each in players))

    def mark(self, **changes: Any) -> None:
        """For the rest of the turn."""
        self.set(this_turn=self.state.this_turn.but(**changes))

    def say(
        self, code: str, source: Source | None = None, entry: str | None = None, **args: Argument
    ) -> None:
        self.notes.append(note(code, source, entry, **args))

    def cite(self, cited: Cited | None, **args: Argument) -> None:
        if cited:
            self.notes.append(cited.note(**args))

    def next_serial(self) -> int:
        self.set(serial=self.state.serial + 1)
        return self.state.serial

    def advance_moment(self) -> None:
        """Taps aimed at the stack or the intel as they were no longer land."""
        self.set(moment=self.state.moment + 1)

    def turn_up(self, seat: SeatId) -> None:
        player = self.state.player(seat)
        if player.character and not player.face_up:
            self.edit(seat, face_up=True)
            self.tells = True
            self.say("fs.turned_up", who=seat, name=self.state.box.character(player.character).name)

    def turn_down(self, seat: SeatId) -> None:
        if self.state.player(seat).face_up:
            self.edit(seat, face_up=False, turned_down=True)
            self.say("fs.turned_down", who=seat)

    def show_identity(self, seat: SeatId) -> None:
        player = self.state.player(seat)
        self.set(undecided=tuple(each for each in self.state.undecided if each != seat))
        if player.identity and not player.revealed:
            self.edit(seat, revealed=True)
            self.tells = True
            self.say("fs.revealed", who=seat, identity=self.state.term(player.identity))

    def step(self) -> Step[State]:
        news = next((each for each in self.notes if each.code in NEWS), None)
        state, notes = reconciled(self.state), tuple(self.notes)
        return Step(state, notes, self.tells, self.final, news, self.echoes, self.is_like_last, self.entry)
