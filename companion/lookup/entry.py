"""One answer in the lookup."""

from rules.core.model import Frozen, Source, Words


class Entry(Frozen):
    id: str
    game: str
    title: Words
    text: Words
    source: Source
    links: tuple[str, ...] = ()
