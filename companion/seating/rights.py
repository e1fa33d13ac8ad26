"""Which browsers watch, and which are hosts."""

from companion.storage.roster import Device, Member, Roster, new_key
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_WATCHERS = 20
MAX_HOST_SCREENS = 10  # hosts with no seat
DOOR = Actor()


def is_host_online(table: Table) -> bool:
    return any(table.roster.member(device).host for device in table.tabs)


def absent_host_screens(table: Table) -> list[Device]:
    members = table.roster.members.items()
    return [device for device, each in members if each.host and not each.seat and device not in table.tabs]


def _admitted(table: Table, device: Device, kind: Member, limit: int, code: str) -> Roster:
    """At the limit, the oldest of its kind that has gone away makes room."""
    roster = table.roster
    alike = [
        each for each, member in roster.members.items() if (member.seat, member.host) == (None, kind.host)
    ]
    if len(alike) >= limit:
        gone = next((each for each in alike if each not in table.tabs), None)
        if gone is None:
            raise Refusal(code, limit=limit)
        roster = roster.without_member(gone)
    return roster.with_member(device, host=kind.host)


def watch(table: Table, device: Device) -> None:
    if device not in table.roster.members:
        roster = _admitted(table, device, Member(), MAX_WATCHERS, "too_many_watchers")
        table.change(roster.without_request(device), DOOR)


def enter_as_host(table: Table, device: Device) -> None:
    member = table.roster.member(device)
    if member.host:
        return
    if member.seat:
        roster, said = table.roster.with_member(device, host=True), note("host_given", who=member.seat)
    else:
        roster = _admitted(table, device, Member(host=True), MAX_HOST_SCREENS, "too_many_hosts")
        said = note("host_screen")
    others = any(each.host for each in table.roster.members.values())
    table.change(roster, DOOR, said if others or member.seat else None, loud=True)


def _demoted(roster: Roster, device: Device) -> Roster:
    """They have seen the host's link, so it changes."""
    return roster.with_member(device, host=False).but(host_key=new_key())


def set_host(table: Table, actor: Actor, device: Device | None, host: bool) -> None:
    actor.require_host()
    if device is None or device not in table.roster.members:
        raise Refusal("host_needs_phone")
    member = table.roster.member(device)
    if member.host == host:
        return
    is_own = bool(actor.device) and device.startswith(actor.device)
    roster = table.roster.with_member(device, host=host) if host or is_own else _demoted(table.roster, device)
    if not any(each.host for each in roster.members.values()):
        raise Refusal("last_host")
    said = note("host_given" if host else "host_taken", who=member.seat) if member.seat else None
    table.change(roster, actor, said, loud=True)


def set_seat_host(table: Table, actor: Actor, seat: SeatId, host: bool) -> None:
    set_host(table, actor, table.roster.holder(seat), host)


def drop_absent_host_screens(table: Table, actor: Actor) -> None:
    actor.require_host()
    roster = table.roster
    for device in absent_host_screens(table):
        roster = _demoted(roster, device)
    if not any(each.host for each in roster.members.values()):
        raise Refusal("last_host")
    if roster is not table.roster:
        table.change(roster, actor, note("host_screens_dropped"), loud=True)


def unseated(roster: Roster, actor: Actor, seat: SeatId) -> Roster:
    """The seat's phone is left watching. It stays a host only if it gave the seat up itself."""
    if (holder := roster.holder(seat)) is None:
        return roster
    if roster.member(holder).host and actor.seat != seat:
        roster = _demoted(roster, holder)
    return roster.with_member(holder, seat=None)
