"""Moving a seat to another phone, or to none. Every screen is told."""

import secrets

from companion.seating.chairs import name_for
from companion.seating.names import looks_alike
from companion.seating.rights import DOOR, unseated
from companion.storage.roster import Departure, Device, Roster, SeatRequest, new_key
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


def ask_for_seat(table: Table, device: Device, seat: SeatId) -> None:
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
    request = SeatRequest(device=device, seat=roster.seat(seat).id, check=check)
    table.change(roster.but(requests=(*roster.requests, request)), DOOR)
    table.presence.hear(device)


def answer_request(table: Table, actor: Actor, seat: SeatId, check: str, granted: bool) -> None:
    actor.require_host()
    request = next((each for each in table.roster.requests if (each.seat, each.check) == (seat, check)), None)
    if request is None:
        raise Refusal("moved_on")
    if granted:
        move_seat(table, actor, seat, request.device)
    else:
        table.change(table.roster.without_request(request.device), actor)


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


def move_seat(table: Table, actor: Actor, seat: SeatId, device: Device, name: str | None = None) -> None:
    """Host rights go with the seat, and the old phone is left with nothing."""
    old, taker = table.roster.holder(table.roster.seat(seat).id), table.roster.member(device)
    if old == device:
        raise Refusal("already_seated")
    roster = _own_seat_left(table, table.roster.without_request(device), device)
    host = taker.host or roster.member(old).host
    roster = roster.without_member(old).with_member(device, seat=seat, host=host).with_seat(seat, pin=None)
    said, before = note("seat_moved", who=seat), roster.seat(seat).name
    if name is not None and name != before and taker.seat and looks_alike(name, roster.seat(taker.seat).name):
        # The two change places, and each keeps their own score.
        roster = _with_departure(table, roster, taker.seat).with_seat(taker.seat, name=before)
        roster = roster.with_substitute(taker.seat)
        roster = roster.with_seat(seat, name=table.roster.seat(taker.seat).name)
    elif name is not None:
        roster = roster.with_seat(seat, name=name_for(roster, seat, name))
    if roster.seat(seat).name != before:
        said = note("substituted_host" if host else "substituted", who=seat, text=before)
        roster = _with_departure(table, roster, seat).with_substitute(seat)
        # Whoever has gone home has seen the host's link.
        roster = roster.but(host_key=new_key()) if host else roster
    table.change(roster.with_queue_seated(), actor, said, loud=True)


def _with_departure(table: Table, roster: Roster, seat: SeatId) -> Roster:
    """With the seat's player until now added, if a game has ended since they took it."""
    last = table.store.clubs.last_game_at(roster.code)
    if last is None or any(each.seat == seat and each.last_round >= last for each in roster.departures):
        return roster
    departure = Departure(seat=seat, name=table.roster.seat(seat).name, last_round=last)
    return roster.but(departures=(*roster.departures, departure))


def free_seat(table: Table, actor: Actor, seat: SeatId) -> None:
    """For a flat battery or a forgotten PIN: the player borrows screens from now on."""
    actor.require_host()
    roster = unseated(table.roster.with_seat(seat, pin=None), actor, seat)
    said = note("seat_freed" if table.roster.holder(seat) else "pin_cleared", who=seat)
    table.change(roster, actor, said, loud=True)
