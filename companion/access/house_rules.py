"""Changing a table's house rules. Every change passes here, so that none gives away a host's character.

An `author` is whoever is editing: they alone see the card edits that are held for them until the game ends.
"""

from collections.abc import Callable

from companion.access.table_access import TableAccess
from companion.house.held import HeldEdits, applied
from companion.house.model import House
from companion.tables.table import Table
from rules.core.model import Refusal

MAX_AUTHORS = 30  # in one game


def own(access: TableAccess, author: str) -> House:
    table = access.table
    return applied(table.house, (each for each in table.roster.held_edits if each.author == author))


def _must_wait(table: Table, house: House) -> bool:
    """Edits that the game in play still takes up are public, as any card in it is."""
    game, history = table.roster.game, table.history
    if history is None or history.finished or house.cards.get(game) == table.house.cards.get(game):
        return False
    return history.reboxed(house).state is history.state


def change(access: TableAccess, author: str, edit: Callable[[House], House], *, whole: bool = False) -> None:
    """From the rules as they are now, so that another host's edit since the last frame is kept."""
    table, actor = access.table, access.actor
    actor.require_host()
    game, public, house = table.roster.game, table.house, edit(own(access, author))
    held = tuple(each for each in table.roster.held_edits if each.author != author)
    if _must_wait(table, house):
        if len(held) >= MAX_AUTHORS:
            raise Refusal("house.too_many", what="house.held", limit=MAX_AUTHORS)
        before, after = public.cards.get(game, {}), house.cards.get(game, {})
        held += (HeldEdits(author=author, game=game, before=before, after=after),)
        house = house.with_edits(game, public.edits(game))
        if whole:  # to be undone, even if nothing else changes
            with table.store.saving():
                table.store.put_replaced_house(table.roster.club, public)
    access.hall.set_house(table, actor, house, whole=whole)
    if held != table.roster.held_edits:
        table.change(table.roster.but(held_edits=held), actor)


def replace(access: TableAccess, author: str, house: House) -> None:
    """All the rules, in a way that can be undone."""
    change(access, author, lambda _: house, whole=True)


def replaced(access: TableAccess, author: str) -> House | None:
    """The rules that an undo would bring back."""
    earlier = access.hall.store.replaced_house(access.table.roster.club)
    return None if earlier == own(access, author) else earlier
