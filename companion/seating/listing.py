"""Seating several players who have no phone in one go, from a typed list or from their number."""

import itertools
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from difflib import SequenceMatcher

from companion.packs.pack import PACKS
from companion.seating.chairs import MAX_SEATS, require_lobby, with_newcomer
from companion.seating.names import checked_name, is_wide, looks_alike
from companion.seating.sign_up import read_sign_up
from companion.storage.roster import Roster
from companion.tables.club.names import is_numbered, name_key
from companion.tables.club.renaming import games_follow, has_played_tonight
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, SeatId, note

MAX_TYPED = 1000
SEPARATORS = re.compile(r"[,，、;；/／。\t\r\n]|(?<!\S)@")


def split_names(typed: str, known: Collection[str] = ()) -> list[str]:
    """A `known` name stays whole where a comma follows it, even with a space or a comma of its own."""
    if len(typed) > MAX_TYPED:
        raise Refusal("list_too_long", limit=MAX_TYPED)
    if sign_up := read_sign_up(typed, known):
        return sign_up.names
    awkward = sorted((name for name in known if _split(f"{name},") != [name]), key=len, reverse=True)
    if not awkward:
        return _split(typed)
    parts = re.split(rf"(?<![^\s,，、])({'|'.join(map(re.escape, awkward))})(?=[,，、])", typed)
    return [name for place, part in enumerate(parts) for name in ([part] if place % 2 else _split(part))]


def _split(typed: str) -> list[str]:
    """Spaces part names too, except between Latin words in a list that has commas or lines."""
    pieces = SEPARATORS.split(typed.strip())
    names: list[str] = []
    for words in map(str.split, pieces):
        for before, word in zip(["", *words], words, strict=False):
            if before and len(pieces) > 1 and not (is_wide(before[-1]) or is_wide(word[0])):
                names[-1] += f" {word}"
            else:
                names.append(word)
    return names


def joined_names(names: list[str]) -> str:
    """As `split_names` reads them back, and ready for one more."""
    return "".join(f"{name}、" if is_wide(name[-1]) else f"{name}, " for name in names)


def checked_names(typed: str, known: Collection[str]) -> list[str]:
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


def add_names(table: Table, actor: Actor, typed: str, known: Collection[str] = ()) -> None:
    """All of them, or none."""
    actor.require_host()
    roster, names = table.roster, checked_names(typed, known)
    for name in names:
        roster, _, said = with_newcomer(table, roster, name)
    table.change(roster, actor, said if len(names) == 1 else note("players_added", count=len(names)))


def replacements(before: Mapping[SeatId, str], names: list[str]) -> dict[SeatId, str]:
    """The new names that stand, one for one, where the names of seats stood."""
    seats, old, new = list(before), list(map(name_key, before.values())), list(map(name_key, names))
    return {
        seats[was]: names[now]
        for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if change == "replace" and end - start == new_end - new_start
        for was, now in zip(range(start, end), range(new_start, new_end), strict=True)
        if old[was] not in new and new[now] not in old
    }


def set_names(
    table: Table, actor: Actor, typed: str, known: Collection[str] = (), renamed: Mapping[SeatId, str] = {}
) -> None:
    """These play, in this order. Someone already here keeps their seat, with its PIN and its score.

    So does someone who is `renamed`. Whoever is left off sits out if they have played tonight.
    """
    actor.require_host()
    require_lobby(table)
    before, names = table.roster, checked_names(typed, known)
    seats = {name_key(name): before.seat(seat) for seat, name in renamed.items()}
    seats |= {name_key(seat.name): seat for seat in before.seats}
    roster = before.but(seats=tuple(seat for seat in before.seats if before.holder(seat.id)))
    for name in names:
        made = roster.seats_made
        roster, seat, _ = with_newcomer(table, roster, name)
        if here := seats.get(name_key(name)):
            seat = here.but(name=name, sitting_out=False, queued=False)
            roster = roster.but(seats=(*roster.seats[:-1], seat), seats_made=made)
    for place, seat in enumerate(before.seats):
        is_left_off = not (
            seat.id in roster.names or is_numbered(seat.name) or len(roster.seats) == MAX_SEATS
        )
        is_distinct = not any(looks_alike(seat.name, name) for name in names)
        if is_left_off and is_distinct and has_played_tonight(table, seat.id):
            resting = seat.but(sitting_out=True, queued=False)
            roster = roster.but(seats=(*roster.seats[:place], resting, *roster.seats[place:]))
    with ExitStack() as stack:
        for seat_id, name in renamed.items():
            stack.enter_context(games_follow(table, seat_id, name))
        _commit(
            table, actor, roster.but(requests=tuple(r for r in roster.requests if r.seat in roster.names))
        )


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
