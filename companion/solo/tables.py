"""This device's table. It has one, unless a laptop's database has brought more."""

from companion import seating
from companion.access.table_access import TableAccess
from companion.storage.roster import Member, Roster
from companion.tables.hall import Hall
from rules.core.model import Actor, Refusal

DEVICE = "one-device"


def rosters(hall: Hall) -> list[Roster]:
    """The one in use comes first."""
    return [roster for roster, _ in hall.store.rosters()]


def is_playing(hall: Hall) -> bool:
    return any(hall.store.is_unfinished(roster.round) for roster in rosters(hall)[:1])


def is_open_to_us(hall: Hall, code: str) -> bool:
    """Whether it can be entered with nothing to store."""
    return any(roster.code == code for roster in hall.rosters_of(DEVICE))


def access_to(hall: Hall, code: str) -> TableAccess:
    """This device is the only browser at any table, so every seat is without a phone."""
    if (table := hall.find(code)) is None:
        raise Refusal("no_such_table")
    roster = table.roster
    members = {DEVICE: Member(host=True, loan=roster.member(DEVICE).loan)}
    if roster.members != members:
        table.change(roster.but(members=members, requests=(), nomination=None), Actor())
    return TableAccess(hall, table, DEVICE)


def current(hall: Hall) -> TableAccess:
    """A new table is in the terminal's club, which is where a laptop's server looks."""
    roster = next(iter(rosters(hall)), None) or hall.open(None).roster
    return access_to(hall, roster.code)


def prepare(access: TableAccess, game: str) -> None:
    """The lobby, with this game picked. One that is in play is abandoned."""
    access.take_back()
    table = access.table
    if table.roster.round:
        table.to_lobby(access.actor, table.roster.round)
    if table.roster.game != game:
        seating.pick_game(table, access.actor, game)
