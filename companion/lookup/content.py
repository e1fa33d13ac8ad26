"""Gathers a game's entries: those written in seeds/<game>/lookup, its box's, and the table's own."""

import functools
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from companion import seeding
from companion.house.model import House
from companion.jobs import Job
from companion.lookup.lexicon import word_file
from companion.packs.entry import Entry
from companion.packs.pack import PACKS
from companion.text import catalogue
from rules.core.model import Frozen, Words

HOUSE_SECTION = "house"


class Supplement(Frozen):
    """What the lookup adds to an entry that comes from the box."""

    note: Words | None = None
    disputed: bool = False
    case: dict[str, Any] | None = None
    story: Words | None = None
    links: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()

    def added_to(self, entry: Entry) -> Entry:
        entry = entry.but(links=(*self.links, *entry.links), asks=(*entry.asks, *self.asks))
        if entry.source == "table":
            return entry  # the note and the case speak of the printed text
        text = Words(*map("\n".join, zip(entry.text, self.note, strict=True))) if self.note else entry.text
        return entry.but(
            text=text, disputed=entry.disputed or self.disputed, case=self.case, story=self.story
        )


class Chapter(Frozen):
    heading: Words
    entries: tuple[Entry, ...] = ()
    supplements: dict[str, Supplement] = {}


@functools.cache
def sections(game: str) -> dict[str, Chapter]:
    """In index order: the table's own, then one for each file named `<digit>-<section>.toml`."""
    found = {HOUSE_SECTION: Chapter(heading=catalogue()["rule.house_section"])}
    return found | {path.stem[2:]: _chapter(game, path) for path in _chapter_files(game)}


@functools.cache
def _chapter_files(game: str) -> list[Path]:
    return sorted((seeding.SEEDS / game / "lookup").glob("[0-9]-*.toml"))


@functools.cache
def _chapter(game: str, path: Path) -> Chapter:
    data = seeding.read(path)
    entries = [entry | {"game": game, "section": path.stem[2:]} for entry in data.get("entries", [])]
    return Chapter.model_validate(data | {"entries": entries})


def loading(game: str) -> Job[None]:
    """Loads a game's files, one to a step."""
    for path in _chapter_files(game):
        _chapter(game, path)
        yield
    for folder in _ask_folders(game):
        asks(folder)
        yield
    if game in PACKS:
        PACKS[game].printed_box()
        yield


def _ask_folders(game: str) -> list[str]:
    """Its own, and the one that it shares with the game's other boxes."""
    return [folder for folder in (game, word_file(game).family) if folder]


@functools.cache
def asks(folder: str) -> dict[str, tuple[str, ...]]:
    """Other ways to ask for each entry, by its id."""
    path = seeding.SEEDS / folder / "lookup" / "asks.toml"
    return (
        {id: tuple(lines.splitlines()) for id, lines in seeding.read(path).items()} if path.exists() else {}
    )


def entries_of(game: str, house: House) -> list[Entry]:
    boxed = _boxed(game, house.box(game))
    kept = {entry.id for entry in boxed}
    left_out = [_left_out(entry) for entry in _boxed(game, PACKS[game].printed_box()) if entry.id not in kept]
    printed = {entry.id for entry in boxed if entry.source != "table"}
    written = (entry for section in sections(game).values() for entry in section.entries)
    standing = [entry for entry in written if _stands(entry, printed)]
    names = [(forms[0], card.id) for card in boxed if card.is_card for forms in card.names]
    return [
        entry.but(
            asks=sum((asks(each).get(entry.id, ()) for each in _ask_folders(game)), entry.asks),
            also=entry.also if entry.subjects or entry.is_card else _named_by(entry, names),
        )
        for entry in (*_house_rulings(game, house), *boxed, *left_out, *standing)
    ]


def _stands(entry: Entry, printed: set[str]) -> bool:
    """A ruling goes when the table has edited or left out all that it is about, or all that that meets."""
    sides = filter(None, (entry.about, entry.also)) if entry.about else ()
    return printed.issuperset(entry.assumes) and not any(map(printed.isdisjoint, sides))


def _named_by(entry: Entry, names: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """An entry that lists no subjects concerns the cards in its title, and those that it assumes."""
    return tuple(dict.fromkeys([*(id for name, id in names if name in entry.title.zh), *entry.assumes]))


def _boxed(game: str, box: Any) -> list[Entry]:
    supplements = {
        id: each for section in sections(game).values() for id, each in section.supplements.items()
    }
    return [
        supplements[entry.id].added_to(entry) if entry.id in supplements else entry
        for entry in PACKS[game].entries(box)
    ]


def _left_out(entry: Entry) -> Entry:
    text = Words(*map("\n".join, zip(catalogue()["rule.left_out"], entry.text, strict=True)))
    return entry.but(text=text, left_out=True)


def _house_rulings(game: str, house: House) -> Iterable[Entry]:
    """An id follows the title and not the position, so it survives the removal of another ruling."""
    for ruling in house.rulings:
        if ruling.game == game:
            yield Entry(
                id=f"house-{hashlib.sha256(ruling.title.encode()).hexdigest()[:12]}",
                game=game,
                title=Words(ruling.title, ruling.title),
                text=Words(ruling.text, ruling.text),
                source="table",
                section=HOUSE_SECTION,
            )
