"""The demo's table. It has a hall and a database of its own, in memory, so nothing else can find it."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from companion.access.table_access import TableAccess
from companion.storage.roster import MAIN_CLUB, Member, Roster, Seat
from companion.storage.schema import SCHEMA
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.tables.table import Table
from rules.core.game import Command
from rules.core.model import Actor, Refusal, SeatId

MAX_DEMOS = 60
MAX_PAGES = 512  # 2 MB
SCREEN = "screen"  # the table screen's device. Each player's has the name of their seat.

_open: set["Throwaway"] = set()


def _in_memory(_: Path) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.executescript(f"{SCHEMA} PRAGMA foreign_keys = ON; PRAGMA max_page_count = {MAX_PAGES};")
    return db


class _StackedTable(Table):
    """Its cards always fall the same way."""

    stack: tuple[int, ...] = ()

    def draws(self) -> tuple[int, ...]:
        return self.stack

    def forget_entries(self) -> None:
        """So that none of the script's is taken for the first of two for one card."""
        self._commands.forget()


class _DemoAccess(TableAccess):
    is_demo = True


class Throwaway:
    """A game that has just begun, with a table screen and a phone at each seat. The first is a host too."""

    def __init__(
        self,
        game: str,
        options: Mapping[str, Any],
        names: Sequence[str],
        draws: tuple[int, ...],
        listener: Callable[[], None],
    ) -> None:
        if len(_open) >= MAX_DEMOS:
            raise Refusal("too_many_demos", limit=MAX_DEMOS)
        seats = tuple(Seat(id=f"s{number}", name=name) for number, name in enumerate(names, 1))
        phones = {seat.id: Member(seat=seat.id, host=seat is seats[0]) for seat in seats}
        roster = Roster(
            code="DEMO",
            host_key="",
            club=MAIN_CLUB,
            game=game,
            options={game: dict(options)},
            seats=seats,
            seats_made=len(seats),
            first=seats[0].id,
            members={SCREEN: Member(host=True), **phones},
        )
        hall = Hall(store := Store(Path(":memory:"), _in_memory))
        with store.saving():
            store.put_roster(roster)
        self.table = hall.tables[roster.code] = table = _StackedTable(store, roster)
        table.stack = draws
        accesses = {device: _DemoAccess(hall, table, device) for device in roster.members}
        table.tabs.update((device, [access]) for device, access in accesses.items())
        self.screen, self.phone = accesses[SCREEN], accesses[seats[0].id]
        table.start(Actor(host=True), None)
        table.listeners.add(listener)
        self._round, self._scripted_lines = table.roster.round, table.recent
        _open.add(self)

    @property
    def has_its_game(self) -> bool:
        return self.table.roster.round == self._round

    @property
    def is_as_scripted(self) -> bool:
        return self.table.recent == self._scripted_lines

    def play(self, command: Command, by: SeatId | None) -> None:
        """A step of the script. With no seat, it is the table screen's."""
        self.table.play(Actor(seat=by, host=by is None), command, insist=True)
        self._scripted_lines = self.table.recent

    def leave_to(self, access: TableAccess) -> None:
        """Every other device goes, so this one speaks for all the seats, and can be lent to any."""
        table, device = self.table, access.device
        table.forget_entries()
        table.tabs = {device: [access]}
        table.change(table.roster.but(members={device: table.roster.member(device)}), Actor())

    def close(self) -> None:
        _open.discard(self)
        self.table.listeners.clear()
        self.table.close()
        self.table.store.close()
