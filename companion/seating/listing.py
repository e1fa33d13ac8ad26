"""Seating several players who have no phone in one go, from a typed list or from their number."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable

from companion.packs.pack import PACKS
from companion.seating.chairs import require_lobby, with_newcomer
from companion.seating.names import checked_name, is_same, looks_alike
from companion.storage.roster import Roster
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, note

MAX_TYPED = 1000
SEPARATORS = re.compile(r"[,，、;；/／。\t\r\n]")
# As in a group chat's sign-up: "1. 小明 2. @小红".
BULLETS = re.compile(r"(?<![^\s,，、;；])(?:\d{1,2}[.．)）](?!\d)|@)|^\d{1,2}、(?!\d)", re.MULTILINE)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def split_names(typed: str, known: Iterable[str] = ()) -> list[str]:
    """A `known` name stays whole where a comma follows it, even with a space or a comma of its own."""
    if len(typed) > MAX_TYPED:
        raise Refusal("list_too_long", limit=MAX_TYPED)
    awkward = sorted((name for name in known if _split(f"{name},") != [name]), key=len, reverse=True)
    if not awkward:
        return _split(typed)
    parts = re.split(rf"(?<![^\s,，、])({'|'.join(map(re.escape, awkward))})(?=[,，、])", typed)
    return [name for place, part in enumerate(parts) for name in ([part] if place % 2 else _split(part))]


def _split(typed: str) -> list[str]:
    """Spaces part names too, except between Latin words in a list that has commas or lines."""
    pieces = SEPARATORS.split(BULLETS.sub(",", typed.strip()))
    names: list[str] = []
    for words in map(str.split, pieces):
        for before, word in zip(["", *words], words, strict=False):
            if before and len(pieces) > 1 and not (_is_wide(before[-1]) or _is_wide(word[0])):
                names[-1] += f" {word}"
            else:
                names.append(word)
    return names


def joined_names(names: list[str]) -> str:
    """As `split_names` reads them back, and ready for one more."""
    return "".join(f"{name}、" if _is_wide(name[-1]) else f"{name}, " for name in names)


def _checked(typed: str, known: Iterable[str]) -> list[str]:
    names: list[str] = []
    for each in split_names(typed, known):
        try:
            names.append(checked_name(each, names))
        except Refusal as refusal:
            if refusal.note.code == "name_too_long":
                raise Refusal("listed_too_long", text=each[:24], limit=refusal.note.args["limit"]) from None
            if refusal.note.code != "name_empty":
                raise
    if not names:
        raise Refusal("name_empty")
    return names


def _commit(table: Table, actor: Actor, roster: Roster) -> None:
    if roster != table.roster:
        roster = roster.but(first=roster.first if roster.first in roster.players else None)
        table.change(roster, actor, note("players_set", count=len(roster.players)))


def add_names(table: Table, actor: Actor, typed: str, known: Iterable[str] = ()) -> None:
    """All of them, or none."""
    actor.require_host()
    roster, names = table.roster, _checked(typed, known)
    for name in names:
        roster, _, said = with_newcomer(table, roster, name)
    table.change(roster, actor, said if len(names) == 1 else note("players_added", count=len(names)))


def set_names(table: Table, actor: Actor, typed: str, known: Iterable[str] = ()) -> None:
    """These play, in this order. Someone already here keeps their seat, with its PIN and its score."""
    actor.require_host()
    require_lobby(table)
    before, names = table.roster, _checked(typed, known)
    roster = before.but(seats=tuple(seat for seat in before.seats if before.holder(seat.id)))
    for name in names:
        here = next((seat for seat in before.seats if is_same(seat.name, name)), None)
        made = roster.seats_made
        roster, seat, _ = with_newcomer(table, roster, name)
        if here:
            seat = here.but(name=name, sitting_out=False, queued=False)
            roster = roster.but(seats=(*roster.seats[:-1], seat), seats_made=made)
    _commit(table, actor, roster.but(requests=tuple(r for r in roster.requests if r.seat in roster.names)))


def set_player_count(table: Table, actor: Actor, count: int, label: Callable[[int], str]) -> None:
    """Phoneless players sit out or come back, and any more are given a numbered `label` for a name."""
    actor.require_host()
    require_lobby(table)
    roster = table.roster
    if count not in PACKS[roster.game].rules.seats:
        raise Refusal("moved_on")
    phoneless = [seat for seat in roster.seats if not roster.holder(seat.id)]
    for seat in reversed(phoneless):
        if len(roster.players) > count:
            roster = roster.with_seat(seat.id, sitting_out=True, queued=False)
    for seat in phoneless:
        if len(roster.players) < count:
            roster = roster.with_seat(seat.id, sitting_out=False, queued=False)
    if len(roster.players) > count:
        raise Refusal("more_phones", count=len(roster.players))
    labels = map(label, itertools.count(1))
    while len(roster.players) < count:
        name = next(labels)
        if not any(looks_alike(name, each) for each in roster.names.values()):
            roster, _, _ = with_newcomer(table, roster, name)
    _commit(table, actor, roster)
