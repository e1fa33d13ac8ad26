"""Entries that look like one just made. Each may be a real second card, so it waits until someone says.

They are kept among the table's drafts, and so outlast a sleep, a reload and a restart.
"""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import field_serializer, field_validator
from pydantic_core import to_jsonable_python

from companion.access import drafts
from companion.tables.recent_commands import AlreadyEntered
from companion.tables.table import Table
from rules.core.game import Command
from rules.core.model import Actor, Frozen, Note, Refusal

AUTHORS_SECONDS = 30  # after this the hosts are asked too, since its author's phone may be in a pocket
KEEPER = "table"  # in place of a browser, as the owner of these drafts


def _kinds(base: type[Command]) -> Iterator[type[Command]]:
    for kind in base.__subclasses__():
        yield from (kind, *_kinds(kind))


def _name(kind: type[Command]) -> str:
    return f"{kind.__module__}.{kind.__name__}"


def _plain(value: object) -> object:
    """A command names its kind, and so does any that is inside it."""
    if isinstance(value, Command):
        return {"command": _name(type(value)), **dict(value)}
    return to_jsonable_python(value)


def _command(fields: dict[str, Any]) -> object:
    kind = {_name(each): each for each in _kinds(Command)}.get(str(fields.get("command")))
    return kind(**{name: value for name, value in fields.items() if name != "command"}) if kind else fields


class Repeat(Frozen):
    key: str  # its author's further entries of the same thing join it
    author: str
    at: float
    what: Note | None
    reasons: tuple[Note, ...]
    commands: tuple[Command, ...]

    @field_serializer("commands")
    def _stored(self, commands: tuple[Command, ...]) -> str:
        return json.dumps(commands, default=_plain)

    @field_validator("commands", mode="before")
    @classmethod
    def _read(cls, stored: object) -> object:
        return json.loads(stored, object_hook=_command) if isinstance(stored, str) else stored


_known: WeakKeyDictionary[Table, tuple[int | None, dict[str, Repeat]]] = WeakKeyDictionary()


def _waiting(table: Table) -> dict[str, Repeat]:
    """Read once a game, since every frame asks."""
    if table not in _known or _known[table][0] != table.roster.round:
        _known[table] = table.roster.round, {}
        for key, kept in drafts.drafts_of(table, KEEPER).items():
            with suppress(ValueError):
                _known[table][1][key] = Repeat.model_validate(kept.data)
    return _known[table][1]


def _keep(table: Table, key: str, repeat: Repeat | None) -> None:
    waiting, kept = _waiting(table), None
    if repeat:
        waiting[key] = repeat
        kept = drafts.Kept(kind="repeat", data=repeat.model_dump(mode="json"), round=table.roster.round)
    else:
        del waiting[key]
    drafts.keep(table, KEEPER, key, kept)
    table.notify()


def _is_for(actor: Actor, repeat: Repeat) -> bool:
    return repeat.author == actor.person or (actor.host and time.time() - repeat.at >= AUTHORS_SECONDS)


def first_for(table: Table, actor: Actor) -> Repeat | None:
    return next((each for each in _waiting(table).values() if _is_for(actor, each) and table.in_play), None)


def ask(table: Table, actor: Actor, entered: AlreadyEntered) -> None:
    key = f"{actor.person} {entered.key}"
    earlier = _waiting(table).get(key)
    repeat = Repeat(
        key=key,
        author=actor.person,
        at=time.time(),
        what=entered.what,
        reasons=(entered.note, entered.theirs) if entered.theirs else (entered.note,),
        commands=(*(earlier.commands if earlier else ()), entered.command),
    )
    _keep(table, key, repeat)
    asyncio.get_running_loop().call_later(AUTHORS_SECONDS + 1, table.notify)


def settle(table: Table, actor: Actor, repeat: Repeat, is_another: bool) -> None:
    """What the rules refuse goes on waiting."""
    if _waiting(table).get(repeat.key) != repeat or not _is_for(actor, repeat):
        raise Refusal("moved_on")
    while is_another and repeat.commands:
        table.play(actor, repeat.commands[0], insist=True)
        if (repeat := repeat.but(commands=repeat.commands[1:])).commands:
            _keep(table, repeat.key, repeat)
    _keep(table, repeat.key, None)
