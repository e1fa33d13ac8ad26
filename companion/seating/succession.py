"""A new host for a table that has lost its own: asked for in full view, and stopped by any one objection.

The earlier hosts keep their rights, since a flat battery is the usual cause and their club goes with them.
"""

from companion.seating.rights import device_of, is_dealt_in, promoted
from companion.storage.roster import Device, Nomination, Seat
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

SECONDED_SECONDS = 2 * 60
ALONE_SECONDS = 10 * 60  # a sleeping phone looks just like a lost one


def is_late(table: Table, seat: SeatId) -> bool:
    """They came during this game, and only watch it."""
    came = table.roster.seat(seat).came_during
    return came is not None and came == table.roster.round and table.in_play


def _has_standing(table: Table, seat: Seat) -> bool:
    """Not a seat that anyone with the code could have taken behind the host's back, or in mid-game."""
    return is_dealt_in(table, seat.id) or not (seat.unseen or is_late(table, seat.id))


def voters(table: Table) -> dict[SeatId, Device]:
    roster = table.roster
    players = {member.seat: device for device, member in roster.members.items() if not member.host}
    return {
        seat.id: players[seat.id]
        for seat in roster.seats
        if seat.id in players and _has_standing(table, seat)
    }


def is_voter(table: Table, actor: Actor) -> bool:
    """A borrower has no device, or a lender could second themselves."""
    if not actor.device or actor.host or actor.seat is None:
        return False
    return _has_standing(table, table.roster.seat(actor.seat))


def _voter(table: Table, actor: Actor) -> SeatId:
    if actor.seat is None or not is_voter(table, actor):
        raise Refusal("no_say")
    return actor.seat


def stand_for_host(table: Table, actor: Actor) -> None:
    seat = _voter(table, actor)
    if table.roster.nomination:
        raise Refusal("moved_on")
    roster = table.roster.but(nomination=Nomination(seat=seat))
    table.change(roster, actor, note("host_sought", who=seat), loud=True)
    table.presence.note_nomination()


def answer_nomination(table: Table, actor: Actor, candidate: SeatId, agreed: bool) -> None:
    roster, nomination = table.roster, table.roster.nomination
    seat = actor.seat if actor.host else _voter(table, actor)
    if nomination is None or nomination.seat != candidate:
        raise Refusal("moved_on")
    if not agreed:
        said = note("host_withdrawn" if seat == candidate else "host_opposed", who=candidate)
        table.change(roster.but(nomination=None), actor, said, loud=True)
    elif actor.host:
        roster = promoted(roster, roster.holder(candidate) or "", device_of(roster, actor))
        table.change(roster, actor, note("host_given", who=candidate), loud=True)
    elif seat and seat not in (candidate, *nomination.seconds):
        roster = roster.but(nomination=nomination.but(seconds=(*nomination.seconds, seat)))
        table.change(roster, actor, note("host_seconded", who=seat, whom=candidate), loud=True)
        if not nomination.seconds:
            table.presence.note_nomination()


def seconds_left(table: Table, nomination: Nomination) -> float:
    """With nobody's support, the wait begins again whenever another player's phone is awake."""
    presence = table.presence
    others = [device for seat, device in voters(table).items() if seat != nomination.seat]
    if nomination.seconds or not others:
        return SECONDED_SECONDS - presence.seconds_since_nomination
    return ALONE_SECONDS - min(presence.seconds_since_nomination, *map(presence.seconds_silent, others))


def take_over_if_due(table: Table, device: Device) -> None:
    """Only for a phone that is awake, so that the rights never pass to another lost one."""
    roster, nomination = table.roster, table.roster.nomination
    if nomination and roster.holder(nomination.seat) == device and seconds_left(table, nomination) <= 0:
        said = note("host_chosen", who=nomination.seat)
        table.change(promoted(roster, device), Actor(seat=nomination.seat), said, loud=True)
