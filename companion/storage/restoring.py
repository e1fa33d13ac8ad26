"""Copying games from an opened backup into one club. Nothing here takes away what the club has."""

import functools
import sqlite3
from typing import Any, NamedTuple

from companion.storage import database, packing
from companion.storage.records import Correction
from companion.storage.store import Store

LAST_TIME = 1e11  # a date that can still be shown
_IS_DATED = f"started BETWEEN 0 AND {LAST_TIME} AND coalesce(ended, 0) BETWEEN 0 AND {LAST_TIME}"


class SavedGame(NamedTuple):
    id: int  # in the backup
    code: str
    game: str
    started: float
    position: int
    is_finished: bool


class Extras(NamedTuple):
    """What a backup has of a game that the club has without."""

    correction: str | None
    notebooks: list[Any]

    def __bool__(self) -> bool:
        return bool(self.correction or self.notebooks)


def clubs(source: Store) -> dict[str, int]:
    """Each with its number of games, the largest first."""
    query = "SELECT club, count(*) FROM rounds GROUP BY club ORDER BY 2 DESC"
    return dict(source.db.execute(query))


def games(source: Store, club: str) -> sqlite3.Cursor:
    """`SavedGame`s, oldest first."""
    rows = source.db.cursor()
    rows.row_factory = lambda _, row: SavedGame(*row)
    columns = "id, code, game, started, position, result NOTNULL"
    return rows.execute(
        f"SELECT {columns} FROM rounds WHERE club = ? AND {_IS_DATED} ORDER BY started", (club,)
    )


class Copier:
    """Methods that write run inside the target's `saving`."""

    def __init__(self, source: Store, target: Store, club: str) -> None:
        self._source, self._target, self._club = source.db, target.db, club
        self._added: set[int] = set()
        self._box = functools.lru_cache(8)(lambda digest: packing.box(source.db, digest).encode())

    def twin(self, saved: SavedGame) -> int | None:
        """The club's own copy: ids, codes and names all change, but not the moment at which a game began.

        An unfinished one counts only if it has reached the saved step, or else the backup has more of it.
        """
        query = "SELECT id, result NOTNULL FROM rounds WHERE (club, started, game) = (?, ?, ?)"
        for ours, is_finished in self._target.execute(
            query, (self._club, saved.started, saved.game)
        ).fetchall():
            if ours not in self._added and (is_finished or self._has_reached(ours, saved)):
                return int(ours)
        return None

    def leave_out_unfinished(self, saved: SavedGame) -> None:
        """It was finished elsewhere, so the club's own copy mustn't count again if it too is played out."""
        self._target.execute(
            "UPDATE rounds SET correction = ? WHERE (club, started, game) = (?, ?, ?) AND result ISNULL",
            (Correction(left_out=True).model_dump_json(), self._club, saved.started, saved.game),
        )

    def _has_reached(self, ours: int, saved: SavedGame) -> bool:
        here, there = (
            [state for _, state, *_ in packing.steps(db, round_id, saved.position, saved.position)]
            for db, round_id in ((self._target, ours), (self._source, saved.id))
        )
        return here == there

    def extras(self, saved: SavedGame, ours: int) -> Extras:
        query = "SELECT result, correction FROM rounds WHERE id = ?"
        result, correction = self._source.execute(query, (saved.id,)).fetchone()
        is_wanted = self._target.execute(query, (ours,)).fetchone() == (result, None)
        # Of two endings of one game, one is left out only because the other counts.
        endings = "SELECT count(result) FROM rounds WHERE (club, started, game) = (SELECT club, started, game"
        endings += " FROM rounds WHERE id = ?)"
        if correction and self._source.execute(endings, (saved.id,)).fetchone() != (1,):
            is_wanted = False
        writers = self._target.execute(
            "SELECT seat, player FROM notebooks WHERE round = ?", (ours,)
        ).fetchall()
        notebooks = [row for row in self._rows("notebooks", saved) if row[:2] not in writers]
        return Extras(correction if is_wanted else None, notebooks)

    def add_extras(self, ours: int, extras: Extras) -> None:
        query = "UPDATE rounds SET correction = coalesce(correction, ?) WHERE id = ?"
        self._target.execute(query, (extras.correction, ours))
        self._insert("notebooks", ours, extras.notebooks)

    def _rows(self, table: str, saved: SavedGame) -> list[Any]:
        """Without their first column, which is the game's id."""
        columns = ", ".join(database.columns(self._target, table)[1:])
        query = f"SELECT {columns} FROM {table} WHERE round = ? ORDER BY rowid"
        return self._source.execute(query, (saved.id,)).fetchall()

    def _insert(self, table: str, round_id: int, rows: list[Any]) -> None:
        for row in rows:
            self._target.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", (round_id, *row))

    def add(self, saved: SavedGame, code: str) -> int:
        """Gives its new id."""
        columns = "game, started, position, names, result, ended, correction"
        query = f"SELECT box, {columns} FROM rounds WHERE id = ?"
        digest, *row = self._source.execute(query, (saved.id,)).fetchone()
        # Clubs share boxes, so the digest is worked out again and never taken on trust.
        row = [code, self._club, packing.put_box(self._target, self._box(digest)), *row]
        query = f"INSERT INTO rounds (code, club, box, {columns}) VALUES ({', '.join('?' * len(row))})"
        round_id = self._target.execute(query, row).lastrowid or 0
        for table in ("steps", "packed_steps", "notebooks"):
            self._insert(table, round_id, self._rows(table, saved))
        self._added.add(round_id)
        return round_id

    def add_log(self, saved: SavedGame, round_id: int, code: str) -> None:
        """A log belongs to a table, so only a game in play brings one."""
        lines = self._source.execute(
            "SELECT ?, ?, line FROM log WHERE round = ? ORDER BY id", (code, round_id, saved.id)
        )
        self._target.executemany("INSERT INTO log (code, round, line) VALUES (?, ?, ?)", lines)

    def add_last_setups(self, club: str) -> None:
        """They rank below the club's own."""
        query = "SELECT game, options FROM last_setups WHERE club = ? ORDER BY round DESC"
        for rank, row in enumerate(self._source.execute(query, (club,)), 1):
            self._target.execute(
                "INSERT OR IGNORE INTO last_setups VALUES (?, ?, ?, ?)", (self._club, *row, -rank)
            )

    def is_anothers(self, code: str) -> bool:
        """Whether another club has, or had, a table with this code."""
        query = (
            "SELECT 1 FROM rounds WHERE code = :code AND club != :club"
            " UNION SELECT 1 FROM rooms WHERE code = :code"
            " AND CASE WHEN json_valid(room) THEN json_extract(room, '$.club') END IS NOT :club"
        )
        return bool(self._target.execute(query, {"code": code, "club": self._club}).fetchone())
