"""Finished games: the scoreboard, recaps and deleting. An unfinished game is never read here."""

from collections import Counter
from typing import NamedTuple

from companion.tables.hall import Hall
from companion.tables.history import History
from companion.tables.store import PastGame
from companion.tables.table import Table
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
    return table.store.past_games(table.room.club)


def _past_game(table: Table, round_id: int) -> PastGame:
    for game in past_games(table):
        if game.id == round_id:
            return game
    raise Refusal("no_such_game")


def recap(table: Table, round_id: int) -> tuple[PastGame, object]:
    return _past_game(table, round_id), History.load(table.store, round_id).recap()


def delete(hall: Hall, table: Table, actor: Actor, round_id: int) -> None:
    actor.require_host()
    played_at = hall.find(_past_game(table, round_id).code)
    if played_at and played_at.room.round == round_id:
        played_at.to_lobby(actor, round_id)
    with table.store.saving():
        table.store.delete_round(round_id)
    table.change(table.room, actor, note("game_deleted"))


def _ranked(wins: Counter[str], games: Counter[str], names: dict[str, str]) -> tuple[Score, ...]:
    scores = (Score(names.get(key, key), wins[key], played) for key, played in games.items())
    return tuple(sorted(scores, key=lambda score: (-score.wins, score.games)))


def scoreboard(table: Table) -> Scoreboard:
    """This table's own games are its evening."""
    evening = [game for game in reversed(past_games(table)) if game.code == table.room.code]
    wins, games, side_wins, side_games = (Counter[str]() for _ in range(4))
    names: dict[str, str] = {}
    for game in evening:
        result = game.result
        names |= game.names
        games.update(game.names.keys())
        wins.update(result.winners)
        side_games.update(dict.fromkeys(result.sides.values(), 1))
        side_wins.update({result.sides[seat]: 1 for seat in result.winners if seat in result.sides})
    return Scoreboard(
        len(evening), _ranked(wins, games, names | table.room.names), _ranked(side_wins, side_games, {})
    )
