"""Taking, leaving and arranging seats."""

from companion.games.registry import PACKS
from companion.tables.names import checked_name
from companion.tables.room import Device, Room, Seat
from companion.tables.seating.rights import DOOR, is_host_online, unseated
from companion.tables.table import Table
from rules.core.model import Actor, Note, Refusal, SeatId, note

MAX_SEATS = 16  # with those who sit out


def _require_between_rounds(table: Table) -> None:
    if table.in_play:
        raise Refusal("not_in_play")


def require_lobby(table: Table) -> None:
    if table.history:
        raise Refusal("lobby_only")


def _chairs(room: Room) -> int:
    return PACKS[room.game].rules.seats[-1]


def _require_free_chair(room: Room) -> None:
    if len(room.players) >= _chairs(room):
        raise Refusal("table_full", game=room.game, limit=_chairs(room))


def queue_seated(room: Room) -> Room:
    """Free chairs go to those who have waited longest."""
    queue = sorted((seat.id for seat in room.seats if seat.queued), key=lambda seat: (len(seat), seat))
    for seat in queue[: max(0, _chairs(room) - len(room.players))]:
        room = room.with_seat(seat, sitting_out=False, queued=False)
    return room


def _seated(table: Table, typed: str) -> tuple[Room, Seat, Note]:
    """In mid-game the seat is for the next game, and at a full table it waits for a chair."""
    room = table.room
    seat = Seat(id=f"s{room.seats_made + 1}", name=checked_name(typed, room.names.values()))
    said = "joined"
    if table.in_play:
        full = len(room.players) >= _chairs(room)
        seat = seat.but(came_during=room.round, sitting_out=full, queued=full)
        said = "queued" if full else "joins_next"
    else:
        _require_free_chair(room)
    if len(room.seats) >= MAX_SEATS:
        raise Refusal("too_many_seats", limit=MAX_SEATS)
    return room.but(seats=(*room.seats, seat), seats_made=room.seats_made + 1), seat, note(said, who=seat.id)


def join(table: Table, device: Device, name: str) -> None:
    if table.room.member(device).seat is None:
        room, seat, said = _seated(table, name)
        room = room.without_request(device).with_member(device, seat=seat.id)
        room = room.with_seat(seat.id, unseen=not is_host_online(table))
        table.change(room, Actor(seat=seat.id), said, loud=table.in_play)


def see_seats(table: Table) -> None:
    """A host has connected, and sees who has sat down meanwhile."""
    room = table.room
    if any(seat.unseen for seat in room.seats):
        table.change(room.but(seats=tuple(seat.but(unseen=False) for seat in room.seats)), DOOR)


def name_for(room: Room, seat: SeatId, typed: str) -> str:
    """A seat may always keep its name, even one stored beside a look-alike."""
    if typed == room.seat(seat).name:
        return typed
    return checked_name(typed, (each.name for each in room.seats if each.id != seat))


def add_phoneless(table: Table, actor: Actor, name: str) -> None:
    actor.require_host()
    room, _, said = _seated(table, name)
    table.change(room, actor, said)


def rename(table: Table, actor: Actor, seat: SeatId, typed: str) -> None:
    actor.require_owner(seat, or_host=True)
    room = table.room
    name = name_for(room, seat, typed)
    if name != (old := room.seat(seat).name):
        table.change(room.with_seat(seat, name=name), actor, note("renamed", who=seat, text=old), loud=True)


def remove(table: Table, actor: Actor, seat: SeatId) -> None:
    actor.require_host()
    if table.history and table.room.seat(seat).id in table.history.players:
        raise Refusal("lobby_only")
    room = unseated(table.room, actor, table.room.seat(seat).id)
    room = room.but(
        seats=tuple(each for each in room.seats if each.id != seat),
        requests=tuple(each for each in room.requests if each.seat != seat),
        first=None if room.first == seat else room.first,
    )
    table.change(queue_seated(room), actor, note("seat_removed", who=seat), loud=True)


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
        table.change(queue_seated(table.room.with_seat(seat, sitting_out=out, queued=False)), actor, said)
