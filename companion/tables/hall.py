"""All the tables of one server: opening, finding, and putting idle ones away."""

import re
import secrets
import time
import unicodedata
from collections import Counter

from companion.games.registry import PACKS
from companion.house.model import House
from companion.tables.carrying import Carries
from companion.tables.guesses import Guesses
from companion.tables.room import MAIN_CLUB, Device, Member, Room, new_key
from companion.tables.store import Store, readable
from companion.tables.table import Table
from rules.core.model import Actor, Refusal

__all__ = ["MAIN_CLUB", "Hall", "typed_code"]

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is read as another
CODE_LENGTH = 5
MAX_TABLES = 60
MAX_TABLES_EACH = 30  # opened from one address, which a whole café may share
IDLE_SECONDS = 30 * 60
EVENING_SECONDS = 8 * 3600
UNUSED_SECONDS = 24 * 3600
FORGOTTEN_SECONDS = 90 * 24 * 3600


def typed_code(typed: str) -> str:
    """A code as people type it: in any case, spaced, full-width, after its label, or as a whole link."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/(?:J|T|H|RULES)/([A-Z0-9]+)", text):
        return link[1]
    words = re.findall("[A-Z0-9]+", text)
    return words[-1] if words and len(words[-1]) == CODE_LENGTH else "".join(words)


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.guesses = Guesses()
        self.carries = Carries()
        self.tables: dict[str, Table] = {}
        self._opened_from: dict[str, str] = {}  # addresses, by table code

    def find(self, code: str) -> Table | None:
        if code not in self.tables:
            with readable():
                if (room := self.store.room(code)) is None:
                    return None
                self.tables[code] = Table(self.store, room)
        self.tables[code].last_used = time.monotonic()
        return self.tables[code]

    def rooms_of(self, device: Device) -> list[Room]:
        with readable():
            return [room for room, _ in self.store.rooms(mentioning=device) if device in room.members]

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
        table = self.tables[code] = Table(self.store, room)
        return table

    def _new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if not self.store.is_code_used(code):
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
        rooms = [
            room
            for room, touched in self.store.rooms()
            if room.club == MAIN_CLUB
            and (self.store.is_unfinished(room.round) or time.time() - touched < EVENING_SECONDS)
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

    def close_forgotten(self) -> None:
        """Close tables that nobody ever sat at, and guests' tables that nobody has come back to.

        The terminal's newest table stays, since its QR code may be on show.
        """
        rooms = self.store.rooms()
        on_show = next((room for room, _ in rooms if room.club == MAIN_CLUB), None)
        for room, touched in rooms:
            age = time.time() - touched
            unused = not room.seats_made and age > UNUSED_SECONDS
            forgotten = room.club != MAIN_CLUB and age > FORGOTTEN_SECONDS
            if (unused or forgotten) and room is not on_show and room.code not in self.tables:
                self._delete(room)

    def set_house(self, table: Table, actor: Actor, house: House) -> None:
        actor.require_host()
        if house == table.house:
            return
        table.change_house(actor, house)
        for each in self.tables.values():
            if each is not table and each.room.club == table.room.club:
                each.use_house(house)
                each.notify()

    def carry_token(self, table: Table, giver: Device) -> str:
        return self.carries.issue(table.room, giver)
