"""A PIN guards a seat that has no phone. During a game it goes only slowly, and in full view."""

import math
import re
import secrets
import unicodedata
from contextlib import suppress

from companion.seating.rights import is_dealt_in
from companion.storage.roster import Roster, Seat
from companion.tables.rate_limits import LIMITS, RateLimits, TooFast
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

CLEARING_SECONDS = 5 * 60  # with a screen awake
RESTART_SECONDS = 60


def _digits(typed: str) -> str:
    """A Chinese keyboard may give full-width ones."""
    return "".join(unicodedata.normalize("NFKC", typed).split())


def phoneless(table: Table, seat: SeatId) -> Seat:
    if table.roster.holder(seat):
        raise Refusal("has_phone", who=seat)
    return table.roster.seat(seat)


def is_guarded(table: Table, seat: SeatId) -> bool:
    """It has a PIN, and secrets in the game on the table. One that has ended can still be undone."""
    return bool(table.roster.seat(seat).pin and is_dealt_in(table, seat))


def set_pin(table: Table, actor: Actor, seat: SeatId, typed: str) -> None:
    """Only a borrower changes one. A first PIN needs no loan, since anyone could borrow that seat."""
    if phoneless(table, seat).pin and seat != actor.seat:
        raise Refusal("has_pin", who=seat)
    if not re.fullmatch(r"[0-9]{4,8}", _digits(typed)):
        raise Refusal("bad_pin")
    roster = table.roster.with_seat(seat, pin=_digits(typed), is_pin_inherited=False, wrong_pins=0)
    table.change(roster, actor, note("pin_set", who=seat), loud=True)
    table.presence.pins_due.pop(seat, None)


def require_pin(table: Table, limits: RateLimits, guesser: str, seat_id: SeatId, typed: str) -> None:
    """Whoever knows it hasn't forgotten it, so this also stops it from being cleared."""
    seat, roster = table.roster.seat(seat_id), table.roster
    if seat.pin is None:
        return
    limits.require_allowed("pin", roster.code, seat.id, guesser)
    # The limits start afresh with the app, which on one phone takes only a reload.
    if seat.wrong_pins >= LIMITS["pin"].tries and table.presence.seconds_open < RESTART_SECONDS:
        raise TooFast("too_many_tries")
    if not secrets.compare_digest(_digits(typed).encode(errors="replace"), seat.pin.encode()):
        limits.count("pin", roster.code, seat.id, guesser)
        table.change(roster.with_seat(seat.id, wrong_pins=seat.wrong_pins + 1), Actor())
        raise Refusal("wrong_pin")
    if seat.wrong_pins:
        table.change(roster.with_seat(seat.id, wrong_pins=0), Actor())
    keep_pin(table, Actor(seat=seat.id), seat.id)


def _clear(table: Table, actor: Actor, roster: Roster, seat: SeatId) -> None:
    table.change(roster.with_seat(seat, pin=None), actor, note("pin_cleared", who=seat), loud=True)
    table.presence.pins_due.pop(seat, None)


def clear_pin(table: Table, actor: Actor, seat: SeatId) -> None:
    actor.require_host()
    presence = table.presence
    if table.roster.seat(seat).pin is None:
        raise Refusal("moved_on")
    if not is_guarded(table, seat):
        _clear(table, actor, table.roster, seat)
    elif seat not in presence.pins_due:
        table.change(table.roster, actor, note("pin_clearing", who=seat), loud=True)
        presence.pins_due[seat] = presence.seconds_watched + CLEARING_SECONDS


def keep_pin(table: Table, actor: Actor, seat: SeatId) -> None:
    if table.presence.pins_due.pop(seat, None) is not None:
        # Stopping matters more than the record of it.
        with suppress(Refusal):
            table.change(table.roster, actor, note("pin_kept", who=seat), loud=True)


def minutes_left(table: Table) -> dict[SeatId, int]:
    """For each PIN that is being cleared."""
    due, watched = table.presence.pins_due, table.presence.seconds_watched
    clearing = (seat.id for seat in table.roster.seats if seat.id in due and seat.pin)
    return {seat: math.ceil((due[seat] - watched) / 60) for seat in clearing}


def clear_if_due(table: Table) -> None:
    for seat, minutes in minutes_left(table).items():
        if minutes <= 0:
            _clear(table, Actor(), table.roster.with_exposure(seat, note("exposed.pin_cleared")), seat)
