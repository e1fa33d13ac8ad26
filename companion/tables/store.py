"""The queries. Every change is one transaction, committed before any screen shows it."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from companion.house.model import House
from companion.tables.database import connect, fault_of
from companion.tables.room import MAIN_CLUB, Device, Room
from rules.core.game import Result
from rules.core.model import Note, Refusal, SeatId

GUEST_MEGABYTES = 500
SAVE_FAULTS = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_read_only",
    sqlite3.SQLITE_CANTOPEN: "disk_read_only",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_damaged",
}


class Line(NamedTuple):
    """One entry in the shared log, with people named as they were then."""

    at: float
    by: str | None  # None is a screen with no seat
    notes: tuple[Note, ...]
    names: dict[SeatId, str]
    kind: str = "step"  # or "undo", "redo", or "loud" for one that every screen announces


class StepRow(NamedTuple):
    state: str
    label: Note | None
    tells: bool
    final: bool


class PastGame(NamedTuple):
    id: int
    code: str
    game: str
    started: float
    names: dict[SeatId, str]  # its players
    result: Result


LINE = TypeAdapter(Line)


@contextmanager
def readable() -> Iterator[None]:
    """For damage that the check at start-up can't see, or that came after it."""
    try:
        yield
    except (sqlite3.DatabaseError, ValueError):
        raise Refusal("record_damaged") from None


class Store:
    def __init__(self, path: Path) -> None:
        self.db = connect(path)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """All of the writes inside, or none and a refusal that says why."""
        try:
            with self.db:
                yield
        except sqlite3.DatabaseError as error:
            raise Refusal(SAVE_FAULTS.get(fault_of(error), "save_failed")) from error

    def _value(self, query: str, *args: object) -> Any:
        row = self.db.execute(query, args).fetchone()
        return row[0] if row else None

    def require_space(self, room: Room) -> None:
        """Anyone may open a table, so only the terminal's own club may fill the disk."""
        if room.club != MAIN_CLUB:
            pages = self._value("PRAGMA page_count") - self._value("PRAGMA freelist_count")
            if pages * self._value("PRAGMA page_size") > GUEST_MEGABYTES * 2**20:
                raise Refusal("server_full", limit=GUEST_MEGABYTES)

    # Rooms

    def room(self, code: str) -> Room | None:
        text = self._value("SELECT room FROM rooms WHERE code = ?", code)
        return Room.model_validate_json(text) if text else None

    def rooms(self, mentioning: str = "") -> list[tuple[Room, float]]:
        """Each with when it last changed, newest first."""
        query = "SELECT room, touched FROM rooms WHERE instr(room, ?) ORDER BY touched DESC, rowid DESC"
        rows = self.db.execute(query, (mentioning,)).fetchall()
        return [(Room.model_validate_json(text), touched) for text, touched in rows]

    def put_room(self, room: Room) -> None:
        self.db.execute(
            "INSERT INTO rooms (code, room, touched) VALUES (:code, :room, :now)"
            " ON CONFLICT (code) DO UPDATE SET room = :room, touched = :now",
            {"code": room.code, "room": room.model_dump_json(), "now": time.time()},
        )

    def touch(self, code: str) -> None:
        self.db.execute("UPDATE rooms SET touched = ? WHERE code = ?", (time.time(), code))

    def delete_room(self, room: Room) -> None:
        """Its finished games stay with the club, and its hosts find them again at their next table."""
        self.db.execute("DELETE FROM rounds WHERE code = ? AND result IS NULL", (room.code,))
        self.db.execute("DELETE FROM rooms WHERE code = ?", (room.code,))
        query = "SELECT 1 FROM houses WHERE club = ? UNION SELECT 1 FROM rounds WHERE club = ?"
        if room.club == MAIN_CLUB or self._value(query, room.club, room.club):
            hosts = [(device, room.club) for device, member in room.members.items() if member.host]
            self.db.executemany("INSERT OR REPLACE INTO past_hosts VALUES (?, ?)", hosts)

    def past_club(self, host: Device) -> str | None:
        club: str | None = self._value("SELECT club FROM past_hosts WHERE device = ?", host)
        return club

    def is_code_used(self, code: str) -> bool:
        return bool(self.room(code) or self._value("SELECT 1 FROM rounds WHERE code = ?", code))

    # Rounds

    def add_round(self, room: Room, box: str) -> int:
        query = "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, 0, '{}', NULL)"
        return self.db.execute(query, (room.code, room.club, room.game, box, time.time())).lastrowid or 0

    def round(self, round_id: int) -> tuple[str, str, int, tuple[SeatId, ...]]:
        """Its game, box, position and players."""
        row = self.db.execute(
            "SELECT game, box, position, names FROM rounds WHERE id = ?", (round_id,)
        ).fetchone()
        if row is None:
            raise Refusal("no_such_game")
        return row[0], row[1], row[2], tuple(json.loads(row[3]))

    def put_box(self, round_id: int, box: str) -> None:
        self.db.execute("UPDATE rounds SET box = ? WHERE id = ?", (box, round_id))

    def last_played(self, game: PastGame) -> float:
        line = self._value("SELECT line FROM log WHERE round = ? ORDER BY id DESC", game.id)
        return LINE.validate_json(line).at if line else game.started

    def is_unfinished(self, round_id: int | None) -> bool:
        return bool(self._value("SELECT result IS NULL FROM rounds WHERE id = ?", round_id))

    def set_position(
        self, round_id: int, position: int, names: dict[SeatId, str], result: Result | None
    ) -> None:
        query = "UPDATE rounds SET position = ?, names = ?, result = ? WHERE id = ?"
        self.db.execute(query, (position, json.dumps(names), result and result.model_dump_json(), round_id))

    def delete_round(self, round_id: int) -> None:
        self.db.execute("DELETE FROM rounds WHERE id = ?", (round_id,))

    def past_games(self, club: str) -> list[PastGame]:
        """Finished ones only, newest first."""
        rows = self.db.execute(
            "SELECT id, code, game, started, names, result FROM rounds"
            " WHERE club = ? AND result IS NOT NULL ORDER BY id DESC",
            (club,),
        ).fetchall()
        return [
            PastGame(round_id, code, game, started, json.loads(names), Result.model_validate_json(result))
            for round_id, code, game, started, names, result in rows
        ]

    # Steps

    def put_step(self, round_id: int, number: int, step: StepRow) -> None:
        """Whatever could have been redone from here is gone."""
        self.db.execute("DELETE FROM steps WHERE round = ? AND number >= ?", (round_id, number))
        label = step.label and step.label.model_dump_json()
        self.db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (round_id, number, step.state, label, step.tells, step.final),
        )

    def step(self, round_id: int, number: int) -> StepRow | None:
        query = "SELECT state, label, tells, final FROM steps WHERE round = ? AND number = ?"
        if (row := self.db.execute(query, (round_id, number)).fetchone()) is None:
            return None
        return StepRow(row[0], row[1] and Note.model_validate_json(row[1]), bool(row[2]), bool(row[3]))

    def states(self, round_id: int, last: int) -> list[str]:
        query = "SELECT state FROM steps WHERE round = ? AND number <= ? ORDER BY number"
        return [state for (state,) in self.db.execute(query, (round_id, last))]

    # The log

    def add_line(self, room: Room, line: Line) -> None:
        query = "INSERT INTO log (code, round, line) VALUES (?, ?, ?)"
        self.db.execute(query, (room.code, room.round, to_json(line._asdict()).decode()))

    def drop_last_line(self, code: str) -> None:
        self.db.execute("DELETE FROM log WHERE id = (SELECT max(id) FROM log WHERE code = ?)", (code,))

    def lines(self, code: str, limit: int, skip: int = 0) -> tuple[Line, ...]:
        """Newest first."""
        query = "SELECT line FROM log WHERE code = ? ORDER BY id DESC LIMIT ? OFFSET ?"
        rows = self.db.execute(query, (code, limit, skip)).fetchall()
        return tuple(LINE.validate_json(line) for (line,) in rows)

    # Drafts

    def draft(self, code: str, device: Device) -> str | None:
        text: str | None = self._value("SELECT draft FROM drafts WHERE (code, device) = (?, ?)", code, device)
        return text

    def put_draft(self, code: str, device: Device, text: str | None) -> None:
        """None deletes it. Like every write, it runs inside `saving`."""
        if text is None:
            self.db.execute("DELETE FROM drafts WHERE (code, device) = (?, ?)", (code, device))
        else:
            self.db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", (code, device, text))

    # House rules

    def house(self, club: str) -> House:
        text = self._value("SELECT house FROM houses WHERE club = ?", club)
        return House.model_validate_json(text) if text else House()

    def put_house(self, club: str, house: House) -> None:
        self.db.execute("INSERT OR REPLACE INTO houses VALUES (?, ?)", (club, house.model_dump_json()))
