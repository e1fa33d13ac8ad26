"""The queries. Every change is one transaction, committed before any screen shows it."""

import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from companion.house.model import House
from companion.packs.pack import PACKS, require_games
from companion.storage import database, notebooks, packing
from companion.storage.clubs import NAMES, Clubs
from companion.storage.damage import Damage, StoredRecord, Unreadable, log, require_known
from companion.storage.records import Line, PastGame, StepRow
from companion.storage.roster import MAIN_CLUB, Device, Roster
from companion.text import Text
from rules.core.game import Result
from rules.core.model import Note, Refusal, SeatId

GUEST_MEGABYTES = 500
GAME_OF_LINE = "SELECT game FROM rounds WHERE rounds.id = log.round"
SAVE_FAULTS = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_read_only",
    sqlite3.SQLITE_CANTOPEN: "disk_read_only",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_damaged",
}


LINE = TypeAdapter(Line)


class Store:
    """A method that reads one record raises `Unreadable`; one that reads many leaves that record out."""

    def __init__(self, path: Path, connect: Callable[[Path], sqlite3.Connection] = database.connect) -> None:
        require_games()
        self.db = connect(path)
        self.damage = Damage()
        self.clubs = Clubs(self.db, self.damage)
        self.path = path
        self._deleted: list[tuple[int, float]] = []  # the games that the open transaction deletes
        self._has_traces = False
        self._changes_seen = self._changes_in_file = 0

    def close(self) -> None:
        self.db.close()

    def make_whole(self) -> None:
        """Move every change from the write-ahead log into the file, so that a copy of that alone is whole."""
        with suppress(sqlite3.DatabaseError):
            if database.empty_write_ahead_log(self.db):
                self._has_traces, self._changes_in_file = False, self.db.total_changes

    def make_whole_if_quiet(self) -> None:
        """That is, if nothing has been written since the last call."""
        seen, self._changes_seen = self._changes_seen, self.db.total_changes
        if self._changes_in_file != seen == self._changes_seen:
            self.make_whole()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """All of the writes inside, or none and a refusal that says why."""
        try:
            with self.db:
                yield
        except sqlite3.DatabaseError as error:
            raise Refusal(SAVE_FAULTS.get(database.fault_of(error), "save_failed")) from error
        finally:
            deleted, self._deleted = self._deleted, []
        self._wipe_traces(deleted)

    def _wipe_traces(self, deleted: list[tuple[int, float]]) -> None:
        """The change is committed, so nothing here may refuse it. A busy log is tried again later."""
        if self._has_traces:
            self.make_whole()
        for copy in database.saved_copies(self.path) if deleted else ():
            try:
                database.delete_from_copy(copy, deleted)
            except sqlite3.DatabaseError:
                log.warning("%s can't be changed, and may still hold a deleted game.", copy)

    def _value(self, query: str, *args: object) -> Any:
        row = self.db.execute(query, args).fetchone()
        return row[0] if row else None

    def require_space(self, roster: Roster) -> None:
        """Anyone may open a table, so only the terminal's own club may fill the disk."""
        if roster.club != MAIN_CLUB:
            pages = self._value("PRAGMA page_count") - self._value("PRAGMA freelist_count")
            if pages * self._value("PRAGMA page_size") > GUEST_MEGABYTES * 2**20:
                has_games = self._value("SELECT 1 FROM rounds WHERE club = ? AND result NOTNULL", roster.club)
                raise Refusal("server_full_of_games" if has_games else "server_full", limit=GUEST_MEGABYTES)

    # Rosters, which the database calls rooms

    def roster(self, code: str) -> Roster | None:
        with self.damage.reading(StoredRecord("table", code)):
            if (text := self._value("SELECT room FROM rooms WHERE code = ?", code)) is None:
                return None
            roster = Roster.model_validate_json(text)
            require_known(roster.game)
            PACKS[roster.game].rules.options_type.model_validate(roster.options.get(roster.game, {}))
            return roster

    def _rosters(self, where: str, *args: object) -> Iterator[tuple[Roster, float]]:
        """Each with when it last changed, newest first. A time to come is from a clock since put back."""
        query = (
            f"SELECT code, touched FROM rooms WHERE {where} ORDER BY touched > ?, touched DESC, rowid DESC"
        )
        for code, touched in self.db.execute(query, (*args, time.time())).fetchall():
            with suppress(Unreadable):
                if roster := self.roster(code):
                    yield roster, touched

    def rosters(self, mentioning: str = "") -> list[tuple[Roster, float]]:
        return list(self._rosters("instr(room, ?)", mentioning))

    def each_roster(self, *mentioning: str) -> Iterator[Roster]:
        """Newest first, and read only when it is reached, since a café has thousands."""
        where = " AND ".join("instr(room, ?)" for _ in mentioning)
        return (roster for roster, _ in self._rosters(where, *mentioning))

    def rosters_in(self, club: str) -> Iterator[Roster]:
        return (roster for roster in self.each_roster(f'"{club}"') if roster.club == club)

    def newest_roster(self, club: str) -> Roster | None:
        return next(self.rosters_in(club), None)

    def live_rosters(self, club: str, since: float) -> list[tuple[Roster, float]]:
        """Those that have changed since then, or have an unfinished game."""
        unfinished = "SELECT code FROM rounds INDEXED BY rounds_in_play WHERE result IS NULL AND club = ?"
        where = f"(touched > ? OR code IN ({unfinished})) AND instr(room, ?)"
        return [each for each in self._rosters(where, since, club, f'"{club}"') if each[0].club == club]

    def neglected_rosters(self, idle: float) -> list[tuple[Roster, float]]:
        """Those that nobody ever sat at, and guests' that have been idle for so long."""
        where = (
            "CASE WHEN json_valid(room) THEN NOT json_extract(room, '$.seats_made')"
            " OR idle > ? AND json_extract(room, '$.club') != ? END"
        )
        return list(self._rosters(where, idle, MAIN_CLUB))

    def codes_like(self, glob: str) -> list[str]:
        return [code for (code,) in self.db.execute("SELECT code FROM rooms WHERE code GLOB ?", (glob,))]

    def put_roster(self, roster: Roster) -> None:
        self.db.execute(
            "INSERT INTO rooms (code, room, touched) VALUES (:code, :room, :now)"
            " ON CONFLICT (code) DO UPDATE SET room = :room, touched = :now, idle = 0",
            {"code": roster.code, "room": roster.model_dump_json(), "now": time.time()},
        )
        self.damage.forget(StoredRecord("table", roster.code))

    def touch(self, code: str) -> None:
        self.db.execute("UPDATE rooms SET touched = ?, idle = 0 WHERE code = ?", (time.time(), code))

    def add_idle(self, seconds: float) -> None:
        self.db.execute("UPDATE rooms SET idle = idle + ?", (seconds,))

    def idle(self, code: str) -> float:
        """How long a server has run since the table last changed, whatever the date has done."""
        return float(self._value("SELECT idle FROM rooms WHERE code = ?", code))

    def _delete_table(self, code: str) -> None:
        query = "SELECT id FROM rounds WHERE code = ? AND result IS NULL"
        for (round_id,) in self.db.execute(query, (code,)).fetchall():
            self.delete_round(round_id)
        self.db.execute("DELETE FROM rooms WHERE code = ?", (code,))
        self._has_traces = True
        for record in [
            each for each in self.damage.found if each.owner == code and each.kind in ("table", "log")
        ]:
            self.damage.forget(record)

    def delete_roster(self, roster: Roster) -> None:
        """Its finished games stay with the club, and its hosts find them again at their next table."""
        self._delete_table(roster.code)
        query = "SELECT 1 FROM houses WHERE club = ? UNION SELECT 1 FROM rounds WHERE club = ?"
        if roster.club == MAIN_CLUB or self._value(query, roster.club, roster.club):
            hosts = [(device, roster.club) for device, member in roster.members.items() if member.host]
            self.db.executemany("INSERT OR REPLACE INTO past_hosts VALUES (?, ?)", hosts)
        elif not self.newest_roster(roster.club):
            self.clubs.forget(roster.club)

    def past_club(self, host: Device) -> str | None:
        club: str | None = self._value("SELECT club FROM past_hosts WHERE device = ?", host)
        return club

    def is_code_used(self, code: str) -> bool:
        query = "SELECT 1 FROM rooms WHERE code = ? UNION SELECT 1 FROM rounds WHERE code = ?"
        return bool(self._value(query, code, code))

    # Rounds

    def add_round(self, roster: Roster, box: str) -> int:
        query = (
            "INSERT INTO rounds (code, club, game, box, started, position, names)"
            " VALUES (?, ?, ?, ?, ?, 0, '{}')"
        )
        row = roster.code, roster.club, roster.game, packing.put_box(self.db, box.encode()), time.time()
        return self.db.execute(query, row).lastrowid or 0

    def has_round(self, round_id: int) -> bool:
        return bool(self._value("SELECT 1 FROM rounds WHERE id = ?", round_id))

    def record_of(self, round_id: int) -> StoredRecord:
        with self.damage.reading(StoredRecord("game", "", round_id)):
            code = self._value("SELECT code FROM rounds WHERE id = ?", round_id)
        if code is None:
            raise Refusal("no_such_game")
        return StoredRecord("game", code, round_id)

    def round(self, round_id: int) -> tuple[str, str, int, tuple[SeatId, ...]]:
        """Its game, box, position and players."""
        query = "SELECT game, box, position, names FROM rounds WHERE id = ?"
        with self.damage.reading(self.record_of(round_id)):
            game, box, position, names = self.db.execute(query, (round_id,)).fetchone()
            require_known(game)
            return game, packing.box(self.db, box), position, tuple(NAMES.validate_json(names))

    def put_box(self, round_id: int, box: str) -> None:
        digest = packing.put_box(self.db, box.encode())
        self.db.execute("UPDATE rounds SET box = ? WHERE id = ?", (digest, round_id))
        packing.drop_unused_boxes(self.db)

    def is_unfinished(self, round_id: int | None) -> bool:
        return bool(self._value("SELECT result IS NULL FROM rounds WHERE id = ?", round_id))

    def set_position(
        self, round_id: int, position: int, result: Result | None, names: dict[SeatId, str] | None = None
    ) -> None:
        """Only a new step has `names`, and ends a correction of the winners. Undo and redo change neither."""
        if result or not self.is_unfinished(round_id):
            self.clubs.note_change(round_id)
        players, ending = names and json.dumps(names), result and result.model_dump_json()
        self.db.execute(
            "UPDATE rounds SET position = :position, names = coalesce(:names, names), result = :end,"
            " correction = CASE WHEN :names ISNULL OR result = :end THEN correction"
            " WHEN json_valid(correction) AND json_extract(correction, '$.left_out')"
            " THEN json_remove(correction, '$.winners') END,"
            " ended = CASE WHEN :end NOTNULL THEN coalesce(ended, :now) END WHERE id = :id",
            {"position": position, "names": players, "end": ending, "now": time.time(), "id": round_id},
        )

    def past_games(self, club: str, limit: int | None = None, before: int | None = None) -> list[PastGame]:
        return self.clubs.games(club, limit, before)

    def delete_round(self, round_id: int) -> None:
        self._deleted += self.db.execute("SELECT id, started FROM rounds WHERE id = ?", (round_id,))
        self.db.execute("DELETE FROM rounds WHERE id = ?", (round_id,))
        packing.drop_unused_boxes(self.db)
        self._has_traces = True
        self.damage.forget_round(round_id)
        self.clubs.note_change(round_id)

    # Steps

    def put_step(self, round_id: int, number: int, step: StepRow) -> None:
        """Whatever could have been redone from here is gone."""
        packing.drop_steps(self.db, round_id, number)
        label = step.label and step.label.model_dump_json()
        self.db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (round_id, number, step.state, label, step.tells, step.final),
        )

    def pack_if_due(self, round_id: int, position: int, *, finished: bool) -> None:
        """After a step and its log line have been written."""
        if finished or position % packing.RUN == 0:
            packing.pack(self.db, round_id, finished=finished)

    def step(self, round_id: int, number: int) -> StepRow | None:
        for _, state, label, tells, final in packing.steps(self.db, round_id, number, number):
            return StepRow(state, label and Note.model_validate_json(label), bool(tells), bool(final))
        return None

    def states(self, round_id: int, last: int) -> list[str]:
        return [state for _, state, *_ in packing.steps(self.db, round_id, 0, last)]

    # The log

    def add_line(self, roster: Roster, line: Line) -> None:
        query = "INSERT INTO log (code, round, line) VALUES (?, ?, ?)"
        stored = {name: value for name, value in line._asdict().items() if name != "game"}
        self.db.execute(query, (roster.code, roster.round, to_json(stored).decode()))

    def drop_last_line(self, code: str) -> None:
        self.db.execute("DELETE FROM log WHERE id = (SELECT max(id) FROM log WHERE code = ?)", (code,))

    def _line(self, record: StoredRecord, text: str) -> Line | None:
        with suppress(Unreadable), self.damage.reading(record):
            line = LINE.validate_json(text)
            # Another version's notes may have no sentences here.
            if not [Text("zh").note(each, line.names) for each in line.notes]:
                raise ValueError("nothing said")
            return line
        return None

    def _texts(self, record: StoredRecord, stored: str | bytes) -> list[str]:
        with suppress(Unreadable), self.damage.reading(record):
            return packing.lines(stored)
        return []

    def _lines(self, code: str, where: str, *args: object, mentioning: str = "") -> Iterator[Line]:
        query = f"SELECT round, line, ({GAME_OF_LINE}) FROM log WHERE {where} ORDER BY id DESC"
        with (
            suppress(Unreadable),
            self.damage.reading(StoredRecord("log", code)),
            closing(self.db.execute(query, args)) as rows,
        ):
            for round_id, stored, game in rows:
                record = StoredRecord("log", code, round_id)
                for text in reversed(self._texts(record, stored)):
                    if re.search(mentioning, text) and (line := self._line(record, text)):
                        yield line._replace(game=game)

    def lines(self, code: str, limit: int, skip: int = 0) -> tuple[Line, ...]:
        """Newest first."""
        return tuple(islice(self._lines(code, "code = ?", code), skip, skip + limit))

    def lines_of_round(self, code: str, round_id: int | None, mentioning: str = "") -> list[Line]:
        """Oldest first. With no round, those between games. `mentioning` is a pattern for the stored text."""
        where, value = ("round = ?", round_id) if round_id else ("code = ? AND +round IS NULL", code)
        return list(self._lines(code, where, value, mentioning=mentioning))[::-1]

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

    def _house(self, club: str) -> House | None:
        with suppress(Unreadable), self.damage.reading(StoredRecord("house", club)):
            text = self._value("SELECT house FROM houses WHERE club = ?", club)
            return House() if text is None else House.from_stored(text)
        return None

    def house(self, club: str) -> House:
        """A club whose rules can't be read plays as printed."""
        return self._house(club) or House()

    def is_house_readable(self, club: str) -> bool:
        return self._house(club) is not None

    def put_house(self, club: str, house: House) -> None:
        if not self.is_house_readable(club):
            self.db.execute("INSERT INTO unreadable_houses SELECT * FROM houses WHERE club = ?", (club,))
        self.db.execute("INSERT OR REPLACE INTO houses VALUES (?, ?)", (club, house.model_dump_json()))

    def replaced_house(self, club: str) -> House | None:
        """The rules that the last import, or the undoing of it, replaced."""
        text = self._value("SELECT house FROM replaced_houses WHERE club = ?", club)
        with suppress(Unreadable), self.damage.reading(StoredRecord("house", club)):
            return None if text is None else House.from_stored(text)
        return None

    def put_replaced_house(self, club: str, house: House) -> None:
        if self.replaced_house(club) is None:
            query = "INSERT INTO unreadable_houses SELECT * FROM replaced_houses WHERE club = ?"
            self.db.execute(query, (club,))
        query = "INSERT OR REPLACE INTO replaced_houses VALUES (?, ?)"
        self.db.execute(query, (club, house.model_dump_json()))

    # What is set aside

    def _club_of(self, record: StoredRecord) -> str:
        """The terminal's club answers for a record that no longer says whose it is."""
        if record.kind == "house":
            return record.owner
        in_room = "SELECT json_extract(room, '$.club') FROM rooms WHERE code = ? AND json_valid(room)"
        in_games = "SELECT club FROM rounds WHERE code = ?"
        return self._value(in_room, record.owner) or self._value(in_games, record.owner) or MAIN_CLUB

    def set_aside(self, club: str) -> dict[StoredRecord, Note]:
        """Each with its cause. A game that is set aside stands for its log and notebooks too."""
        found = self.damage.found
        return {
            record: cause
            for record, cause in found.items()
            if self._club_of(record) == club
            and not (record.kind in ("log", "notebook") and record._replace(kind="game") in found)
        }

    def delete_unreadable(self, record: StoredRecord) -> None:
        match record:
            case StoredRecord("table", code):
                self._delete_table(code)
            case StoredRecord("game", _, int(round_id)):
                self.delete_round(round_id)
            case StoredRecord("log", code, round_id):
                query = "SELECT id, line FROM log WHERE code = ? AND round IS ?"
                for line_id, stored in self.db.execute(query, (code, round_id)).fetchall():
                    if not (
                        good := [text for text in self._texts(record, stored) if self._line(record, text)]
                    ):
                        self.db.execute("DELETE FROM log WHERE id = ?", (line_id,))
                    elif isinstance(stored, bytes):
                        self.db.execute(
                            "UPDATE log SET line = ? WHERE id = ?", (packing.packed(good), line_id)
                        )
            case StoredRecord("notebook", _, int(round_id)):
                notebooks.delete_unreadable(self.db, self.damage, round_id)
            case StoredRecord("house", club):
                self.put_house(club, self.house(club))
                self.db.execute("DELETE FROM unreadable_houses WHERE club = ?", (club,))
                if self.replaced_house(club) is None:
                    self.db.execute("DELETE FROM replaced_houses WHERE club = ?", (club,))
        self.damage.forget(record)
