"""One game's steps. Each keeps its resulting state, so nothing is ever replayed under newer rules."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic_core import from_json

from companion.house.model import House
from companion.packs.pack import PACKS
from companion.storage import packing
from companion.storage.damage import StoredRecord, Unreadable
from companion.storage.notebooks import StoredNotebook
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


class Landmark(NamedTuple):
    """A step that is looked back on in every frame."""

    number: int
    views: dict[SeatId, tuple[Any, Any]]  # each seat's, before it and after


def _unchanged_kept(items: list[Any], earlier: list[Any], made: tuple[Any, ...]) -> Iterator[Any]:
    """Each item, or what was `made` of it where it stood in the `earlier` list, or a place further on."""
    at = 0
    for item in items:
        if at < len(earlier) and item == earlier[at]:
            item = made[at]
        elif at + 1 < len(earlier) and item == earlier[at + 1]:
            item = made[at := at + 1]
        at += 1
        yield item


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
    landmarks: dict[object, Landmark] = field(default_factory=dict, compare=False)
    # By seat and player, as last read, since every step shows each of them again
    notebooks: dict[tuple[SeatId, int], StoredNotebook] = field(default_factory=dict, compare=False)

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
        return self.store.damage.reading(StoredRecord("game", self.code, self.id))

    def _decoded(self, fields: dict[str, Any]) -> Any:
        return self.rules.state_type.model_validate({**fields, "box": self.box})

    def each_state(self) -> Iterator[Any]:
        """From the first. They share whatever didn't change, since a state repeats the whole game's lists."""
        earlier: dict[str, Any] = {}
        state = None
        with self._reading():
            for stored in self._each_stored():
                fields = from_json(stored)
                lists = {
                    name: list(_unchanged_kept(items, earlier[name], made))
                    for name, items in fields.items()
                    if name in earlier and isinstance(made := getattr(state, name, None), tuple) and items
                }
                earlier, state = fields, self._decoded(fields | lists)
                yield state

    def _each_stored(self) -> Iterator[str]:
        for first in range(0, self.position + 1, packing.RUN):
            last = min(first + packing.RUN - 1, self.position)
            if len(rows := packing.steps(self.store.db, self.id, first, last)) != last - first + 1:
                raise LookupError("a missing step")
            yield from (state for _, state, *_ in rows)

    def states(self) -> list[Any]:
        return list(self.each_state())

    def _mark(self, number: int, row: StepRow | None, *, forward: bool = False) -> Undoable | None:
        if row is None or row.final:
            return None
        return Undoable(self.id, number, row.label or Note(code="a_step"), row.tells, forward)

    def _step(self, number: int) -> tuple[StepRow, Any]:
        """With its state."""
        with self._reading():
            if (row := self.store.step(self.id, number)) is None:
                raise LookupError("a missing step")
            return row, self._decoded(from_json(row.state))

    def at(self, position: int) -> "History":
        (row, state), redo = self._step(position), None
        # A bad step ahead costs only the redo.
        with suppress(Unreadable), self._reading():
            redo = self._mark(position + 1, self.store.step(self.id, position + 1), forward=True)
        landmarks = {key: each for key, each in self.landmarks.items() if each.number <= position}
        undo = self._mark(position, row)
        return replace(self, position=position, state=state, undo=undo, redo=redo, landmarks=landmarks)

    def views_around(self, count: Callable[[Any], int], reached: int) -> dict[SeatId, tuple[Any, Any]]:
        """As `Witness.views_around`. The step is found by halving, and kept until it is undone."""
        view = self.rules.view
        if (count, reached) not in self.landmarks:
            number = bisect_left(
                range(self.position), reached, key=lambda n: count(view(self._step(n)[1], None))
            )
            before, after = (self._step(each)[1] for each in (number - 1, number))
            views = {seat: (view(before, seat), view(after, seat)) for seat in self.players}
            self.landmarks[count, reached] = Landmark(number, views)
        return self.landmarks[count, reached].views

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
        names = {seat: roster.seat(seat).name for seat in self.players}
        self.store.set_position(self.id, number, self.rules.result(step.state), names)
        return replace(self, position=number, state=step.state, box=box, undo=undo, redo=None)

    def kept(self) -> "History":
        """After an undo or a redo."""
        self.store.set_position(self.id, self.position, self.rules.result(self.state))
        return self

    def recap(self) -> object:
        return self.rules.recap(self.states())
