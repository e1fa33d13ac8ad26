"""One screen's way into a table. Its rights are looked up afresh for everything that it does."""

import re
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from companion.access import drafts, set_aside
from companion.access.archive import Archive
from companion.access.drafts import Drafts, Kept
from companion.access.sight import Sight, sight
from companion.house.model import House
from companion.seating.chairs import see_seats
from companion.seating.succession import is_late, take_over_if_due
from companion.storage.damage import Record
from companion.storage.records import Line
from companion.storage.roster import MAIN_CLUB, Device, Seat
from companion.tables import evening, notebooks
from companion.tables.club import merging
from companion.tables.hall import Hall
from companion.tables.table import Spotlight, Table
from rules.core.game import Command
from rules.core.model import Actor, Refusal, SeatId, note

LOAN_SECONDS = 180
MAX_TABS = 6
PASS = "pass-"  # starts the mark of a loan that goes from one borrower to the next


class Look(NamedTuple):
    """The part of a loan that shows the borrower's secrets. It belongs to one tab, and isn't stored."""

    loan: str
    seat: SeatId
    deal: int
    until: float


def _digits(typed: str) -> str:
    """A Chinese keyboard may give full-width ones."""
    return "".join(unicodedata.normalize("NFKC", typed).split())


class TableAccess:
    def __init__(self, hall: Hall, table: Table, device: Device) -> None:
        self.hall = hall
        self.table = table
        self.device = device
        self._archive = Archive(hall, table)
        self._look: Look | None = None

    @property
    def is_welcome(self) -> bool:
        return not self.table.closed and self.device in self.table.roster.members

    @property
    def is_servers_own(self) -> bool:
        return self.table.roster.club == MAIN_CLUB

    @property
    def borrower(self) -> SeatId | None:
        look, table = self._look, self.table
        if (
            look is None
            or look.loan != table.roster.member(self.device).loan
            or table.roster.holder(look.seat)
        ):
            return None
        return look.seat if look.deal == table.deals and time.monotonic() < look.until else None

    @property
    def is_lent(self) -> bool:
        """A screen stays lent until it is handed back, or the borrower would have its secrets and rights."""
        return self.table.roster.member(self.device).is_lent

    @property
    def is_passing(self) -> bool:
        return (self.table.roster.member(self.device).loan or "").startswith(PASS)

    def _identity(self) -> Actor:
        if not self.is_welcome:
            raise Refusal("not_at_table")
        # The oldest tab gives way: it is usually a dead connection, and must not lock its own phone out.
        if self in self.table.tabs.get(self.device, [])[:-MAX_TABS]:
            raise Refusal("too_many_tabs", limit=MAX_TABS)
        if seat := self.borrower:
            return Actor(seat=seat)
        if self.is_lent:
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
        actor, member = self._identity(), self.table.roster.member(self.device)
        return sight(self.table, self._archive, actor, member.is_lent, member.seat, self.is_passing)

    def missed(self) -> Line | None:
        """The latest announcement, if this browser slept through it."""
        latest = self.table.announcement
        return latest if self.table.heard.setdefault(self.device, latest) != latest else None

    def awake(self) -> None:
        """Called every few seconds while someone could be looking at this screen."""
        self.table.heard[self.device] = self.table.announcement
        self.table.presence.hear(self.device)
        with suppress(Refusal):  # a full disk: the next call tries again
            take_over_if_due(self.table, self.device)

    @contextmanager
    def connected(self, listener: Callable[[], None]) -> Iterator[None]:
        table = self.table
        tabs = table.tabs.setdefault(self.device, [])
        tabs.append(self)
        if table.roster.member(self.device).host:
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

    def edit_house(self, edit: Callable[[House], House]) -> None:
        """From the house as it is now, so that another host's edit since the last frame is kept."""
        self.hall.set_house(self.table, self.actor, edit(self.table.house))

    def seat_link_token(self) -> str:
        return self.hall.seat_link_token(self.table, self.device)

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

    def delete_unreadable(self, record: Record) -> None:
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

    def _phoneless(self, seat: SeatId) -> Seat:
        if self.table.roster.holder(seat):
            raise Refusal("has_phone", who=seat)
        return self.table.roster.seat(seat)

    def begin_pass(self) -> None:
        """The screen stays lent between borrowers, so that none of them holds its owner's secrets."""
        if not self.is_passing:
            self.table.change(self.table.roster.with_member(self.device, loan=PASS), self.actor)

    def lend(self, seat: SeatId, pin: str = "") -> None:
        actor, roster = self._identity() if self.is_passing else self.actor, self.table.roster
        if right := self._phoneless(seat).pin:
            self.hall.rate_limits.require_allowed("pin", roster.code, seat, self.device)
            if not secrets.compare_digest(_digits(pin).encode(errors="replace"), right.encode()):
                self.hall.rate_limits.count("pin", roster.code, seat, self.device)
                raise Refusal("wrong_pin")
        loan = (PASS if self.is_passing else "") + secrets.token_hex(4)
        self.table.change(
            roster.with_member(self.device, loan=loan), actor, note("borrowed", who=seat), loud=True
        )
        self._look = Look(loan, seat, self.table.deals, time.monotonic() + LOAN_SECONDS)

    def lapse(self) -> None:
        self._look = None

    def take_back(self) -> None:
        self.lapse()
        if self.table.roster.member(self.device).loan:
            self.table.change(self.table.roster.with_member(self.device, loan=None), Actor())

    def set_pin(self, pin: str, seat: SeatId | None = None) -> None:
        """A borrower sets their own. A first PIN needs no loan, since anyone could borrow that seat."""
        actor, seat = self.actor, seat or self.borrower
        if seat is None:
            raise Refusal("moved_on")
        if self._phoneless(seat).pin and seat != self.borrower:
            raise Refusal("has_pin", who=seat)
        if not re.fullmatch(r"[0-9]{4,8}", _digits(pin)):
            raise Refusal("bad_pin")
        roster = self.table.roster.with_seat(seat, pin=_digits(pin))
        self.table.change(roster, actor, note("pin_set", who=seat), loud=True)
