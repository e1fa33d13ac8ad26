"""Taking, arranging and handing over seats, and who may do each."""

import secrets

from companion.games.registry import PACKS
from companion.tables.names import checked_name
from companion.tables.room import Device, Member, Room, Seat, SeatRequest
from companion.tables.table import Table
from rules.core.model import Actor, Frozen, Refusal, SeatId, note

MAX_SEATS = 16  # with those who sit out
MAX_WATCHERS = 20
MAX_REQUESTS = 9
DOOR = Actor()


def _require_between_rounds(table: Table) -> None:
    if table.in_play:
        raise Refusal("not_in_play")


def _require_lobby(table: Table) -> None:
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
    if table.room.members.get(device, Member()).seat is None:
        room, seat = _seated(table, name)
        room = _without_requests(room, device).with_member(device, seat=seat.id)
        table.change(room, Actor(seat=seat.id), note("joined", who=seat.id))


def add_phoneless(table: Table, actor: Actor, name: str) -> None:
    actor.require_host()
    room, seat = _seated(table, name)
    table.change(room, actor, note("joined", who=seat.id))


def watch(table: Table, device: Device) -> None:
    room = table.room
    if device in room.members:
        return
    watchers = [each for each, member in room.members.items() if member == Member()]
    if len(watchers) >= MAX_WATCHERS:
        gone = next((each for each in watchers if not table.online[each]), None)
        if gone is None:
            raise Refusal("too_many_watchers", limit=MAX_WATCHERS)
        room = room.without_member(gone)
    table.change(room.with_member(device), DOOR)


def rename(table: Table, actor: Actor, seat: SeatId, typed: str) -> None:
    actor.require_owner(seat, or_host=True)
    room = table.room
    name = checked_name(typed, (each.name for each in room.seats if each.id != seat))
    if name != (old := room.seat(seat).name):
        table.change(room.with_seat(seat, name=name), actor, note("renamed", who=seat, text=old), loud=True)


def remove(table: Table, actor: Actor, seat: SeatId) -> None:
    actor.require_host()
    _require_lobby(table)
    room = table.room
    leaving = room.seat(seat)
    if holder := room.holder(seat):
        room = room.with_member(holder, seat=None)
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


# The next round


def pick_first(table: Table, actor: Actor, seat: SeatId | None) -> None:
    actor.require_host()
    table.change(table.room.but(first=seat and table.room.seat(seat).id), actor)


def pick_game(table: Table, actor: Actor, game: str) -> None:
    actor.require_host()
    _require_lobby(table)
    if game != table.room.game:
        table.change(table.room.but(game=PACKS[game].rules.id), actor, note("game_picked", game=game))


def set_options(table: Table, actor: Actor, options: Frozen) -> None:
    actor.require_host()
    _require_lobby(table)
    room = table.room
    if not isinstance(options, PACKS[room.game].rules.options_type):
        raise Refusal("moved_on")
    table.change(room.but(options={**room.options, room.game: options.model_dump(mode="json")}), actor)


# Host rights


def enter_as_host(table: Table, device: Device) -> None:
    member = table.room.members.get(device, Member())
    if not member.host:
        said = note("host_given", who=member.seat) if member.seat else note("host_screen")
        others = any(each.host for each in table.room.members.values())
        table.change(table.room.with_member(device, host=True), DOOR, said if others else None, loud=True)


def set_host(table: Table, actor: Actor, device: Device | None, host: bool) -> None:
    actor.require_host()
    if device not in table.room.members or device is None:
        raise Refusal("host_needs_phone")
    room = table.room.with_member(device, host=host)
    if not any(member.host for member in room.members.values()):
        raise Refusal("last_host")
    seat = room.members[device].seat
    said = note("host_given" if host else "host_taken", who=seat) if seat else None
    table.change(room, actor, said, loud=True)


# Moving a seat to another phone


def _without_requests(room: Room, device: Device) -> Room:
    return room.but(requests=tuple(each for each in room.requests if each.device != device))


def ask_for_seat(table: Table, device: Device, seat: SeatId) -> None:
    room = _without_requests(table.room, device)
    if room.members.get(device, Member()).seat:
        raise Refusal("already_seated")
    if len(room.requests) >= MAX_REQUESTS:
        raise Refusal("too_many_requests")
    request = SeatRequest(device=device, seat=room.seat(seat).id, check=f"{secrets.randbelow(9000) + 1000}")
    table.change(room.but(requests=(*room.requests, request)), DOOR)


def answer_request(table: Table, actor: Actor, seat: SeatId, check: str, granted: bool) -> None:
    actor.require_host()
    request = next((each for each in table.room.requests if (each.seat, each.check) == (seat, check)), None)
    if request is None:
        raise Refusal("moved_on")
    if granted:
        move_seat(table, actor, seat, request.device)
    else:
        table.change(_without_requests(table.room, request.device), actor)


def move_seat(table: Table, actor: Actor, seat: SeatId, device: Device, name: str | None = None) -> None:
    """Host rights go with the seat, and the old phone is left with nothing."""
    room = _without_requests(table.room, device)
    old, taker = room.holder(room.seat(seat).id), room.members.get(device, Member())
    if taker.seat:
        raise Refusal("already_seated")
    host = taker.host or (old is not None and room.members[old].host)
    room = room.without_member(old).with_member(device, seat=seat, host=host).with_seat(seat, pin=None)
    said, before = note("seat_moved", who=seat), room.seat(seat).name
    if name is not None:
        name = checked_name(name, (each.name for each in room.seats if each.id != seat))
        room = room.with_seat(seat, name=name)
        said = said if name == before else note("substituted", who=seat, text=before)
    table.change(room, actor, said, loud=True)


def free_seat(table: Table, actor: Actor, seat: SeatId) -> None:
    """For a flat battery or a forgotten PIN: the player borrows screens from now on."""
    actor.require_host()
    room = table.room.with_seat(seat, pin=None)
    if holder := room.holder(seat):
        room = room.with_member(holder, seat=None)
    table.change(room, actor, note("seat_freed", who=seat), loud=True)
