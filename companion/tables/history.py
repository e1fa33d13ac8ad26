"""One game's steps. Each keeps its resulting state, so nothing is ever replayed under newer rules."""

import json
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from companion.house.model import House
from companion.jobs import Job, finished
from companion.packs.pack import PACKS
from companion.storage.damage import Record, Unreadable
from companion.storage.records import StepRow
from companion.storage.roster import Roster
from companion.storage.store import Store
from rules.core.game import Game, Step
from rules.core.model import Note, SeatId


class Undoable(NamedTuple):
    """A step that undo or redo would cross."""

    round: int
    number: int
    label: Note
    tells: bool
    forward: bool  # or else the second of two undo taps would redo the step


@dataclass(frozen=True)
class History:
    """A position in a stored game. Methods that write must run inside `Store.saving`."""

    store: Store
    id: int
    code: str  # of its table
    rules: Game[Any, Any, Any, Any]
    box: Any
    players: tuple[SeatId, ...]
    position: int = 0
    state: Any = None
    undo: Undoable | None = None
    redo: Undoable | None = None

    @classmethod
    def load(cls, store: Store, round_id: int) -> "History":
        record = store.record_of(round_id)
        with store.damage.reading(record):
            game, box, position, players = store.round(round_id)
            rules = PACKS[game].rules
            dealt_with = rules.box_type.model_validate_json(box)
        return cls(store, round_id, record.owner, rules, dealt_with, players).at(position)

    @classmethod
    def begin(cls, store: Store, roster: Roster, step: Step[Any]) -> "History":
        box = step.state.box
        round_id = store.add_round(roster, box.model_dump_json())
        rules = PACKS[roster.game].rules
        history = cls(store, round_id, roster.code, rules, box, tuple(roster.players), position=-1)
        return history.then(replace(step, final=True), roster)

    @property
    def finished(self) -> bool:
        return self.rules.result(self.state) is not None

    def _reading(self) -> AbstractContextManager[None]:
        return self.store.damage.reading(Record("game", self.code, self.id))

    def _decoded(self, state: str) -> Any:
        return self.rules.state_type.model_validate({**json.loads(state), "box": self.box})

    def _reading_states(self) -> Job[list[Any]]:
        with self._reading():
            if len(stored := self.store.states(self.id, self.position)) != self.position + 1:
                raise LookupError("a missing step")
            states = []
            for state in stored:
                yield
                states.append(self._decoded(state))
            return states

    def states(self) -> list[Any]:
        return finished(self._reading_states())

    def _mark(self, number: int, row: StepRow | None, *, forward: bool = False) -> Undoable | None:
        if row is None or row.final:
            return None
        return Undoable(self.id, number, row.label or Note(code="a_step"), row.tells, forward)

    def at(self, position: int) -> "History":
        with self._reading():
            if (row := self.store.step(self.id, position)) is None:
                raise LookupError("a missing step")
            state, redo = self._decoded(row.state), None
        # A bad step ahead costs only the redo.
        with suppress(Unreadable), self._reading():
            redo = self._mark(position + 1, self.store.step(self.id, position + 1), forward=True)
        return replace(self, position=position, state=state, undo=self._mark(position, row), redo=redo)

    def seated(self, roster: Roster) -> "History":
        """Chairs belong to the roster, so undo never moves anyone."""
        return replace(self, state=self.rules.reseat(self.state, list(roster.names)))

    def reboxed(self, house: House) -> "History":
        """The edits are stored with the next step."""
        return replace(self, state=self.rules.rebox(self.state, house.box(self.rules.id)))

    def then(self, step: Step[Any], roster: Roster) -> "History":
        number = self.position + 1
        label = step.notes[0] if step.notes else None
        row = StepRow(step.state.model_dump_json(exclude={"box"}), label, step.tells, step.final)
        self.store.put_step(self.id, number, row)
        box, undo = step.state.box, self._mark(number, row)
        if box is not self.box:
            self.store.put_box(self.id, box.model_dump_json())
        return replace(self, position=number, state=step.state, box=box, undo=undo, redo=None).kept(roster)

    def kept(self, roster: Roster) -> "History":
        names = {seat: roster.seat(seat).name for seat in self.players}
        self.store.set_position(self.id, self.position, names, self.rules.result(self.state))
        return self

    def recapping(self) -> Job[object]:
        return self.rules.recap((yield from self._reading_states()))

    def recap(self) -> object:
        return finished(self.recapping())
