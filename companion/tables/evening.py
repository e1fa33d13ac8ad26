"""Finished games: the scoreboard, recaps and deleting. An unfinished game is never read here."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from companion.storage.records import PastGame
from companion.tables.hall import EVENING_SECONDS, Hall
from companion.tables.history import History
from companion.tables.table import RECENT_LINES, Table
from rules.core.game import Result
from rules.core.model import Actor, Refusal, note


class Score(NamedTuple):
    who: str  # a player's name, or a faction's term
    wins: int
    games: int


class Scoreboard(NamedTuple):
    games: int
    players: tuple[Score, ...]
    sides: tuple[Score, ...]


def past_games(table: Table) -> list[PastGame]:
    return table.store.past_games(table.roster.club)


def own_games(table: Table) -> list[PastGame]:
    """Those played at this table, oldest first."""
    return [game for game in reversed(past_games(table)) if game.code == table.roster.code]


def past_game(table: Table, round_id: int) -> PastGame:
    for game in past_games(table):
        if game.id == round_id:
            return game
    raise Refusal("no_such_game")


def recap(table: Table, round_id: int) -> tuple[PastGame, object]:
    return past_game(table, round_id), History.load(table.store, round_id).recap()


def last_step(table: Table, round_id: int) -> int | None:
    """Where a game ended, or None once it is deleted or back in play. Cheap enough for every frame."""
    with suppress(Refusal):
        _, _, position, _ = table.store.round(round_id)
        return None if table.store.is_unfinished(round_id) else position
    return None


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


def _ranked(wins: Counter[str], games: Counter[str]) -> tuple[Score, ...]:
    scores = (Score(who, wins[who], played) for who, played in games.items())
    return tuple(sorted(scores, key=lambda score: (-score.wins, score.games)))


def _latest_evening(table: Table) -> list[PastGame]:
    """This table's own games, since the last long break."""
    games = own_games(table)
    gaps = pairwise(map(table.store.last_played, games))
    breaks = [index for index, (last, this) in enumerate(gaps, 1) if this - last > EVENING_SECONDS]
    return games[max(breaks, default=0) :]


def _winning_sides(result: Result) -> set[str]:
    if result.winning_sides is not None:
        return set(result.winning_sides)
    return {result.sides[seat] for seat in result.winners if seat in result.sides}


def scoreboard(table: Table) -> Scoreboard:
    evening = _latest_evening(table)
    wins, games, side_wins, side_games = (Counter[str]() for _ in range(4))
    # A seat goes by its latest name, so a rename keeps its score, and so does leaving and sitting down again.
    latest = {seat: name for game in evening for seat, name in game.names.items()} | table.roster.names
    for game in evening:
        result = game.result
        gone_since = (each for each in reversed(table.roster.departures) if each.last_round >= game.id)
        names = latest | {each.seat: each.name for each in gone_since}
        games.update(names[seat] for seat in game.names)
        wins.update(names[seat] for seat in result.winners)
        side_games.update(dict.fromkeys(result.sides.values(), 1))
        side_wins.update(_winning_sides(result))
    return Scoreboard(len(evening), _ranked(wins, games), _ranked(side_wins, side_games))
