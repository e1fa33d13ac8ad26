"""Each browser's unfinished work at a table, as plain data. It is no part of the game, and wakes nobody."""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakSet

from pydantic import JsonValue, TypeAdapter, ValidationError

from companion.storage.roster import Device
from companion.tables.table import Table
from rules.core.model import Frozen, Refusal

MAX_DRAFTS = 10  # for one browser
MAX_BYTES = 100_000  # for all of them, on disk
TYPING_SECONDS = 1.0  # typed text goes to the disk at most this often


class Kept(Frozen):
    kind: str
    data: JsonValue
    round: int | None = None  # the game that it is about, and ends with
    is_open: bool = True


Drafts = dict[str, Kept]  # by what each is a draft of, oldest first
DRAFTS = TypeAdapter(Drafts)
_unsaved: WeakKeyDictionary[Table, dict[Device, Drafts]] = WeakKeyDictionary()
_due: WeakSet[Table] = WeakSet()


def drafts_of(table: Table, device: Device) -> Drafts:
    drafts = _unsaved.get(table, {}).get(device)
    if drafts is None:
        try:
            drafts = DRAFTS.validate_json(table.store.draft(table.roster.code, device) or "{}")
        except ValidationError:
            drafts = {}
    return {key: kept for key, kept in drafts.items() if kept.round in (None, table.roster.round)}


def keep(table: Table, device: Device, key: str, kept: Kept | None, *, typing: bool = False) -> None:
    """None throws the draft away."""
    drafts = [(other, each) for other, each in drafts_of(table, device).items() if other != key]
    drafts += [(key, kept)] if kept else []
    _unsaved.setdefault(table, {})[device] = dict(drafts[-MAX_DRAFTS:])
    if not typing:
        save(table)
    elif table not in _due:
        _due.add(table)
        asyncio.get_running_loop().call_later(TYPING_SECONDS, _time_to_save, table)


def _time_to_save(table: Table) -> None:
    _due.remove(table)
    save(table)


def save(table: Table) -> None:
    """If the disk refuses them they stay in memory, and so still outlast a sleep."""
    if table.closed or table not in _unsaved:
        return
    with suppress(Refusal):
        with table.store.saving():
            table.store.require_space(table.roster)
            for device, drafts in _unsaved[table].items():
                table.store.put_draft(table.roster.code, device, _stored(drafts))
        del _unsaved[table]


def _stored(drafts: Drafts) -> str | None:
    """The newest that fit."""
    fitting: Drafts = {}
    for key, kept in reversed(drafts.items()):
        if len(DRAFTS.dump_json(more := {key: kept, **fitting})) <= MAX_BYTES:
            fitting = more
    return DRAFTS.dump_json(fitting).decode() if fitting else None
