"""Moving a seat to another phone, or to none. Every screen is told."""

import secrets

from companion.tables.evening import own_games
from companion.tables.names import looks_alike
from companion.tables.room import Departure, Device, Room, SeatRequest, new_key
from companion.tables.seating.chairs import name_for, queue_seated
from companion.tables.seating.rights import DOOR, unseated
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_REQUESTS = 9
ASKING_SECONDS = 30  # the waiting page calls every second


def open_requests(table: Table) -> tuple[SeatRequest, ...]:
    """Those whose phones are still waiting at the door."""
    silent = table.presence.seconds_silent
    return tuple(each for each in table.room.requests if silent(each.device) < ASKING_SECONDS)


def keep_asking(table: Table, device: Device) -> SeatRequest | None:
    request = next((each for each in table.room.requests if each.device == device), None)
    if request:
        was_open = request in open_requests(table)
        table.presence.hear(device)
        if not was_open:
            table.notify()
    return request


def withdraw_request(table: Table, device: Device) -> None:
    if (room := table.room.without_request(device)) != table.room:
        table.change(room, DOOR)
        table.presence.forget(device)


def ask_for_seat(table: Table, device: Device, seat: SeatId) -> None:
    if len(table.room.requests) >= MAX_REQUESTS:
        for abandoned in set(table.room.requests) - set(open_requests(table)):
            withdraw_request(table, abandoned.device)
    room = table.room.without_request(device)
    if room.member(device).seat:
        raise Refusal("already_seated")
    if len(room.requests) >= MAX_REQUESTS:
        raise Refusal("too_many_requests")
    in_use = {each.check for each in table.room.requests}
    check = secrets.choice([each for each in map(str, range(1000, 10000)) if each not in in_use])
    request = SeatRequest(device=device, seat=room.seat(seat).id, check=check)
    table.change(room.but(requests=(*room.requests, request)), DOOR)
    table.presence.hear(device)


def answer_request(table: Table, actor: Actor, seat: SeatId, check: str, granted: bool) -> None:
    actor.require_host()
    request = next((each for each in table.room.requests if (each.seat, each.check) == (seat, check)), None)
    if request is None:
        raise Refusal("moved_on")
    if granted:
        move_seat(table, actor, seat, request.device)
    else:
        table.change(table.room.without_request(request.device), actor)


def _own_seat_left(table: Table, room: Room, device: Device) -> Room:
    """Someone who isn't playing may take another seat. Their own then sits out, with no phone."""
    taker = room.member(device)
    if taker.seat is None:
        return room
    if taker.is_lent:
        raise Refusal("phone_lent", text=room.code)
    if taker.seat in (table.history.players if table.history and table.in_play else room.players):
        raise Refusal("already_seated")
    return room.with_seat(taker.seat, sitting_out=True, queued=False).with_member(device, seat=None)


def move_seat(table: Table, actor: Actor, seat: SeatId, device: Device, name: str | None = None) -> None:
    """Host rights go with the seat, and the old phone is left with nothing."""
    old, taker = table.room.holder(table.room.seat(seat).id), table.room.member(device)
    if old == device:
        raise Refusal("already_seated")
    room = _own_seat_left(table, table.room.without_request(device), device)
    host = taker.host or room.member(old).host
    room = room.without_member(old).with_member(device, seat=seat, host=host).with_seat(seat, pin=None)
    said, before = note("seat_moved", who=seat), room.seat(seat).name
    if name is not None and name != before and taker.seat and looks_alike(name, room.seat(taker.seat).name):
        # The two change places, and each keeps their own score.
        room = _with_departure(table, room, taker.seat).with_seat(taker.seat, name=before)
        room = room.with_seat(seat, name=table.room.seat(taker.seat).name)
    elif name is not None:
        room = room.with_seat(seat, name=name_for(room, seat, name))
    if room.seat(seat).name != before:
        said = note("substituted_host" if host else "substituted", who=seat, text=before)
        room = _with_departure(table, room, seat)
        # Whoever has gone home has seen the host's link.
        room = room.but(host_key=new_key()) if host else room
    table.change(queue_seated(room), actor, said, loud=True)


def _with_departure(table: Table, room: Room, seat: SeatId) -> Room:
    """With the seat's player until now added, if a game has ended since they took it."""
    last = max((game.id for game in own_games(table)), default=None)
    if last is None or any(each.seat == seat and each.last_round >= last for each in room.departures):
        return room
    departure = Departure(seat=seat, name=table.room.seat(seat).name, last_round=last)
    return room.but(departures=(*room.departures, departure))


def free_seat(table: Table, actor: Actor, seat: SeatId) -> None:
    """For a flat battery or a forgotten PIN: the player borrows screens from now on."""
    actor.require_host()
    room = unseated(table.room.with_seat(seat, pin=None), actor, seat)
    table.change(room, actor, note("seat_freed", who=seat), loud=True)
