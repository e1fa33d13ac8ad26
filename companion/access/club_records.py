"""A club's standings, as one of its tables may read them. Only finished games are in them."""

import math
from collections.abc import Callable
from datetime import tzinfo
from typing import NamedTuple

from companion.jobs import Background
from companion.storage.records import PastGame
from companion.tables.club import spreadsheet
from companion.tables.club.evenings import Evening
from companion.tables.club.names import Merges, People
from companion.tables.club.standings import Scope, Standings
from companion.tables.club.tally import Board
from companion.tables.table import Table
from companion.text import Text

Deliver = Callable[[bytes], None]


class Span(NamedTuple):
    """Which games count. By default, all of the club's."""

    since: float | None = 0  # None is this table's own latest evening
    game: str | None = None
    until: float = math.inf


class ClubRecords:
    def __init__(self, standings: Standings, table: Table) -> None:
        self._standings, self._table = standings, table

    def _scope(self, span: Span) -> Scope:
        if span.since is None:
            return self._standings.evening_at(self._table.roster)._replace(game=span.game)
        return Scope(self._table.roster.club, span.since, span.game, until=span.until)

    def evenings(self) -> tuple[Evening, Evening]:
        """The latest at this table, and in the whole club."""
        roster = self._table.roster
        return self._standings.evening(roster.club, roster.code), self._standings.evening(roster.club)

    def board(self, span: Span, redraw: Callable[[], None]) -> Board | None:
        """None while it is being counted. `redraw` is called when there may be another answer."""
        return self._standings.board(self._scope(span), redraw)

    def game(self, round_id: int, redraw: Callable[[], None]) -> PastGame | None:
        return self._standings.past_game(self._table.roster.club, round_id, redraw)

    def months(self, zone: tzinfo | None) -> list[tuple[int, int]]:
        return self._standings.months(self._table.roster.club, zone)

    def first_game_after(self, span: Span) -> int | None:
        return self._standings.first_since(self._table.roster.club, span.until)

    def merges(self) -> Merges:
        return self._standings.merges(self._table.roster.club)

    def people(self) -> People:
        return self._standings.people(self._table.roster.club)

    def export_standings(self, board: Board, t: Text, deliver: Deliver) -> None:
        Background(spreadsheet.written(spreadsheet.standings_rows(board, t.at("")), deliver))

    def export_games(self, span: Span, t: Text, zone: tzinfo | None, deliver: Deliver) -> None:
        rows = spreadsheet.game_rows(self._standings.games_in(self._scope(span)), t.at(""), zone)
        Background(spreadsheet.written(rows, deliver))
