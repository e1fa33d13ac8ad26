"""One finished game: its recap, and correcting or deleting it. An unfinished game is never read here."""

from collections.abc import Collection
from contextlib import suppress

from companion.jobs import Job, finished
from companion.storage.records import Correction, PastGame
from companion.tables.hall import Hall
from companion.tables.history import History
from companion.tables.table import RECENT_LINES, Table
from rules.core.model import Actor, Refusal, SeatId, note


def past_game(table: Table, round_id: int) -> PastGame:
    for game in table.store.clubs.games_among(table.roster.club, [round_id]):
        return game
    raise Refusal("no_such_game")


def recapping(table: Table, round_id: int) -> Job[tuple[PastGame, object]]:
    game, history, states = past_game(table, round_id), History.load(table.store, round_id), []
    for state in history.each_state():
        states.append(state)
        yield
        if last_step(table, round_id) != history.position:  # or its lost steps would be taken for damage
            raise Refusal("moved_on")
    return game, history.rules.recap(states)


def recap(table: Table, round_id: int) -> tuple[PastGame, object]:
    return finished(recapping(table, round_id))


def last_step(table: Table, round_id: int) -> int | None:
    """Where a game ended, or None once it is deleted or back in play. Cheap enough for every frame."""
    return table.store.clubs.last_step(round_id)


def correct(table: Table, actor: Actor, round_id: int, winners: Collection[SeatId], left_out: bool) -> None:
    """The result stays stored as it was played. Naming its own winners again takes a correction back."""
    actor.require_host()
    game = past_game(table, round_id)
    if not game.names.keys() >= set(winners):
        raise Refusal("no_such_seat")
    is_as_played = set(winners) == set(game.result.winners)
    in_order = tuple(seat for seat in game.names if seat in winners)
    correction = Correction(winners=None if is_as_played else in_order, left_out=left_out)
    if correction != game.correction:
        with table.store.saving():
            table.store.clubs.put_correction(round_id, correction)
            said = "club.uncorrected" if correction == Correction() else "club.corrected"
            table.change(table.roster, actor, note(said))


def delete(hall: Hall, table: Table, actor: Actor, round_id: int) -> None:
    actor.require_host()
    store, played_at = table.store, hall.find(past_game(table, round_id).code)
    if played_at and played_at.roster.round == round_id:
        played_at.to_lobby(actor, round_id)
    with store.saving():
        store.delete_round(round_id)
    if played_at:
        played_at.recent, played_at.announcement = store.lines(played_at.roster.code, RECENT_LINES), None
        played_at.notify()
    # The game has gone, even on a server too full to say so in the log.
    with suppress(Refusal):
        table.change(table.roster, actor, note("game_deleted"))
