"""Taking, leaving and arranging seats."""

from companion.packs.pack import PACKS
from companion.seating.names import checked_name
from companion.seating.rights import DOOR, is_dealt_in, is_host_online, unseated
from companion.storage.roster import Device, Roster, Seat
from companion.tables.club.renaming import games_follow
from companion.tables.table import Table
from rules.core.model import Actor, Note, Refusal, SeatId, note

MAX_SEATS = 16  # with those who sit out


def _require_between_rounds(table: Table) -> None:
    if table.in_play:
        raise Refusal("not_in_play")


def require_lobby(table: Table) -> None:
    if table.history:
        raise Refusal("lobby_only")


def _require_free_chair(roster: Roster) -> None:
    if not roster.free_chairs:
        raise Refusal("table_full", game=roster.game, limit=PACKS[roster.game].rules.seats[-1])


def with_newcomer(table: Table, roster: Roster, typed: str) -> tuple[Roster, Seat, Note]:
    """In mid-game the seat is for the next game, and at a full table it waits for a chair."""
    seat = Seat(id=f"s{roster.seats_made + 1}", name=checked_name(typed, roster.names.values()))
    said = "joined"
    if table.in_play:
        full = not roster.free_chairs
        seat = seat.but(came_during=roster.round, sitting_out=full, queued=full)
        said = "queued" if full else "joins_next"
    else:
        _require_free_chair(roster)
    if len(roster.seats) >= MAX_SEATS:
        raise Refusal("too_many_seats", limit=MAX_SEATS)
    return (
        roster.but(seats=(*roster.seats, seat), seats_made=roster.seats_made + 1),
        seat,
        note(said, who=seat.id),
    )


def join(table: Table, device: Device, name: str) -> None:
    if table.roster.member(device).seat is None:
        roster, seat, said = with_newcomer(table, table.roster, name)
        roster = roster.without_request(device).with_member(device, seat=seat.id)
        roster = roster.with_seat(seat.id, unseen=not is_host_online(table))
        table.change(roster, Actor(seat=seat.id), said, loud=table.in_play)


def see_seats(table: Table) -> None:
    """A host has connected, and sees who has sat down meanwhile."""
    roster = table.roster
    if any(seat.unseen for seat in roster.seats):
        table.change(roster.but(seats=tuple(seat.but(unseen=False) for seat in roster.seats)), DOOR)


def name_for(roster: Roster, seat: SeatId, typed: str) -> str:
    """A seat may always keep its name, even one stored beside a look-alike."""
    if typed == roster.seat(seat).name:
        return typed
    return checked_name(typed, (each.name for each in roster.seats if each.id != seat))


def add_phoneless(table: Table, actor: Actor, name: str) -> None:
    actor.require_host()
    roster, _, said = with_newcomer(table, table.roster, name)
    table.change(roster, actor, said)


def rename(table: Table, actor: Actor, seat: SeatId, typed: str) -> None:
    """The same person, so tonight's games follow."""
    actor.require_owner(seat, or_host=True)
    roster = table.roster
    name = name_for(roster, seat, typed)
    if name != (old := roster.seat(seat).name):
        said = note("renamed", who=seat, text=old)
        with games_follow(table, seat, name):
            table.change(roster.with_seat(seat, name=name), actor, said, loud=True)


def remove(table: Table, actor: Actor, seat: SeatId) -> None:
    actor.require_host()
    if is_dealt_in(table, seat):
        raise Refusal("lobby_only")
    roster = unseated(table.roster, actor, table.roster.seat(seat).id)
    roster = roster.but(
        seats=tuple(each for each in roster.seats if each.id != seat),
        requests=tuple(each for each in roster.requests if each.seat != seat),
        first=None if roster.first == seat else roster.first,
    )
    table.change(roster.with_queue_seated(), actor, note("seat_removed", who=seat), loud=True)


def swap(table: Table, actor: Actor, one: SeatId, other: SeatId) -> None:
    actor.require_host()
    roster = table.roster
    chairs = {one: roster.seat(other), other: roster.seat(one)}
    roster = roster.but(seats=tuple(chairs.get(seat.id, seat) for seat in roster.seats))
    table.change(roster, actor, note("swapped", who=one, whom=other))


def sit_out(table: Table, actor: Actor, seat: SeatId, out: bool) -> None:
    actor.require_owner(seat, or_host=True)
    _require_between_rounds(table)
    if table.roster.seat(seat).sitting_out != out:
        if not out:
            _require_free_chair(table.roster)
        said = note("sat_out" if out else "joined", who=seat)
        roster = table.roster.with_seat(seat, sitting_out=out, queued=False)
        table.change(roster.with_queue_seated(), actor, said)
