"""Finished games: the evening's scores, recaps and deleting. An unfinished game is never read here."""

from contextlib import suppress
from typing import NamedTuple

from companion.storage.records import PastGame
from companion.tables.club.standings import Standings
from companion.tables.club.tally import Score
from companion.tables.hall import Hall
from companion.tables.history import History
from companion.tables.table import RECENT_LINES, Table
from rules.core.model import Actor, Refusal, note

__all__ = ["Score", "Scoreboard"]


class Scoreboard(NamedTuple):
    games: int
    players: tuple[Score[str], ...]
    sides: tuple[Score[str], ...]  # by their terms


def past_games(table: Table, limit: int | None = None, before: int | None = None) -> list[PastGame]:
    return table.store.past_games(table.roster.club, limit, before)


def past_game(table: Table, round_id: int) -> PastGame:
    for game in table.store.clubs.games_among(table.roster.club, [round_id]):
        return game
    raise Refusal("no_such_game")


def recap(table: Table, round_id: int) -> tuple[PastGame, object]:
    return past_game(table, round_id), History.load(table.store, round_id).recap()


def last_step(table: Table, round_id: int) -> int | None:
    """Where a game ended, or None once it is deleted or back in play. Cheap enough for every frame."""
    return table.store.clubs.last_step(round_id)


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


def scoreboard(table: Table) -> Scoreboard:
    """Of the table's latest evening."""
    standings = Standings(table.store)
    board = standings.counted(standings.evening_at(table.roster))
    sides = tuple(Score(side, wins, games) for (_, side), wins, games in board.sides.scores())
    return Scoreboard(board.games, tuple(board.players.scores()), sides)
