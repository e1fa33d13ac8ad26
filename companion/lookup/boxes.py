"""Which box a question is about, where a game has several that share words but not rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.jobs import Job
from companion.lookup import mentions
from companion.lookup.game_entries import GameEntries, lexicon_of
from companion.lookup.lexicon import (
    NAMES,
    UNLISTED,
    Lexicon,
    Term,
    TermKind,
    Units,
    forms_in,
    split,
    word_file,
    written,
)
from companion.lookup.spelling import pinyin
from companion.packs.entry import Entry


class Borrowed(NamedTuple):
    """A name in a query that only another box has."""

    word: str
    entry: Entry  # which defines it there
    certain: bool  # it can't have been meant as an everyday word


def named(units: Units, home: str, others: Sequence[str], *, playing: bool) -> list[str]:
    """The other boxes that the query names. None, if a table is comparing one with its own."""
    own = word_file(home)
    if playing and any(mentions.has_words(units, form) for form in forms_in(word_file("common").comparing)):
        return []
    # 再临 is one box's name, and part of another's.
    for form in sorted(forms_in(f"{own.edition} {own.title}"), key=len, reverse=True):
        if not any(
            form in name for game in others for name in forms_in(word_file(game).edition) if name != form
        ):
            units = mentions.without(units, form)
    return [
        game
        for game in others
        if any(mentions.has_words(units, form) for form in forms_in(word_file(game).edition))
    ]


def in_characters(units: Units, others: Iterable[GameEntries]) -> Job[Units]:
    """A query that is the pinyin of another box's name, as that name."""
    letters = "".join(units)
    if letters.isascii() and letters.isalpha():
        for box in others:
            for name in (split(forms[0]) for entry in box.entries for forms in entry.names):
                if "".join(pinyin(name)) == letters:
                    return name
                yield
    return units


def _covers(outer: Term, inner: Term) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _hides(known: Term, name: Term) -> bool:
    overlaps = known.start < name.end and name.start < known.end
    return _covers(known, name) or (known.kind in NAMES and overlaps and not _covers(name, known))


def borrowed(units: Units, known: Iterable[Lexicon], others: Iterable[GameEntries]) -> list[Borrowed]:
    """`known` are the words of the games that would be searched anyway."""
    listed = [term for lexicon in known for term in lexicon.terms(units) if term.kind not in UNLISTED]
    names = [
        (box, term)
        for box in others
        for term in lexicon_of(box.game).terms(units)
        if term.kind in NAMES and not any(_hides(each, term) for each in listed)
    ]
    return [
        Borrowed(written(units[term.start : term.end]), entry, _is_certain(units, term, entry))
        for box, term in names
        if not any(_covers(other, term) and not _covers(term, other) for _, other in names)
        for entry in [each for each in box.entries if any(term.key == forms[0] for forms in each.names)][:1]
    ]


def _is_certain(units: Units, name: Term, entry: Entry) -> bool:
    """Many skills are common phrases, such as 借刀杀人, so one counts only when it is the whole query."""
    if name.kind is TermKind.NAME and name.key == entry.names[0][0]:
        return True
    terms = lexicon_of(entry.game).terms(units)
    return all(term == name or term.kind is TermKind.FILLER for term in terms)
