"""One screen's way into a table. Its rights are looked up afresh for everything that it does."""

import re
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.tables.hall import Hall
from companion.tables.room import MAIN_CLUB, Device
from companion.tables.sight import Sight, sight
from companion.tables.store import Line
from companion.tables.table import Loan, Spotlight, Table
from rules.core.model import Actor, Refusal, SeatId, note

LOAN_SECONDS = 180
MAX_TABS = 6


def _digits(typed: str) -> str:
    """A Chinese keyboard may give full-width ones."""
    return "".join(unicodedata.normalize("NFKC", typed).split())


class Visit:
    def __init__(self, hall: Hall, table: Table, device: Device) -> None:
        self.hall = hall
        self.table = table
        self.device = device

    @property
    def is_welcome(self) -> bool:
        return not self.table.closed and self.device in self.table.room.members

    @property
    def is_servers_own(self) -> bool:
        return self.table.room.club == MAIN_CLUB

    @property
    def borrower(self) -> SeatId | None:
        loan = self.table.loans.get(self.device)
        is_live = loan and loan.tab is self and time.monotonic() < loan.until
        return loan.seat if loan and is_live and not self.table.room.holder(loan.seat) else None

    @property
    def is_lent(self) -> bool:
        """A player's phone stays lent until it is handed back, or the borrower would see their secrets."""
        has_secrets = self.device in self.table.loans and self.table.room.member(self.device).seat
        return bool(self.borrower or has_secrets)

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
        members = self.table.room.members
        member = members[self.device]
        others = (
            each for device, each in members.items() if device != self.device and device in self.table.tabs
        )
        alone = member.host and not any(each.host or each.seat for each in others)
        return Actor(seat=member.seat, host=member.host, device=self.device[:8], alone=alone)

    @property
    def actor(self) -> Actor:
        actor = self._identity()
        if not actor.host and not actor.seat:
            raise Refusal("watching_only")
        return actor

    def sight(self) -> Sight:
        return sight(self.table, self._identity(), self.is_lent)

    def missed(self) -> Line | None:
        """The latest announcement, if this browser slept through it."""
        latest = self.table.announcement
        return latest if self.table.heard.setdefault(self.device, latest) != latest else None

    def awake(self) -> None:
        self.table.heard[self.device] = self.table.announcement

    def keep_draft(self, draft: object) -> None:
        self.table.drafts[self.device] = draft

    def take_draft(self) -> object | None:
        return self.table.drafts.pop(self.device, None)

    @contextmanager
    def connected(self, listener: Callable[[], None]) -> Iterator[None]:
        table = self.table
        tabs = table.tabs.setdefault(self.device, [])
        tabs.append(self)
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

    # A player with no phone borrows this screen

    def lend(self, seat: SeatId, pin: str = "") -> None:
        actor, room = self.actor, self.table.room
        if room.holder(seat):
            raise Refusal("has_phone", who=seat)
        if right := room.seat(seat).pin:
            self.hall.guesses.require_allowed("pin", room.code, seat, self.device)
            if not secrets.compare_digest(_digits(pin).encode(errors="replace"), right.encode()):
                self.hall.guesses.count("pin", room.code, seat, self.device)
                raise Refusal("wrong_pin")
        self.table.change(room, actor, note("borrowed", who=seat), loud=True)
        self.table.loans[self.device] = Loan(seat, self, time.monotonic() + LOAN_SECONDS)

    def lapse(self) -> None:
        if self.borrower:
            self.table.loans[self.device] = self.table.loans[self.device]._replace(tab=None)

    def take_back(self) -> None:
        self.table.loans.pop(self.device, None)
        self.table.notify()

    def set_pin(self, pin: str) -> None:
        if (seat := self.borrower) is None:
            raise Refusal("moved_on")
        if not re.fullmatch(r"[0-9]{4,8}", _digits(pin)):
            raise Refusal("bad_pin")
        room = self.table.room.with_seat(seat, pin=_digits(pin))
        self.table.change(room, self.actor, note("pin_set", who=seat), loud=True)
