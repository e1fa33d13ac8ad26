"""Each seat's private notebook for a game. It is no part of the game: no step, no log line and no undo.

The game's rules say what may be written. This says only whose it is, and keeps it.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.packs.pack import PACKS
from companion.storage.damage import Unreadable
from companion.storage.records import NotebookRow, PastGame
from companion.tables import evening
from companion.tables.table import Table
from rules.core.model import Actor, Note, Refusal, SeatId
from rules.core.notebook import NotebookRules


@dataclass(frozen=True)
class SeatWitness:
    table: Table
    seat: SeatId

    def views(self) -> list[Any]:
        if history := self.table.history:
            with suppress(Unreadable):
                return [history.rules.view(state, self.seat) for state in history.states()]
        return []

    def heard(self) -> list[Note]:
        roster = self.table.roster
        lines = self.table.store.lines_of_round(roster.code, roster.round or 0)
        return [said for line in lines if line.kind not in ("undo", "redo") for said in line.notes]


class OwnNotebook(NamedTuple):
    data: Any  # the game's own
    passes_on: bool  # to a substitute
    witness: SeatWitness


class Showing(NamedTuple):
    """What a finished game's players show of their notebooks, and what one of them could."""

    shown: dict[SeatId, Any]
    own: Any = None


def _rules(game: str) -> NotebookRules | None:
    return getattr(PACKS[game].rules, "notebook", None)


def _read(rules: NotebookRules, row: NotebookRow | None) -> Any:
    """One that is damaged opens blank."""
    with suppress(ValueError, TypeError):
        return rules.read(row.data if row else None)
    return rules.read(None)


def _own_row(table: Table, round_id: int, seat: SeatId) -> NotebookRow | None:
    """A substitute has the last player's only if they left it, and only for the game on the table."""
    row, player = table.store.notebooks(round_id).get(seat), table.roster.seat(seat).player
    if row is None or row.player == player:
        return row
    is_left = row.passes_on and row.player == player - 1 and round_id == table.roster.round
    return row._replace(player=player, passes_on=False) if is_left else None


def own(table: Table, seat: SeatId | None, view: Any) -> OwnNotebook | None:
    """For the game on the table. `view` is the seat's."""
    history = table.history
    if not (seat and history and (rules := _rules(history.rules.id)) and rules.is_kept(view)):
        return None
    row = _own_row(table, history.id, seat)
    return OwnNotebook(_read(rules, row), bool(row and row.passes_on), SeatWitness(table, seat))


def _opened(table: Table, actor: Actor, round_id: int | None) -> tuple[NotebookRules, Any, OwnNotebook]:
    history = table.history
    if history is None or history.id != round_id:
        raise Refusal("moved_on")
    rules, view = _rules(history.rules.id), history.rules.view(history.state, actor.seat)
    if rules is None or (notebook := own(table, actor.seat, view)) is None:
        raise Refusal("notebook.none")
    return rules, view, notebook


def _save(table: Table, round_id: int, seat: SeatId, row: NotebookRow) -> None:
    with table.store.saving():
        table.store.require_space(table.roster)
        table.store.put_notebook(round_id, seat, row)
    # For the owner's other tabs. Nobody else's sight has changed, so they are sent nothing.
    table.notify()


def _keep(table: Table, notebook: OwnNotebook) -> None:
    """Whoever has agreed to show a notebook, and then changes it, is asked again."""
    seat = table.roster.seat(notebook.witness.seat)
    row = NotebookRow(seat.player, notebook.data.model_dump_json(), notebook.passes_on, shown=False)
    _save(table, table.roster.round or 0, seat.id, row)


def write(table: Table, actor: Actor, round_id: int | None, entry: object) -> None:
    rules, view, notebook = _opened(table, actor, round_id)
    _keep(table, notebook._replace(data=rules.write(notebook.data, entry, view, notebook.witness)))


def pass_on(table: Table, actor: Actor, round_id: int | None, passes_on: bool) -> None:
    _, _, notebook = _opened(table, actor, round_id)
    if not table.in_play:
        raise Refusal("moved_on")
    _keep(table, notebook._replace(passes_on=passes_on))


def _finished_row(table: Table, game: PastGame, seat: SeatId | None) -> NotebookRow | None:
    """Another table's seats have the same ids, and are other people."""
    return _own_row(table, game.id, seat) if seat and game.code == table.roster.code else None


def showing(table: Table, seat: SeatId | None, round_id: int) -> Showing:
    game = evening.past_game(table, round_id)
    if (rules := _rules(game.game)) is None:
        return Showing({})
    rows, own_row = table.store.notebooks(round_id), _finished_row(table, game, seat)
    shown = {each: rules.shown(_read(rules, row)) for each, row in rows.items() if row.shown}
    return Showing(shown, rules.shown(_read(rules, own_row)) if own_row else None)


def show(table: Table, actor: Actor, round_id: int, shown: bool) -> None:
    row = _finished_row(table, evening.past_game(table, round_id), actor.seat)
    if row is None or actor.seat is None:
        raise Refusal("notebook.none")
    if row.shown != shown:
        _save(table, round_id, actor.seat, row._replace(shown=shown))
        table.showings += 1
        table.notify()


@dataclass(frozen=True)
class PastNotebooks:
    """Read only when a recap asks. It is unequal to the last one once somebody shows or hides theirs."""

    table: Table
    seat: SeatId | None
    showings: int

    def of(self, round_id: int) -> Showing:
        return showing(self.table, self.seat, round_id)
