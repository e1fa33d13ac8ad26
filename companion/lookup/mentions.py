"""Entries that a query calls for by their very words, whatever the ranking makes of it."""

import functools
import itertools

from companion.lookup.lexicon import Lexicon, TermKind, Units, is_han, split, stem
from companion.packs.entry import Entry


@functools.lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return _joined(split(text))


@functools.lru_cache(maxsize=64)
def _joined(units: Units) -> str:
    """With a space round each unit, so that `in` finds only whole words."""
    return f" {' '.join(stem(unit) for unit in units if unit.isalnum())} "


def foreign_terms(entry: Entry, units: Units) -> list[str]:
    """The entry's terms of another box that the query has."""
    query = _joined(units) if entry.foreign else ""
    return [term for term in entry.foreign if _spaced(term) in query]


def has_words(units: Units, words: str) -> bool:
    return _spaced(words) in _joined(units)


def without(units: Units, words: str) -> Units:
    return tuple(_joined(units).replace(_spaced(words), " ").split())


def is_part_of_title(entry: Entry, units: Units) -> bool:
    return any(_joined(units) in _spaced(title) for title in entry.title)


def shares_title_word(entry: Entry, units: Units, lexicon: Lexicon) -> bool:
    """The query has a word of the title that is neither filler nor one of the game's names."""
    return not _plain_words(lexicon, units).isdisjoint(_plain_words(lexicon, split(entry.title.zh)))


@functools.lru_cache(maxsize=1024)
def _plain_words(lexicon: Lexicon, units: Units) -> frozenset[str]:
    dull = {
        place
        for term in lexicon.terms(units)
        if term.kind in (TermKind.FILLER, TermKind.GENERAL) or term.key in lexicon.named
        for place in range(term.start, term.end)
    }
    latin = (
        stem(unit) for at, unit in enumerate(units) if at not in dull and unit.isascii() and unit.isalpha()
    )
    chinese = (
        first + second
        for at, (first, second) in enumerate(itertools.pairwise(units))
        if is_han(first) and is_han(second) and not {at, at + 1} <= dull
    )
    return frozenset((*latin, *chinese))
