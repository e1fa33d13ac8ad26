"""All the tables of one server: opening, finding, and putting idle ones away."""

import secrets
import time
from collections import Counter
from contextlib import suppress

from companion.games.registry import PACKS
from companion.house.model import House
from companion.tables.carrying import Carries
from companion.tables.codes import CODE_LENGTH, look_alikes, random_code, typed_code
from companion.tables.damage import Record, Unreadable
from companion.tables.guesses import Guesses
from companion.tables.room import MAIN_CLUB, Device, Member, Room, new_key
from companion.tables.store import Line, Store
from companion.tables.survey import survey
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, note

__all__ = ["CODE_LENGTH", "MAIN_CLUB", "Hall", "typed_code"]

MAX_TABLES = 60
MAX_TABLES_EACH = 30  # opened from one address, which a whole café may share
IDLE_SECONDS = 30 * 60
EVENING_SECONDS = 8 * 3600
CLOCK_SLIP = 24 * 3600  # as far back as a wrong time zone can put the clock
UNUSED_SECONDS = 24 * 3600
FORGOTTEN_SECONDS = 90 * 24 * 3600


def _is_this_evening(when: float) -> bool:
    return -CLOCK_SLIP < time.time() - when < EVENING_SECONDS


def _explain(table: Table, code: str) -> None:
    """Shown where the log's last line is, but not stored, or every start would add another."""
    table.recent = (Line(time.time(), None, (note(code), note("set_aside.where")), {}), *table.recent)


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.guesses = Guesses()
        self.carries = Carries()
        self.tables: dict[str, Table] = {}
        self._opened_from: dict[str, str] = {}  # addresses, by table code
        self._swept = time.monotonic()

    def find(self, code: str) -> Table | None:
        if code not in self.tables:
            if (room := self.store.room(code)) is None:
                return None
            self._wake(room)
        self.tables[code].last_used = time.monotonic()
        return self.tables[code]

    def find_typed(self, typed: str) -> Table | None:
        """The table with that code, or else the only one whose code looks like it."""
        if len(code := typed_code(typed)) != CODE_LENGTH:
            return None
        alike = self.store.codes_like(look_alikes(code))
        return self.find(alike[0] if len(alike) == 1 else code)

    def _with_its_game(self, room: Room) -> Table | None:
        if room.round:
            with suppress(Unreadable), self.store.damage.reading(Record("game", room.code, room.round)):
                if not self.store.has_round(room.round):
                    raise LookupError("a missing game")
                return Table(self.store, room)
        return None

    def _wake(self, room: Room) -> Table:
        """A table whose game can't be read opens in its lobby. The stored room changes only with its use."""
        table = self._with_its_game(room) or Table(self.store, room.but(round=None))
        if table.room.round != room.round:
            _explain(table, "set_aside.this_game")
        elif not self.store.is_house_readable(room.club):
            _explain(table, "set_aside.the_house")
        self.tables[room.code] = table
        return table

    def rooms_of(self, device: Device) -> list[Room]:
        return [room for room, _ in self.store.rooms(mentioning=device) if device in room.members]

    def sister_rooms(self, table: Table) -> list[Room]:
        """The club's other tables, newest first."""
        club, code = table.room.club, table.room.code
        return [room for room, _ in self.store.rooms(club) if room.club == club and room.code != code]

    def open(self, opener: Device | None, game: str | None = None, address: str | None = None) -> Table:
        """With no opener, the terminal's own table. Anyone else's joins the club that they last hosted."""
        game = game or next(iter(PACKS))
        if game not in PACKS:
            raise Refusal("no_such_game")
        self._require_free_table(address)
        code, club, members = self._new_code(), MAIN_CLUB, {}
        if opener:
            hosted = (room.club for room in self.rooms_of(opener) if room.members[opener].host)
            club = next(hosted, None) or self.store.past_club(opener) or secrets.token_hex(8)
            members = {opener: Member(host=True)}
        room = Room(code=code, host_key=new_key(), club=club, game=game, members=members)
        with self.store.saving():
            self.store.require_space(room)
            self.store.put_room(room)
        if address:
            self._opened_from[code] = address
        return self._wake(room)

    def _new_code(self) -> str:
        while True:
            code = random_code()
            if not self.store.is_code_used(code) and not self.store.codes_like(look_alikes(code)):
                return code

    def _require_free_table(self, address: str | None) -> None:
        self.put_away_idle()
        shares = Counter(self._opened_from.get(code, code) for code in self.tables)
        if address and shares[address] >= MAX_TABLES_EACH:
            raise Refusal("too_many_own_tables", limit=MAX_TABLES_EACH)
        # An address can pass its share by waking its old tables, but those keep nobody out.
        if sum(min(share, MAX_TABLES_EACH) for share in shares.values()) >= MAX_TABLES:
            raise Refusal("too_many_tables", limit=MAX_TABLES)

    def resume(self) -> list[Room]:
        """The terminal's tables that are in mid-game or in use this evening, newest first; or else a new one.

        Other clubs' tables come back when someone opens their link, and their host keys are theirs alone.
        """
        survey(self.store)
        rooms = [
            room
            for room, touched in self.store.rooms()
            if room.club == MAIN_CLUB and (self.store.is_unfinished(room.round) or _is_this_evening(touched))
        ]
        return rooms or [self.open(None).room]

    def close(self, table: Table, actor: Actor) -> None:
        actor.require_host()
        self._delete(table.room)

    def _delete(self, room: Room) -> None:
        with self.store.saving():
            self.store.delete_room(room)
        self._opened_from.pop(room.code, None)
        if table := self.tables.pop(room.code, None):
            table.close()

    def put_away_idle(self) -> None:
        """An idle table leaves memory, and comes back whole when someone opens its link."""
        now = time.monotonic()
        for code, table in list(self.tables.items()):
            if not table.listeners and now - table.last_used > IDLE_SECONDS:
                del self.tables[code]
        self.guesses.forget_expired()

    def close_forgotten(self) -> None:
        """Close tables that nobody ever sat at, and guests' tables that nobody has come back to.

        The date may be wrong, so a table with anything to lose goes only once the server has run that long.
        The terminal's newest table stays, since its QR code may be on show.
        """
        now = time.monotonic()
        with self.store.saving():
            self.store.add_idle(now - self._swept)
        self._swept = now
        rooms = self.store.rooms()
        on_show = next((room for room, _ in rooms if room.club == MAIN_CLUB), None)
        for room, touched in rooms:
            age = time.time() - touched
            unused = not room.seats_made and abs(age) > UNUSED_SECONDS
            forgotten = room.club != MAIN_CLUB and min(age, self.store.idle(room.code)) > FORGOTTEN_SECONDS
            if (unused or forgotten) and room is not on_show and room.code not in self.tables:
                self._delete(room)

    def set_house(self, table: Table, actor: Actor, house: House, *, whole: bool = False) -> None:
        """For all the club's tables. Where the `whole` set is replaced, the old one is kept for an undo."""
        actor.require_host()
        if house == table.house:
            return
        with self.store.saving():
            if whole:
                self.store.put_replaced_house(table.room.club, table.house)
            table.change_house(actor, house)
        said = note("house.replaced_at" if whole else "house.changed_at", text=table.room.code)
        for each in self.tables.values():
            if each is not table and each.room.club == table.room.club:
                each.use_house(house)
                each.notify()
                # The rules have changed, even on a server too full to say so in the log.
                with suppress(Refusal):
                    each.change(each.room, Actor(), said, loud=whole)

    def carry_token(self, table: Table, giver: Device) -> str:
        return self.carries.issue(table.room, giver)
