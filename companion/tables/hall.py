"""All the tables of one server: opening, finding, and putting idle ones away."""

import secrets
import time
import unicodedata
from typing import NamedTuple

from companion.games.registry import PACKS
from companion.house.model import House
from companion.tables.guesses import Guesses
from companion.tables.room import Device, Member, Room
from companion.tables.store import Store
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is read as another
CODE_LENGTH = 5
MAIN_CLUB = "main"
MAX_TABLES = 40
IDLE_SECONDS = 30 * 60
EVENING_SECONDS = 8 * 3600
CARRY_SECONDS = 10 * 60


class Carry(NamedTuple):
    """A one-use link that takes a seat to another browser."""

    code: str
    seat: SeatId
    giver: Device
    until: float


def typed_code(typed: str) -> str:
    """A code as people type it: in any case, spaced, full-width, or as the whole link."""
    last = unicodedata.normalize("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    return "".join(letter for letter in last.upper() if letter.isalnum())


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.guesses = Guesses()
        self.tables: dict[str, Table] = {}
        self._carries: dict[str, Carry] = {}

    def find(self, code: str) -> Table | None:
        if code not in self.tables and (room := self.store.room(code)):
            self.tables[code] = Table(self.store, room)
        return self.tables.get(code)

    def rooms_of(self, device: Device) -> list[Room]:
        return [room for room, _ in self.store.rooms() if device in room.members]

    def open(self, opener: Device | None, game: str | None = None) -> Table:
        """With no opener, the terminal's own table. Anyone else's joins the club that they last hosted."""
        game = game or next(iter(PACKS))
        if game not in PACKS:
            raise Refusal("no_such_game")
        self.put_away_idle()
        if len(self.tables) >= MAX_TABLES:
            raise Refusal("too_many_tables", limit=MAX_TABLES)
        while self.store.is_code_used(
            code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        ):
            pass
        club, members = MAIN_CLUB, {}
        if opener:
            hosted = (room.club for room in self.rooms_of(opener) if room.members[opener].host)
            club, members = next(hosted, code), {opener: Member(host=True)}
        room = Room(code=code, host_key=secrets.token_urlsafe(16), club=club, game=game, members=members)
        with self.store.saving():
            self.store.put_room(room)
        table = self.tables[code] = Table(self.store, room)
        return table

    def resume(self) -> list[Room]:
        """The terminal's tables that are in mid-game or in use this evening, newest first; or else a new one.

        Other clubs' tables come back when someone opens their link, and their host keys are theirs alone.
        """
        rooms = [
            room
            for room, touched in self.store.rooms()
            if room.club == MAIN_CLUB
            and (self.store.is_unfinished(room.round) or time.time() - touched < EVENING_SECONDS)
        ]
        return rooms or [self.open(None).room]

    def close(self, table: Table, actor: Actor) -> None:
        actor.require_host()
        with self.store.saving():
            self.store.delete_room(table.room.code)
        self.tables.pop(table.room.code).close()

    def put_away_idle(self) -> None:
        """An idle table leaves memory, and comes back whole when someone opens its link."""
        now = time.monotonic()
        for code, table in list(self.tables.items()):
            if not table.listeners and now - table.last_used > IDLE_SECONDS:
                del self.tables[code]
        self._carries = {token: carry for token, carry in self._carries.items() if carry.until > now}

    def set_house(self, table: Table, actor: Actor, house: House) -> None:
        actor.require_host()
        if house == table.house:
            return
        with self.store.saving():
            self.store.put_house(table.room.club, house)
        for each in self.tables.values():
            if each.room.club == table.room.club:
                each.house = house
                each.notify()
        table.change(table.room, actor, note("house_changed"))

    def carry_token(self, table: Table, giver: Device) -> str:
        member = table.room.members.get(giver, Member())
        if member.seat is None:
            raise Refusal("not_at_table")
        self._carries = {
            token: carry
            for token, carry in self._carries.items()
            if (carry.code, carry.seat) != (table.room.code, member.seat)
        }
        token = secrets.token_urlsafe(16)
        self._carries[token] = Carry(table.room.code, member.seat, giver, time.monotonic() + CARRY_SECONDS)
        return token

    def carried(self, token: str) -> tuple[Table, SeatId] | None:
        """A link dies as soon as its seat has moved."""
        carry = self._carries.get(token)
        if carry is None or carry.until < time.monotonic() or (table := self.find(carry.code)) is None:
            return None
        return (table, carry.seat) if table.room.holder(carry.seat) == carry.giver else None

    def spend(self, token: str) -> None:
        del self._carries[token]
