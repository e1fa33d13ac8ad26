"""Each player's private notebook for a game. It is no part of the game: no step, no log line and no undo.

The game's rules say what may be written. This says only whose it is, and keeps it.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.storage import notebooks as stored
from companion.storage.damage import Unreadable
from companion.storage.notebooks import StoredNotebook, rules_of
from companion.tables import evening
from companion.tables.table import Table
from rules.core.model import Actor, Note, Refusal, SeatId
from rules.core.notebook import NotebookRules


@dataclass(frozen=True)
class SeatWitness:
    table: Table
    seat: SeatId

    def views_around(self, count: Callable[[Any], int], reached: int) -> tuple[Any, Any] | None:
        with suppress(Unreadable):
            if history := self.table.history:
                return history.views_around(count, reached)[self.seat]
        return None

    def heard(self, *codes: str) -> list[Note]:
        roster, mentioning = self.table.roster, "|".join(map(re.escape, codes))
        lines = self.table.store.lines_of_round(roster.code, roster.round or 0, mentioning)
        notes = (said for line in lines if line.kind not in ("undo", "redo") for said in line.notes)
        return [said for said in notes if said.code in codes]


class OwnNotebook(NamedTuple):
    data: Any  # the game's own
    passes_on: bool  # to a substitute
    shown: bool  # in the recap
    witness: SeatWitness


class Showing(NamedTuple):
    """What a finished game's players show of their notebooks, and what one of them could."""

    shown: dict[str, Any]  # by name, since a seat may have had several players
    own: Any = None
    is_own_shown: bool = False


def _own(table: Table, round_id: int, seat: SeatId) -> StoredNotebook | None:
    """A substitute has a copy of the last player's if they left it, and only for the game on the table."""
    written = stored.of_round(table.store.db, table.store.damage, round_id, seat)
    by_player, player = {each.player: each for each in written}, table.roster.seat(seat).player
    left = by_player.get(player - 1)
    if player not in by_player and left and left.passes_on and round_id == table.roster.round:
        return StoredNotebook(seat, player, left.data)
    return by_player.get(player)


def _own_or_blank(table: Table, rules: NotebookRules, seat: SeatId) -> StoredNotebook:
    written = _own(table, table.roster.round or 0, seat)
    return written or StoredNotebook(seat, table.roster.seat(seat).player, rules.blank)


def own(table: Table, seat: SeatId | None, view: Any) -> OwnNotebook | None:
    """For the game on the table. `view` is the seat's."""
    history = table.history
    if not (seat and history and (rules := rules_of(history.rules.id)) and rules.is_kept(view)):
        return None
    if (owner := (seat, table.roster.seat(seat).player)) not in history.notebooks:
        history.notebooks[owner] = _own_or_blank(table, rules, seat)
    notebook = history.notebooks[owner]
    return OwnNotebook(notebook.data, notebook.passes_on, notebook.shown, SeatWitness(table, seat))


def read_afresh(table: Table) -> None:
    if table.history:
        table.history.notebooks.clear()


def _opened(table: Table, actor: Actor, round_id: int | None) -> tuple[NotebookRules, Any, StoredNotebook]:
    history = table.history
    if history is None or history.id != round_id:
        raise Refusal("moved_on")
    rules, view = rules_of(history.rules.id), history.rules.view(history.state, actor.seat)
    if not (rules and actor.seat and rules.is_kept(view)):
        raise Refusal("notebook.none")
    return rules, view, _own_or_blank(table, rules, actor.seat)


def _save(table: Table, round_id: int, notebook: StoredNotebook) -> None:
    with table.store.saving():
        table.store.require_space(table.roster)
        writer = notebook.writer or table.roster.seat(notebook.seat).name
        stored.put(table.store.db, round_id, notebook._replace(writer=writer))
    read_afresh(table)
    # For the owner's other tabs. Nobody else's sight has changed, so they are sent nothing.
    table.notify()


def write(table: Table, actor: Actor, round_id: int | None, entry: object) -> None:
    rules, view, notebook = _opened(table, actor, round_id)
    data = rules.write(notebook.data, entry, view, SeatWitness(table, notebook.seat))
    _save(table, round_id or 0, notebook._replace(data=data))


def pass_on(table: Table, actor: Actor, round_id: int | None, passes_on: bool) -> None:
    _, _, notebook = _opened(table, actor, round_id)
    if not table.in_play:
        raise Refusal("moved_on")
    _save(table, round_id or 0, notebook._replace(passes_on=passes_on))


def _own_of_finished(table: Table, round_id: int, seat: SeatId | None) -> StoredNotebook | None:
    """Another table's seats have the same ids, and are other people."""
    is_here = evening.past_game(table, round_id).code == table.roster.code
    return _own(table, round_id, seat) if seat and is_here else None


def showing(table: Table, seat: SeatId | None, round_id: int) -> Showing:
    game = evening.past_game(table, round_id)
    if (rules := rules_of(game.game)) is None:
        return Showing({})
    written = stored.of_round(table.store.db, table.store.damage, round_id)
    latest = {(each.seat, each.player): each for each in written}.values()
    shown = {each.writer or game.names[each.seat]: rules.shown(each.data) for each in latest if each.shown}
    mine = _own_of_finished(table, round_id, seat)
    return Showing(shown, rules.shown(mine.data), mine.shown) if mine else Showing(shown)


def show(table: Table, actor: Actor, round_id: int, shown: bool) -> None:
    """Someone who will leave before the end agrees beforehand, and nobody else can tell until then."""
    if table.in_play and round_id == table.roster.round:
        _save(table, round_id, _opened(table, actor, round_id)[2]._replace(shown=shown))
    elif (notebook := _own_of_finished(table, round_id, actor.seat)) is None:
        raise Refusal("notebook.none")
    elif notebook.shown != shown:
        _save(table, round_id, notebook._replace(shown=shown))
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
