"""Lending a screen to a player who has no phone."""

import secrets
import time
from contextlib import suppress
from typing import NamedTuple

from companion.seating import pins
from companion.storage.roster import EXPOSURES_KEPT, PASS, Device, Exposure
from companion.tables.rate_limits import RateLimits
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

LOAN_SECONDS = 180


class Borrower(NamedTuple):
    """Whose secrets a lent screen shows. This belongs to one tab and isn't stored, while the loan is."""

    seat: SeatId
    loan: str
    deal: int
    until: float
    exposures: tuple[Exposure, ...]  # before this one

    def still_has(self, table: Table, device: Device) -> bool:
        return (
            (self.loan, self.deal) == (table.roster.member(device).loan, table.deals)
            and time.monotonic() < self.until
            and not table.roster.holder(self.seat)
        )


def begin_pass(table: Table, actor: Actor, device: Device) -> None:
    """The screen stays lent between borrowers, so that none of them holds its owner's secrets."""
    table.change(table.roster.with_member(device, loan=PASS), actor)


def lend(table: Table, actor: Actor, device: Device, seat: SeatId, pin: str, limits: RateLimits) -> Borrower:
    earlier = pins.phoneless(table, seat).exposures
    pins.require_pin(table, limits, device, seat, pin)
    roster, lender = table.roster, table.roster.member(device)
    loan = (PASS if lender.is_passing else "") + secrets.token_hex(4)
    how = note("exposed.borrowed", text=roster.names[lender.seat]) if lender.seat else note("exposed.shared")
    roster = roster.with_member(device, loan=loan).with_exposure(seat, how)
    table.change(roster, actor, note("borrowed", who=seat), loud=True)
    return Borrower(seat, loan, table.deals, time.monotonic() + LOAN_SECONDS, earlier)


def take_back(table: Table, device: Device) -> None:
    if table.roster.member(device).is_lent:
        table.change(table.roster.with_member(device, loan=None, handed_back_in=table.roster.round), Actor())


def note_own_look(table: Table, device: Device) -> tuple[float, ...]:
    """As a phone shows its own seat's secrets. Gives the times of the earlier looks to tell its owner of.

    Whoever hands a phone back may keep hold of it, so the first look after a loan is told at each later one,
    until so long has passed that the phone must be home.
    """
    member, now = table.roster.member(device), time.time()
    if member.is_lent or not member.seat:
        return ()
    looks = earlier = member.looks_after_loans
    if table.in_play and member.handed_back_in == table.roster.round:
        looks = (*earlier, now)[-EXPOSURES_KEPT:]
    elif earlier and now - earlier[-1] > LOAN_SECONDS:
        looks = ()
    if looks != earlier:
        roster = table.roster.with_member(device, handed_back_in=None, looks_after_loans=looks)
        with suppress(Refusal):  # a full disk mustn't keep a player from their own secrets
            table.change(roster, Actor())
    return earlier


def untold_exposures(table: Table, seat: SeatId) -> tuple[Exposure, ...]:
    """For a player who has moved to a phone of their own during this game."""
    roster = table.roster
    exposures = tuple(each for each in roster.seat(seat).exposures if each.round == roster.round)
    return () if exposures and roster.member(roster.holder(seat)).knows_exposures else exposures


def note_exposures(table: Table, actor: Actor) -> None:
    if actor.seat and (device := table.roster.holder(actor.seat)):
        table.change(table.roster.with_member(device, knows_exposures=True), actor)
