"""Taking, leaving and arranging seats."""

from companion.games.registry import PACKS
from companion.tables.names import checked_name
from companion.tables.room import Device, Room, Seat
from companion.tables.seating.rights import unseated
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_SEATS = 16  # with those who sit out


def _require_between_rounds(table: Table) -> None:
    if table.in_play:
        raise Refusal("not_in_play")


def require_lobby(table: Table) -> None:
    if table.history:
        raise Refusal("lobby_only")


def _require_free_chair(room: Room) -> None:
    most = PACKS[room.game].rules.seats[-1]
    if len(room.players) >= most:
        raise Refusal("table_full", game=room.game, limit=most)


def _seated(table: Table, typed: str) -> tuple[Room, Seat]:
    room = table.room
    _require_between_rounds(table)
    seat = Seat(id=f"s{room.seats_made + 1}", name=checked_name(typed, room.names.values()))
    _require_free_chair(room)
    if len(room.seats) >= MAX_SEATS:
        raise Refusal("too_many_seats", limit=MAX_SEATS)
    return room.but(seats=(*room.seats, seat), seats_made=room.seats_made + 1), seat


def join(table: Table, device: Device, name: str) -> None:
    if table.room.member(device).seat is None:
        room, seat = _seated(table, name)
        room = room.without_request(device).with_member(device, seat=seat.id)
        table.change(room, Actor(seat=seat.id), note("joined", who=seat.id))


def add_phoneless(table: Table, actor: Actor, name: str) -> None:
    actor.require_host()
    room, seat = _seated(table, name)
    table.change(room, actor, note("joined", who=seat.id))


def rename(table: Table, actor: Actor, seat: SeatId, typed: str) -> None:
    actor.require_owner(seat, or_host=True)
    room = table.room
    name = checked_name(typed, (each.name for each in room.seats if each.id != seat))
    if name != (old := room.seat(seat).name):
        table.change(room.with_seat(seat, name=name), actor, note("renamed", who=seat, text=old), loud=True)


def remove(table: Table, actor: Actor, seat: SeatId) -> None:
    actor.require_host()
    require_lobby(table)
    leaving = table.room.seat(seat)
    room = unseated(table.room, actor, seat)
    room = room.but(
        seats=tuple(each for each in room.seats if each != leaving),
        requests=tuple(each for each in room.requests if each.seat != seat),
        first=None if room.first == seat else room.first,
    )
    table.change(room, actor, note("seat_removed", who=seat), loud=True)


def swap(table: Table, actor: Actor, one: SeatId, other: SeatId) -> None:
    actor.require_host()
    room = table.room
    chairs = {one: room.seat(other), other: room.seat(one)}
    room = room.but(seats=tuple(chairs.get(seat.id, seat) for seat in room.seats))
    table.change(room, actor, note("swapped", who=one, whom=other))


def sit_out(table: Table, actor: Actor, seat: SeatId, out: bool) -> None:
    actor.require_owner(seat, or_host=True)
    _require_between_rounds(table)
    if table.room.seat(seat).sitting_out != out:
        if not out:
            _require_free_chair(table.room)
        said = note("sat_out" if out else "joined", who=seat)
        table.change(table.room.with_seat(seat, sitting_out=out), actor, said)
