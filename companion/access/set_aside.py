"""What a host sees of the records that can't be read, and deleting one."""

from contextlib import suppress

from companion.storage.damage import StoredRecord, Unreadable
from companion.tables.hall import Hall
from companion.tables.table import RECENT_LINES, Table
from rules.core.model import Actor, Note, Refusal


def listed(hall: Hall, table: Table) -> dict[StoredRecord, Note]:
    """The club's own, each with its cause. A game that plays on with one bad step isn't among them."""
    playing = {
        StoredRecord("game", code, each.roster.round) for code, each in hall.tables.items() if each.in_play
    }
    found = hall.store.set_aside(table.roster.club)
    return {record: cause for record, cause in found.items() if record not in playing}


def unnoted(hall: Hall, table: Table) -> list[StoredRecord]:
    return [record for record in listed(hall, table) if record not in hall.store.damage.noted]


def take_note(hall: Hall, table: Table, actor: Actor) -> None:
    actor.require_host()
    hall.store.damage.noted.update(listed(hall, table))
    table.notify()


def delete(hall: Hall, table: Table, actor: Actor, record: StoredRecord) -> None:
    actor.require_host()
    if record not in listed(hall, table):
        raise Refusal("moved_on")
    if record.kind == "game":
        with suppress(Unreadable):
            roster = hall.store.roster(record.owner)
            if roster and roster.round == record.round and (played_at := hall.find(roster.code)):
                played_at.to_lobby(actor, played_at.roster.round)
    with hall.store.saving():
        hall.store.delete_unreadable(record)
    if played_at := hall.tables.get(record.owner):
        played_at.recent = hall.store.lines(record.owner, RECENT_LINES)
        played_at.notify()
    table.notify()
