"""Standings and games as CSV that a spreadsheet opens as it is."""

import codecs
import csv
import functools
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, tzinfo
from typing import Any

from companion.jobs import Job
from companion.storage.records import PastGame
from companion.tables.club.tally import Board, Ranking
from companion.text import Text

Rows = list[tuple[str | int, ...]]  # a few milliseconds' worth
ROWS_AT_ONCE = 300
STANDINGS_COLUMNS = ("kind", "place", "name", "partner", "game", "wins", "games", "rate")
GAME_COLUMNS = ("number", "started", "table", "game", "player", "side", "character", "won")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=\s*[=+\-@＝＋－＠﹦﹢﹣﹫])")
NUMBER_OR_DATE = re.compile(r"[($¥]?[.,]?\d[\d\s.,:/%e+\-)年月日]*|true|false", re.IGNORECASE)


@functools.lru_cache(4096)
def as_text(typed: str) -> str:
    """With an apostrophe wherever a spreadsheet would otherwise work it out, or read 007 as 7."""
    if NUMBER_OR_DATE.fullmatch(unicodedata.normalize("NFKC", typed)):
        return f"'{typed}"
    return FORMULA.sub("'", typed)


def _header(t: Text, columns: Iterable[str]) -> Rows:
    return [tuple(t(f"club.column.{each}") for each in columns)]


def standings_rows(board: Board, t: Text) -> Iterator[Rows]:
    """All four lists in one table, which a filter on its first column takes apart."""
    lists: dict[str, tuple[Ranking[Any], Callable[[Any], tuple[str, str, str]]]] = {
        "player": (board.players, lambda name: (name, "", "")),
        "side": (board.sides, lambda side: (t.at(side[0]).term(side[1]), "", t.term(side[0]))),
        "character": (board.characters, lambda character: (t.of(character[1]), "", t.term(character[0]))),
        "pair": (board.pairs, lambda pair: (pair[0], pair[1], "")),
    }
    yield _header(t, STANDINGS_COLUMNS)
    for column, (ranking, named) in lists.items():
        kind = t(f"club.column.{column}")
        for start in range(0, len(ranking), ROWS_AT_ONCE):
            yield [
                (kind, ranking.place(s.who), *map(as_text, named(s.who)), s.wins, s.games, s.rate)
                for s in ranking.scores(start, start + ROWS_AT_ONCE)
            ]


def game_rows(batches: Iterable[list[PastGame]], t: Text, zone: tzinfo | None) -> Iterator[Rows]:
    """One for each player in each game."""
    term = functools.cache(t.term)
    yield _header(t, GAME_COLUMNS)
    for games in batches:
        rows: Rows = []
        for game in games:
            result, started = game.counted, f"{datetime.fromtimestamp(game.started, zone):%Y-%m-%d %H:%M}"
            facts = game.id, started, as_text(game.code), term(game.game)
            for seat, name in game.names.items():
                side, character = result.sides.get(seat), result.characters.get(seat)
                part = name, term(side) if side else "", t.of(character) if character else ""
                rows.append((*facts, *map(as_text, part), int(seat in result.winners)))
        yield rows


def written(batches: Iterable[Rows], deliver: Callable[[bytes], None]) -> Job[None]:
    pieces = [codecs.BOM_UTF8]  # without it, Excel reads the file in the system's own code page
    for rows in batches:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        pieces.append(text.getvalue().encode(errors="replace"))
        yield
    deliver(b"".join(pieces))
