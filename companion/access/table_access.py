"""One screen's way into a table. Its rights are looked up afresh for everything that it does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from companion.access import drafts, set_aside
from companion.access.archive import Archive
from companion.access.drafts import Drafts, Kept
from companion.access.sight import Sight, sight
from companion.seating import loans, pins
from companion.seating.chairs import name_for, see_seats
from companion.seating.rights import is_dealt_in
from companion.seating.succession import is_late, take_over_if_due
from companion.storage.damage import StoredRecord
from companion.storage.records import Line
from companion.storage.roster import MAIN_CLUB, Device, Member
from companion.tables import evening, notebooks
from companion.tables.club import merging
from companion.tables.club.renaming import has_played_tonight
from companion.tables.hall import Hall
from companion.tables.table import Spotlight, Table
from rules.core.game import Command
from rules.core.model import Actor, Refusal, SeatId

MAX_TABS = 6


class TableAccess:
    is_demo = False

    def __init__(self, hall: Hall, table: Table, device: Device) -> None:
        self.hall = hall
        self.table = table
        self.device = device
        self._archive = Archive(hall, table)
        self._borrower: loans.Borrower | None = None

    @property
    def is_welcome(self) -> bool:
        return not self.table.closed and self.device in self.table.roster.members

    @property
    def is_servers_own(self) -> bool:
        return self.table.roster.club == MAIN_CLUB

    @property
    def borrower(self) -> loans.Borrower | None:
        return (
            self._borrower if self._borrower and self._borrower.still_has(self.table, self.device) else None
        )

    @property
    def first_looks(self) -> dict[SeatId | None, int | None]:
        """Each seat's last round with a look at its identity. It outlasts a connection: phones sleep."""
        return self.table.first_looks

    @property
    def _member(self) -> Member:
        return self.table.roster.member(self.device)

    def _identity(self) -> Actor:
        if not self.is_welcome:
            raise Refusal("not_at_table")
        # The oldest tab gives way: it is usually a dead connection, and must not lock its own phone out.
        if self in self.table.tabs.get(self.device, [])[:-MAX_TABS]:
            raise Refusal("too_many_tabs", limit=MAX_TABS)
        if borrower := self.borrower:
            return Actor(seat=borrower.seat)
        # A screen stays lent until it is handed back, or the borrower would have its secrets and rights.
        if self._member.is_lent:
            return Actor()
        members = self.table.roster.members
        member = members[self.device]
        others = (
            each for device, each in members.items() if device != self.device and device in self.table.tabs
        )
        alone = member.host and not any(each.host or each.seat for each in others)
        seat = None if member.seat and is_late(self.table, member.seat) else member.seat
        return Actor(seat=seat, host=member.host, device=self.device[:8], alone=alone)

    @property
    def actor(self) -> Actor:
        actor = self._identity()
        if not actor.host and not actor.seat:
            raise Refusal("watching_only")
        return actor

    def sight(self) -> Sight:
        return sight(self.table, self._archive, self._identity(), self.device, self.borrower)

    def missed(self) -> Line | None:
        """The latest announcement, if this browser slept through it."""
        latest = self.table.announcement
        return latest if self.table.heard.setdefault(self.device, latest) != latest else None

    def awake(self) -> None:
        """Called every few seconds while someone could be looking at this screen."""
        self.table.heard[self.device] = self.table.announcement
        self.table.presence.hear_screen(self.device)
        with suppress(Refusal):  # a full disk: the next call tries again
            take_over_if_due(self.table, self.device)
            pins.clear_if_due(self.table)

    @contextmanager
    def connected(self, listener: Callable[[], None]) -> Iterator[None]:
        table = self.table
        tabs = table.tabs.setdefault(self.device, [])
        tabs.append(self)
        if self._member.host:
            with suppress(Refusal):
                see_seats(table)
        table.listeners.add(listener)
        table.notify()
        try:
            yield
        finally:
            table.listeners.discard(listener)
            tabs.remove(self)
            if not tabs:
                del table.tabs[self.device]
            table.notify()

    def spotlight(self, subject: object | None, *, everywhere: bool = False) -> None:
        if self.actor:
            self.table.spotlight = None if subject is None else Spotlight(subject, everywhere)
            self.table.notify()

    # What a screen may do besides `Ui.act` and `Ui.send`

    def hold_on(self) -> None:
        self.table.hold_on(self.actor)

    def would_take(self, command: Command) -> bool:
        return self.table.would_take(self.actor, command)

    def seat_link_token(self, *, for_substitute: bool = False) -> str:
        return self.hall.seat_links.issue(self.table.roster, self.device, for_substitute=for_substitute)

    def name_for(self, seat: SeatId, typed: str) -> str:
        return name_for(self.table.roster, seat, typed)

    def has_played(self, seat: SeatId) -> bool:
        """Tonight, or in the game on the table."""
        return is_dealt_in(self.table, seat) or has_played_tonight(self.table, seat)

    def close_table(self) -> None:
        self.hall.close(self.table, self.actor)

    def delete_game(self, round_id: int) -> None:
        evening.delete(self.hall, self.table, self.actor, round_id)

    def merge_names(self, name: str, kept: str) -> None:
        merging.merge(self.hall.standings, self.table, self.actor, name, kept)

    def unmerge_names(self, name: str, kept: str) -> None:
        merging.unmerge(self.hall.standings, self.table, self.actor, name, kept)

    def note_unreadable(self) -> None:
        set_aside.take_note(self.hall, self.table, self.actor)

    def delete_unreadable(self, record: StoredRecord) -> None:
        set_aside.delete(self.hall, self.table, self.actor, record)

    def drafts(self) -> Drafts:
        """This browser's own."""
        return drafts.drafts_of(self.table, self.device)

    def keep_draft(self, key: str, kept: Kept | None, *, typing: bool = False) -> None:
        drafts.keep(self.table, self.device, key, kept, typing=typing)

    def write_in_notebook(self, round_id: int | None, entry: object) -> None:
        notebooks.write(self.table, self.actor, round_id, entry)

    def pass_notebook_on(self, round_id: int | None, passes_on: bool) -> None:
        notebooks.pass_on(self.table, self.actor, round_id, passes_on)

    # A player with no phone borrows this screen

    def begin_pass(self) -> None:
        if not self._member.is_passing:
            loans.begin_pass(self.table, self.actor, self.device)

    def lend(self, seat: SeatId, pin: str = "") -> None:
        actor = self._identity() if self._member.is_passing else self.actor
        self._borrower = loans.lend(self.table, actor, self.device, seat, pin, self.hall.rate_limits)

    def lapse(self) -> None:
        self._borrower = None

    def take_back(self) -> None:
        self.lapse()
        loans.take_back(self.table, self.device)

    def note_own_look(self) -> tuple[float, ...]:
        return loans.note_own_look(self.table, self.device)

    def keep_pin(self, seat: SeatId) -> None:
        """Also from a screen that is between two borrowers, since its holder may be that player."""
        pins.keep_pin(self.table, self._identity() if self._member.is_lent else self.actor, seat)
