"""The queries about a club's past: its finished games, what it last played, and its merged names."""

import json
import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from companion.packs.pack import PACKS
from companion.storage.damage import Damage, StoredRecord, Unreadable, require_known
from companion.storage.records import Correction, PastGame
from companion.storage.roster import Roster
from companion.text import catalogue
from rules.core.game import Result
from rules.core.model import FOR_ONE_TABLE, Frozen, Refusal, SeatId

NAMES = TypeAdapter(dict[SeatId, str])


def _whose(code: str | None) -> str:
    return "code = ?" if code else "club = ?"


def _options(game: str, text: str) -> dict[str, Any] | None:
    kind: type[Frozen] = PACKS[game].rules.options_type
    left_behind = {name for name, field in kind.model_fields.items() if FOR_ONE_TABLE in field.metadata}
    with suppress(ValueError):
        return kind.model_validate_json(text).model_dump(mode="json", exclude=left_behind)
    return None


class Clubs:
    """Reads only finished games, and leaves out one that it can't. Writes run inside `Store.saving`."""

    def __init__(self, db: sqlite3.Connection, damage: Damage) -> None:
        self._db, self._damage = db, damage
        # Each game whose result has come, changed or gone since the start.
        self.changed: list[int] = []
        # Each is told of the next change, and only asks to redraw.
        self.watchers: set[Callable[[], None]] = set()

    @contextmanager
    def _rows(self, query: str, *args: object) -> Iterator[sqlite3.Cursor]:
        """A large file's pages aren't checked at the start, so a broken one is first met here."""
        try:
            with closing(self._db.execute(query, args)) as rows:
                yield rows
        except sqlite3.DatabaseError:
            raise Refusal("past_damaged") from None

    def note_change(self, *round_ids: int) -> None:
        self.changed += round_ids
        watchers, self.watchers = self.watchers, set()
        for tell in watchers:
            tell()

    def _game(self, club: str, round_id: int, since: float, until: float) -> PastGame | None:
        query = (
            "SELECT code, game, started, names, result, correction FROM rounds WHERE id = ? AND club = ?"
            " AND result NOTNULL AND coalesce(ended, 0) >= ? AND coalesce(ended, 0) < ?"
        )
        with self._damage.reading(StoredRecord("game", "", round_id)):
            row = self._db.execute(query, (round_id, club, since, until)).fetchone()
        if row is None:
            return None
        code, game, started, names, result, corrected = row
        with self._damage.reading(StoredRecord("game", code, round_id)):
            require_known(game)
            players, ending = NAMES.validate_json(names), Result.model_validate_json(result)
            correction = Correction() if corrected is None else Correction.model_validate_json(corrected)
            if not players.keys() >= {*ending.winners, *(correction.winners or ())}:
                raise LookupError("a winner who didn't play")
            if not all(f"term.{side}" in catalogue() for side in ending.sides.values()):
                raise LookupError("a faction with no name")
            return PastGame(round_id, code, game, float(started), players, ending, correction)

    def games_among(
        self, club: str, ids: Iterable[int], since: float = 0, until: float = math.inf
    ) -> Iterator[PastGame]:
        for round_id in ids:
            with suppress(Unreadable):
                if game := self._game(club, round_id, since, until):
                    yield game

    def games(self, club: str, limit: int | None = None, before: int | None = None) -> list[PastGame]:
        """The latest to end first. `before` is a game's id. Ids don't follow time after a restore."""
        earlier = "(ended, id) < (SELECT ended, id FROM rounds WHERE id = ?)" if before else "? IS NULL"
        query = f"SELECT id FROM rounds WHERE club = ? AND {earlier} ORDER BY ended DESC, id DESC"
        with self._rows(query, club, before or None) as rows:
            return list(islice(self.games_among(club, (round_id for (round_id,) in rows)), limit))

    def ended_since(
        self, club: str, since: float, code: str | None = None, until: float = math.inf
    ) -> list[int]:
        """Their ids, the latest to end first. With a `code`, only that table's."""
        query = f"SELECT id FROM rounds WHERE {_whose(code)} AND ended >= ? AND ended < ? ORDER BY ended DESC"
        with self._rows(query, code or club, since, until) as rows:
            return [round_id for (round_id,) in rows]

    def endings(self, club: str, code: str | None = None) -> Iterator[float]:
        """When each game ended, the latest first. With a `code`, only that table's."""
        query = (
            f"SELECT ended FROM rounds WHERE {_whose(code)} AND typeof(ended) = 'real' ORDER BY ended DESC"
        )
        with self._rows(query, code or club) as rows:
            yield from (ended for (ended,) in rows)

    def last_ending(self, club: str, before: float) -> float | None:
        with self._rows("SELECT max(ended) FROM rounds WHERE club = ? AND ended < ?", club, before) as rows:
            ended: float | None = rows.fetchone()[0]
            return ended

    def first_since(self, club: str, since: float) -> int | None:
        """The id of the first game to end since then."""
        query = "SELECT id FROM rounds WHERE club = ? AND ended >= ? ORDER BY ended, id LIMIT 1"
        with self._rows(query, club, since) as rows:
            return next((round_id for (round_id,) in rows), None)

    def last_step(self, round_id: int) -> int | None:
        query = "SELECT max(position) FROM rounds WHERE id = ? AND result NOTNULL"
        position: int | None = self._db.execute(query, (round_id,)).fetchone()[0]
        return position

    def put_correction(self, round_id: int, correction: Correction) -> None:
        """Taking one back is stored too, so that restoring an older backup doesn't bring it back."""
        self._db.execute(
            "UPDATE rounds SET correction = ? WHERE id = ?", (correction.model_dump_json(), round_id)
        )
        self.note_change(round_id)

    def put_names(self, round_id: int, names: dict[SeatId, str]) -> None:
        self._db.execute("UPDATE rounds SET names = ? WHERE id = ?", (json.dumps(names), round_id))
        self.note_change(round_id)

    # What a new table starts with

    def put_last_setup(self, roster: Roster) -> None:
        """As a game starts. Options that nobody has answered for are not remembered."""
        options = None if roster.asks_before_start else to_json(roster.options[roster.game]).decode()
        self._db.execute(
            "INSERT INTO last_setups VALUES (?, ?, ?, ?) ON CONFLICT (club, game)"
            " DO UPDATE SET options = coalesce(excluded.options, options), round = excluded.round",
            (roster.club, roster.game, options, roster.round),
        )

    def last_setups(self, club: str) -> dict[str, dict[str, Any] | None]:
        """The games that it has started, the latest first, each with its options if they can be read."""
        query = "SELECT game, options FROM last_setups WHERE club = ? ORDER BY round DESC"
        with suppress(Refusal), self._rows(query, club) as rows:
            return {game: _options(game, text) for game, text in rows if game in PACKS}
        return {}

    def forget(self, club: str) -> None:
        self._db.execute("DELETE FROM last_setups WHERE club = ?", (club,))
        self._db.execute("DELETE FROM merged_names WHERE club = ?", (club,))

    # Two spellings of one person

    def merges(self, club: str) -> tuple[tuple[str, str], ...]:
        """Each name with the one that it was merged into, the latest first."""
        query = "SELECT name, kept FROM merged_names WHERE club = ? ORDER BY rowid DESC"
        with self._rows(query, club) as rows:
            return tuple(rows)

    def put_merge(self, club: str, name: str, kept: str | None) -> None:
        """None undoes it."""
        self._db.execute("DELETE FROM merged_names WHERE (club, name) = (?, ?)", (club, name))
        if kept is not None:
            self._db.execute("INSERT INTO merged_names VALUES (?, ?, ?)", (club, name, kept))
        self.note_change()
