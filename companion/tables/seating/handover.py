"""Moving a seat to another phone, or to none. Every screen is told."""

import secrets

from companion.tables.evening import own_games
from companion.tables.names import checked_name
from companion.tables.room import Departure, Device, SeatRequest, new_key
from companion.tables.seating.rights import DOOR, unseated
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_REQUESTS = 9


def ask_for_seat(table: Table, device: Device, seat: SeatId) -> None:
    room = table.room.without_request(device)
    if room.member(device).seat:
        raise Refusal("already_seated")
    if len(room.requests) >= MAX_REQUESTS:
        raise Refusal("too_many_requests")
    in_use = {each.check for each in table.room.requests}
    check = secrets.choice([each for each in map(str, range(1000, 10000)) if each not in in_use])
    request = SeatRequest(device=device, seat=room.seat(seat).id, check=check)
    table.change(room.but(requests=(*room.requests, request)), DOOR)


def answer_request(table: Table, actor: Actor, seat: SeatId, check: str, granted: bool) -> None:
    actor.require_host()
    request = next((each for each in table.room.requests if (each.seat, each.check) == (seat, check)), None)
    if request is None:
        raise Refusal("moved_on")
    if granted:
        move_seat(table, actor, seat, request.device)
    else:
        table.change(table.room.without_request(request.device), actor)


def move_seat(table: Table, actor: Actor, seat: SeatId, device: Device, name: str | None = None) -> None:
    """Host rights go with the seat, and the old phone is left with nothing."""
    room = table.room.without_request(device)
    old, taker = room.holder(room.seat(seat).id), room.member(device)
    if taker.seat:
        raise Refusal("already_seated")
    host = taker.host or room.member(old).host
    room = room.without_member(old).with_member(device, seat=seat, host=host).with_seat(seat, pin=None)
    said, before = note("seat_moved", who=seat), room.seat(seat).name
    if name is not None:
        name = checked_name(name, (each.name for each in room.seats if each.id != seat))
        room = room.with_seat(seat, name=name)
        if name != before:
            said = note("substituted_host" if host else "substituted", who=seat, text=before)
            room = room.but(departures=_departures(table, seat))
            # Whoever has gone home has seen the host's link.
            room = room.but(host_key=new_key()) if host else room
    table.change(room, actor, said, loud=True)


def _departures(table: Table, seat: SeatId) -> tuple[Departure, ...]:
    """With the seat's player added, if a game has ended since they took it."""
    room = table.room
    last = max((game.id for game in own_games(table)), default=None)
    if last is None or any(each.seat == seat and each.last_round >= last for each in room.departures):
        return room.departures
    return (*room.departures, Departure(seat=seat, name=room.seat(seat).name, last_round=last))


def free_seat(table: Table, actor: Actor, seat: SeatId) -> None:
    """For a flat battery or a forgotten PIN: the player borrows screens from now on."""
    actor.require_host()
    room = unseated(table.room.with_seat(seat, pin=None), actor, seat)
    table.change(room, actor, note("seat_freed", who=seat), loud=True)
