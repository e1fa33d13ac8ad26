"""Replacing all of a table's house rules, in a way that can be undone."""

from companion.access.table_access import TableAccess
from companion.house.model import House


def replace(access: TableAccess, house: House) -> None:
    access.hall.set_house(access.table, access.actor, house, whole=True)


def replaced(access: TableAccess) -> House | None:
    """The rules that an undo would bring back."""
    earlier = access.hall.store.replaced_house(access.table.roster.club)
    return None if earlier == access.table.house else earlier
