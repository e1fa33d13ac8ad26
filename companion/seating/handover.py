"""Moving a seat to another phone, to none, or to another person. Every screen is told.

A `substitute` is the name of another person, who gets the game's secrets but not the notebook or the score.
With None, the player stays the same.
"""

import secrets

from companion.seating.chairs import name_for
from companion.seating.names import looks_alike
from companion.seating.pins import is_guarded
from companion.seating.rights import DOOR, is_dealt_in, replaced, unseated
from companion.storage.roster import Device, Roster, SeatRequest, new_key
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_REQUESTS = 9
ASKING_SECONDS = 30  # the waiting page calls every second


def open_requests(table: Table) -> tuple[SeatRequest, ...]:
    """Those whose phones are still waiting at the door."""
    silent = table.presence.seconds_silent
    return tuple(each for each in table.roster.requests if silent(each.device) < ASKING_SECONDS)


def keep_asking(table: Table, device: Device) -> SeatRequest | None:
    request = next((each for each in table.roster.requests if each.device == device), None)
    if request:
        was_open = request in open_requests(table)
        table.presence.hear(device)
        if not was_open:
            table.notify()
    return request


def withdraw_request(table: Table, device: Device) -> None:
    if (roster := table.roster.without_request(device)) != table.roster:
        table.change(roster, DOOR)
        table.presence.forget(device)


def ask_for_seat(table: Table, device: Device, seat: SeatId, *, knows_pin: bool = False) -> None:
    if len(table.roster.requests) >= MAX_REQUESTS:
        for abandoned in set(table.roster.requests) - set(open_requests(table)):
            withdraw_request(table, abandoned.device)
    roster = table.roster.without_request(device)
    if roster.member(device).seat:
        raise Refusal("already_seated")
    if len(roster.requests) >= MAX_REQUESTS:
        raise Refusal("too_many_requests")
    in_use = {each.check for each in table.roster.requests}
    check = secrets.choice([each for each in map(str, range(1000, 10000)) if each not in in_use])
    pin = roster.seat(seat).pin
    request = SeatRequest(device=device, seat=seat, check=check, pin=pin if knows_pin else None)
    table.change(roster.but(requests=(*roster.requests, request)), DOOR)
    table.presence.hear(device)


def answer_request(
    table: Table, actor: Actor, seat: SeatId, check: str, granted: bool, substitute: str | None = None
) -> None:
    actor.require_host()
    request = next((each for each in table.roster.requests if (each.seat, each.check) == (seat, check)), None)
    if request is None:
        raise Refusal("moved_on")
    if not granted:
        table.change(table.roster.without_request(request.device), actor)
    elif is_guarded(table, seat) and request.pin != table.roster.seat(seat).pin:
        table.change(table.roster.without_request(request.device), actor)
        raise Refusal("needs_pin", who=seat)
    else:
        move_seat(table, actor, seat, request.device, substitute)


def _own_seat_left(table: Table, roster: Roster, device: Device) -> Roster:
    """Someone who isn't playing may take another seat. Their own then sits out, with no phone."""
    taker = roster.member(device)
    if taker.seat is None:
        return roster
    if taker.is_lent:
        raise Refusal("phone_lent", text=roster.code)
    if taker.seat in (table.history.players if table.history and table.in_play else roster.players):
        raise Refusal("already_seated")
    return roster.with_seat(taker.seat, sitting_out=True, queued=False).with_member(device, seat=None)


def move_seat(
    table: Table, actor: Actor, seat: SeatId, device: Device, substitute: str | None = None
) -> None:
    """The old phone is left with nothing. Its host rights reach a substitute only from their owner's hand."""
    before, old, taker = table.roster.seat(seat), table.roster.holder(seat), table.roster.member(device)
    if old == device:
        raise Refusal("already_seated")
    roster = _own_seat_left(table, table.roster.without_request(device), device)
    if substitute is not None and roster.member(old).host:
        # Whoever has gone home has seen the host's link.
        roster = roster.but(host_key=new_key())
        if old and actor.seat != seat:
            roster = roster.with_member(old, host=False)
    roster = replaced(roster, actor, old, device).with_seat(seat, pin=None)
    roster = roster.with_member(device, seat=seat, knows_exposures=False)
    said = note("seat_moved", who=seat)
    if substitute is not None:
        if taker.seat and looks_alike(substitute, own_name := roster.seat(taker.seat).name):
            # The two change places.
            roster = roster.with_substitute(taker.seat, before.name).with_substitute(seat, own_name)
        else:
            roster = roster.with_substitute(seat, name_for(roster, seat, substitute))
        said = note(
            "substituted_host" if roster.member(device).host else "substituted", who=seat, text=before.name
        )
    table.change(roster.with_queue_seated(), actor, said, loud=True)


def substitute(table: Table, actor: Actor, seat: SeatId, typed: str) -> None:
    """On the same phone, or on none. A PIN that guards secrets goes only if its owner hands the seat over."""
    actor.require_owner(seat, or_host=True)
    roster, said = table.roster, note("substituted", who=seat, text=table.roster.seat(seat).name)
    if actor.seat == seat or not is_guarded(table, seat):
        roster = roster.with_seat(seat, pin=None)
    table.change(roster.with_substitute(seat, name_for(roster, seat, typed)), actor, said, loud=True)


def free_seat(table: Table, actor: Actor, seat: SeatId, substitute: str | None = None) -> None:
    """For a flat battery, or for a substitute with no phone: the seat borrows screens from now on."""
    actor.require_host()
    if not table.roster.holder(seat):
        raise Refusal("moved_on")
    roster, said = unseated(table.roster, actor, seat), note("seat_freed", who=seat)
    if is_dealt_in(table, seat):
        roster = roster.with_exposure(seat, note("exposed.freed"))
    if substitute is not None:
        said = note("substituted", who=seat, text=roster.seat(seat).name)
        roster = roster.with_substitute(seat, name_for(roster, seat, substitute))
    table.change(roster, actor, said, loud=True)
