"""Which browsers watch, and which are hosts."""

import secrets

from companion.storage.roster import Device, Member, Roster, new_key
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_WATCHERS = 20
MAX_HOST_SCREENS = 10  # hosts with no seat
DOOR = Actor()


def is_host_online(table: Table) -> bool:
    return any(table.roster.member(device).host for device in table.tabs)


def is_dealt_in(table: Table, seat: SeatId) -> bool:
    return table.history is not None and seat in table.history.players


def device_of(roster: Roster, actor: Actor) -> Device | None:
    return next((each for each in roster.members if actor.device and each.startswith(actor.device)), None)


def other_host_screens(roster: Roster, actor: Actor) -> list[Device]:
    screens = [device for device, each in roster.members.items() if each.host and not each.seat]
    return [device for device in screens if device != device_of(roster, actor)]


def promoted(roster: Roster, device: Device, *givers: Device | None) -> Roster:
    chains = ((giver, *roster.member(giver).sponsors) for giver in givers if giver)
    sponsors = dict.fromkeys(each for chain in chains for each in chain if each != device)
    return roster.with_member(device, host=True, sponsors=tuple(sponsors))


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


def _key_owners(roster: Roster) -> dict[str, Device | None]:
    hosts = (device for device, each in roster.members.items() if each.host)
    return {roster.host_key: None} | {roster.key_of(device): device for device in hosts}


def is_host_key(roster: Roster, key: str) -> bool:
    return any(secrets.compare_digest(key.encode(), each.encode()) for each in _key_owners(roster))


def enter_as_host(table: Table, device: Device, key: str | None = None) -> None:
    roster, member = table.roster, table.roster.member(device)
    if member.host:
        return
    givers = [_key_owners(roster).get(key or "")]
    if member.seat:
        said = note("host_given", who=member.seat)
    else:
        # A player who has opened this link has it still, and the screen may be their second one.
        givers += [
            each for each, other in roster.members.items() if key and other.seat and other.came_by == key
        ]
        roster = _admitted(table, device, Member(host=True), MAX_HOST_SCREENS, "too_many_hosts")
        said = note("host_screen")
    roster = promoted(roster, device, *givers).with_member(device, came_by=key)
    others = any(each.host for each in table.roster.members.values())
    table.change(roster, DOOR, said if others or member.seat else None, loud=True)


def _demoted(roster: Roster, actor: Actor, device: Device) -> Roster:
    """With every host that it made, except the actor and those that the actor made since.

    It has seen a host's link, so they all change.
    """
    own = device_of(roster, actor)
    is_downstream = device in roster.member(own).sponsors
    for each, member in roster.members.items():
        chain = (each, *member.sponsors)
        if device in chain and not (is_downstream and own in chain[: chain.index(device)]):
            roster = roster.with_member(each, host=False, sponsors=())
    return roster.but(host_key=new_key())


def _host_count(roster: Roster) -> int:
    return sum(each.host for each in roster.members.values())


def set_host(table: Table, actor: Actor, device: Device | None, host: bool) -> None:
    """A host who steps down has handed over, so those that they made stay."""
    actor.require_host()
    before = table.roster
    if device is None or device not in before.members:
        raise Refusal("host_needs_phone")
    member, own = before.member(device), device_of(before, actor)
    if member.host == host:
        return
    if host:
        roster, code = promoted(before, device, own), "host_given"
    else:
        roster = before.with_member(device, host=False) if device == own else _demoted(before, actor, device)
        code = "host_taken" if _host_count(before) - _host_count(roster) == 1 else "hosts_taken"
    if not _host_count(roster):
        raise Refusal("last_host")
    table.change(roster, actor, note(code, who=member.seat) if member.seat else None, loud=True)


def set_seat_host(table: Table, actor: Actor, seat: SeatId, host: bool) -> None:
    set_host(table, actor, table.roster.holder(seat), host)


def drop_host_screens(table: Table, actor: Actor) -> None:
    """Every other one that has no seat, since such a screen has no name to pick it by."""
    actor.require_host()
    roster = table.roster
    for device in other_host_screens(roster, actor):
        roster = _demoted(roster, actor, device)
    if not _host_count(roster):
        raise Refusal("last_host")
    if roster is not table.roster:
        table.change(roster, actor, note("other_screens_dropped"), loud=True)


def unseated(roster: Roster, actor: Actor, seat: SeatId) -> Roster:
    """The seat's phone is left watching. It stays a host only if it gave the seat up itself."""
    if (holder := roster.holder(seat)) is None:
        return roster
    if roster.member(holder).host and actor.seat != seat:
        roster = _demoted(roster, actor, holder)
    return roster.with_member(holder, seat=None)


def replaced(roster: Roster, actor: Actor, old: Device | None, new: Device) -> Roster:
    """The new phone has the old one's rights, and answers for the hosts that it made."""
    if old is None:
        return roster
    was, own = roster.member(old), device_of(roster, actor)
    if was.host and not roster.member(new).host:
        roster = promoted(roster, new, own, old).with_member(new, came_by=was.came_by)
    for device, member in roster.members.items():
        if old in member.sponsors:
            sponsors = dict.fromkeys(new if each == old else each for each in member.sponsors)
            roster = roster.with_member(device, sponsors=tuple(each for each in sponsors if each != device))
    return roster.without_member(old)
