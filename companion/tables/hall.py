"""All the tables of one server: opening, finding, and putting idle ones away."""

import secrets
import time
from collections import Counter
from contextlib import suppress
from itertools import islice

from companion.house import held
from companion.house.model import House
from companion.jobs import Background, Job, finished
from companion.packs.pack import PACKS
from companion.storage.damage import StoredRecord, Unreadable
from companion.storage.records import Line
from companion.storage.roster import MAIN_CLUB, Device, Member, Roster, new_key
from companion.storage.store import Store
from companion.tables.club.evenings import EVENING_SECONDS
from companion.tables.club.standings import Standings
from companion.tables.codes import CODE_LENGTH, look_alikes, random_code, typed_code
from companion.tables.rate_limits import RateLimits
from companion.tables.seat_links import SeatLinks
from companion.tables.survey import glance
from companion.tables.table import Table
from rules.core.model import Actor, Note, Refusal, note

MAX_TABLES = 60
MAX_TABLES_EACH = 30  # opened from one address, which a whole café may share
SISTERS_AT_ONCE = 2
IDLE_SECONDS = 30 * 60
CLOCK_SLIP = 24 * 3600  # as far back as a wrong time zone can put the clock
UNUSED_SECONDS = 24 * 3600
FORGOTTEN_SECONDS = 90 * 24 * 3600


def _is_this_evening(when: float) -> bool:
    return -CLOCK_SLIP < time.time() - when < EVENING_SECONDS


def _explain(table: Table, code: str) -> None:
    """Shown where the log's last line is, but not stored, or every start would add another."""
    table.recent = (Line(time.time(), None, (note(code), note("set_aside.where")), {}), *table.recent)


def _tell_of_house(tables: list[Table], said: Note, *, loud: bool) -> Job[None]:
    """A table at a time, since each saves a line and redraws its phones."""
    for table in tables:
        table.use_house(table.house)
        table.notify()
        # The rules have changed, even on a server too full to say so in the log.
        with suppress(Refusal):
            table.change(table.roster, Actor(), said, loud=loud)
        yield


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rate_limits = RateLimits()
        self.seat_links = SeatLinks()
        self.standings = Standings(store)
        self.tables: dict[str, Table] = {}
        self._opened_from: dict[str, str] = {}  # addresses, by table code
        self._swept = time.monotonic()

    def find(self, code: str) -> Table | None:
        if code not in self.tables:
            if (roster := self.store.roster(code)) is None:
                return None
            self._wake(roster)
        self.tables[code].last_used = time.monotonic()
        return self.tables[code]

    def find_typed(self, typed: str) -> Table | None:
        """The table with that code, or else the only one whose code looks like it."""
        if len(code := typed_code(typed)) != CODE_LENGTH:
            return None
        alike = self.store.codes_like(look_alikes(code))
        return self.find(alike[0] if len(alike) == 1 else code)

    def _with_its_game(self, roster: Roster) -> Table | None:
        if roster.round:
            with (
                suppress(Unreadable),
                self.store.damage.reading(StoredRecord("game", roster.code, roster.round)),
            ):
                if not self.store.has_round(roster.round):
                    raise LookupError("a missing game")
                return Table(self.store, roster)
        return None

    def _wake(self, roster: Roster) -> Table:
        """A table whose game can't be read opens in its lobby. The stored roster changes only on use."""
        table = self._with_its_game(roster) or Table(self.store, roster.but(round=None))
        if table.roster.round != roster.round:
            _explain(table, "set_aside.this_game")
        elif not self.store.is_house_readable(roster.club):
            _explain(table, "set_aside.the_house")
        self.tables[roster.code] = table
        table.after_change = self._publish_held_edits
        self._publish_held_edits(table)
        return table

    def _publish_held_edits(self, table: Table) -> None:
        """Applying them twice does no harm, so a failure or a kill between the two saves loses nothing."""
        if table.roster.held_edits and not table.in_play:
            with suppress(Refusal):
                self.set_house(table, Actor(host=True), held.applied(table.house, table.roster.held_edits))
                table.change(table.roster.but(held_edits=()), Actor())

    def rosters_of(self, device: Device, limit: int | None = None) -> list[Roster]:
        return list(
            islice((each for each in self.store.each_roster(device) if device in each.members), limit)
        )

    def lent_at(self, device: Device) -> Roster | None:
        """The table at which someone has borrowed this screen."""
        lending = self.store.each_roster(device, '"loan":"')
        return next((roster for roster in lending if roster.member(device).is_lent), None)

    def sister_rooms(self, table: Table, limit: int | None = None) -> list[Roster]:
        """The club's other tables, newest first."""
        rosters = self.store.rosters_in(table.roster.club)
        return list(islice((each for each in rosters if each.code != table.roster.code), limit))

    def club_of(self, device: Device) -> str | None:
        """The one that it last hosted."""
        hosted = (roster.club for roster in self.store.each_roster(device) if roster.member(device).host)
        return next(hosted, None) or self.store.past_club(device)

    def last_played(self, club: str | None) -> list[str]:
        """Its games and boxes, the latest first."""
        return list(self.store.clubs.last_setups(club)) if club else []

    def open(self, opener: Device | None, game: str | None = None, address: str | None = None) -> Table:
        """With no opener, the terminal's own table. Anyone else's joins the club that they last hosted.

        It starts with the game and the options that its club last played with.
        """
        if game and game not in PACKS:
            raise Refusal("no_such_game")
        self._require_free_table(address)
        code, club, members = self.new_code(), MAIN_CLUB, {}
        if opener:
            club = self.club_of(opener) or secrets.token_hex(8)
            members = {opener: Member(host=True)}
        setups = self.store.clubs.last_setups(club)
        game = game or next(iter(setups or PACKS))
        options = {each: chosen for each, chosen in setups.items() if chosen is not None}
        roster = Roster(code=code, host_key=new_key(), club=club, game=game, options=options, members=members)
        with self.store.saving():
            self.store.require_space(roster)
            self.store.put_roster(roster)
        if address:
            self._opened_from[code] = address
        return self._wake(roster)

    def new_code(self) -> str:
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

    def resume(self) -> list[Roster]:
        """The terminal's tables that are in mid-game or in use this evening, newest first; or else a new one.

        Other clubs' tables come back when someone opens their link, and their host keys are theirs alone.
        """
        glance(self.store)
        rosters = [
            roster
            for roster, touched in self.store.live_rosters(MAIN_CLUB, time.time() - EVENING_SECONDS)
            if self.store.is_unfinished(roster.round) or _is_this_evening(touched)
        ]
        return rosters or [self.open(None).roster]

    def close(self, table: Table, actor: Actor) -> None:
        actor.require_host()
        self.set_house(table, actor, held.applied(table.house, table.roster.held_edits))
        self._delete(table.roster)

    def _delete(self, roster: Roster) -> None:
        with self.store.saving():
            self.store.delete_roster(roster)
        self._opened_from.pop(roster.code, None)
        if table := self.tables.pop(roster.code, None):
            table.close()

    def put_away_idle(self) -> None:
        """An idle table leaves memory, and comes back whole when someone opens its link."""
        now = time.monotonic()
        for code, table in list(self.tables.items()):
            if not table.listeners and now - table.last_used > IDLE_SECONDS:
                del self.tables[code]
        self.rate_limits.forget_expired()
        self.standings.forget_unread()

    def close_forgotten(self) -> None:
        """Close tables that nobody ever sat at, and guests' tables that nobody has come back to.

        The date may be wrong, so a table with anything to lose goes only once the server has run that long.
        The terminal's newest table stays, since its QR code may be on show.
        """
        now = time.monotonic()
        if now - self._swept > 1:  # it rewrites every table's row, and at the start there is nothing to add
            with self.store.saving():
                self.store.add_idle(now - self._swept)
            self._swept = now
        on_show = self.store.newest_roster(MAIN_CLUB)
        for roster, touched in self.store.neglected_rosters(FORGOTTEN_SECONDS):
            age = time.time() - touched
            unused = not roster.seats_made and abs(age) > UNUSED_SECONDS
            forgotten = (
                roster.club != MAIN_CLUB and min(age, self.store.idle(roster.code)) > FORGOTTEN_SECONDS
            )
            if (unused or forgotten) and roster != on_show and roster.code not in self.tables:
                self._delete(roster)

    def set_house(self, table: Table, actor: Actor, house: House, *, whole: bool = False) -> None:
        """For all the club's tables. Where the `whole` set is replaced, the old one is kept for an undo."""
        actor.require_host()
        if house == table.house:
            return
        with self.store.saving():
            if whole:
                self.store.put_replaced_house(table.roster.club, table.house)
            table.change_house(actor, house)
        said = note("house.replaced_at" if whole else "house.changed_at", text=table.roster.code)
        club = table.roster.club
        sisters = [each for each in self.tables.values() if each is not table and each.roster.club == club]
        for each in sisters:
            each.house = house
        finished(_tell_of_house(sisters[:SISTERS_AT_ONCE], said, loud=whole))
        if later := sisters[SISTERS_AT_ONCE:]:
            Background(_tell_of_house(later, said, loud=whole))
