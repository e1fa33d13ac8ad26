"""Lookup entries for the cards, characters and phases in a box."""

from collections.abc import Iterator

from companion.lookup.entry import Entry
from rules.fengsheng.box import Box


def entries(box: Box) -> Iterator[Entry]:
    for card in box.cards:
        yield Entry(id=card.id, game="fengsheng", title=card.name, text=card.text, source="community")
