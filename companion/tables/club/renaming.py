"""When a numbered player gets a name, or a typo is mended, tonight's games at that table follow."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.storage import notebooks
from companion.storage.records import PastGame
from companion.tables.club.evenings import latest_evening
from companion.tables.club.names import is_numbered, name_key
from companion.tables.table import Table
from rules.core.model import Refusal, SeatId


def _played_tonight(table: Table, seat: SeatId) -> list[tuple[PastGame, SeatId]]:
    """Each game with the seat that this player had in it. A name goes with them, and a number stays put."""
    clubs, roster, name = table.store.clubs, table.roster, table.roster.seat(seat).name
    with suppress(Refusal):  # a damaged past mustn't stop a rename
        evening = latest_evening(clubs.endings(roster.club, roster.code))
        ids = [] if evening.is_over else clubs.ended_since(roster.club, evening.began, roster.code)
        return [
            (game, sat_in)
            for game in clubs.games_among(roster.club, ids)
            for sat_in, called in game.names.items()
            if name_key(called) == name_key(name) and (sat_in == seat or not is_numbered(name))
        ]
    return []


def has_played_tonight(table: Table, seat: SeatId) -> bool:
    return bool(_played_tonight(table, seat))


@contextmanager
def games_follow(table: Table, seat: SeatId, name: str) -> Iterator[None]:
    """Round the change to the roster, so that both are saved or neither is.

    A game in which someone else had the new name stays as it is, since they are two people.
    """
    store, old = table.store, table.roster.seat(seat).name
    with store.saving():
        if table.history and table.in_play:
            notebooks.rename_writer(store.db, table.history.id, old, name)
            names = table.roster.names | {seat: name}
            store.clubs.put_names(table.history.id, {each: names[each] for each in table.history.players})
        for game, sat_in in _played_tonight(table, seat):
            if all(name_key(other) != name_key(name) for each, other in game.names.items() if each != sat_in):
                store.clubs.put_names(game.id, game.names | {sat_in: name})
                notebooks.rename_writer(store.db, game.id, old, name)
        yield
