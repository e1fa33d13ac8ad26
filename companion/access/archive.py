"""The part of a sight that is too long for every frame, and is read only when a page asks for it."""

from companion.access import set_aside
from companion.access.club_records import ClubRecords
from companion.jobs import Job
from companion.storage.damage import StoredRecord
from companion.storage.records import Line, PastGame
from companion.tables import evening
from companion.tables.hall import Hall
from companion.tables.table import Table
from rules.core.model import Note


class Archive:
    """It changes nothing, and holds no secret: an unfinished game is never read here."""

    def __init__(self, hall: Hall, table: Table) -> None:
        self._hall, self._table = hall, table
        self.club = ClubRecords(hall.standings, table)

    def log(self, limit: int, skip: int) -> tuple[Line, ...]:
        return self._table.store.lines(self._table.roster.code, limit, skip)

    def past_games(self, limit: int | None = None, before: int | None = None) -> list[PastGame]:
        """The club's, newest first. `before` is a game's id."""
        return self._hall.standings.past_games(self._table.roster.club, limit, before)

    def last_played(self) -> list[str]:
        return self._hall.last_played(self._table.roster.club)

    def regulars(self) -> tuple[str, ...]:
        """Those who aren't seated."""
        return self._hall.standings.regulars(self._table.roster.club, self._table.roster.names.values())

    def recap(self, round_id: int) -> Job[tuple[PastGame, object]]:
        return evening.recapping(self._table, round_id)

    def last_step(self, round_id: int) -> int | None:
        return evening.last_step(self._table, round_id)

    def unreadable(self) -> dict[StoredRecord, Note]:
        return set_aside.listed(self._hall, self._table)

    def newly_unreadable(self) -> list[StoredRecord]:
        return set_aside.unnoted(self._hall, self._table)
