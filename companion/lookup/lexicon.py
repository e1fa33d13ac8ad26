"""Turns text into terms, so that 調虎, 调走 and "lured" are all the one term 调虎离山."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from companion import seeding
from companion.text import simplifier
from rules.core.model import Frozen

HAN = "\u3400-\u9fff"
_UNIT = re.compile(rf"[{HAN}]|[a-z]+|\d+|[^\s'’]")
_ENDING = re.compile(r"(?<=[a-z]{3})(ing|ed|es|(?<!s)s|e)$")
_Y_ENDING = re.compile(r"(?<=[a-z]{2})ie[sd]$")  # carries, carry
_DOUBLED = re.compile(r"(?<=([bglmnpt]))\1$")  # grabbed, grab

Units = tuple[str, ...]


class TermKind(IntEnum):
    NAME = auto()  # a card, character or term that means nothing outside the game
    EVERYDAY_NAME = auto()  # one that does: 退回, "lock"
    GAME = auto()  # other words of the game
    GENERAL = auto()  # words that shape a question: 同时, "how many"
    FILLER = auto()
    ELSEWHERE = auto()  # another game or subject
    WORD = auto()  # from here on, not in the lexicon: a Latin word,
    PAIR = auto()  # two neighbouring Chinese characters,
    CHARACTER = auto()  # or one


class Term(NamedTuple):
    key: str
    kind: TermKind
    start: int = 0  # in units
    end: int = 0


class WordFile(Frozen):
    """A words.toml. Each string holds forms that are separated by spaces; `_` joins an English phrase."""

    family: str = ""  # the folder of the words that the boxes of one game share
    title: str = ""
    edition: str = ""  # titles that tell this box from the others of its family
    comparing: str = ""  # words of a question that sets another box beside the asker's own
    synonyms: tuple[str, ...] = ()
    everyday: str = ""
    filler: str = ""
    elsewhere: str = ""


def is_han(text: str) -> bool:
    return "\u3400" <= text[:1] <= "\u9fff"


@functools.lru_cache(maxsize=20_000)
def _simplified(character: str) -> str:
    return simplifier()(character)


def written(units: Units) -> str:
    return ("" if any(map(is_han, units)) else " ").join(units)


def split(text: str) -> Units:
    """Chinese characters, Latin words, numbers and marks, in one width, case and script."""
    plain = unicodedata.normalize("NFKC", text).casefold().encode(errors="replace").decode()
    return tuple(unit if unit.isascii() else _simplified(unit) for unit in _UNIT.findall(plain))


@functools.lru_cache(maxsize=20_000)
def stem(unit: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", _Y_ENDING.sub("y", unit)))


@functools.cache
def word_file(folder: str) -> WordFile:
    path = seeding.SEEDS / folder / "lookup" / "words.toml"
    return WordFile.model_validate(seeding.read(path) if path.exists() else {})


def forms_in(line: str) -> list[str]:
    return [form.replace("_", " ") for form in line.split()]


class Lexicon:
    """One game's words, over those that all games share."""

    def __init__(self, game: str, names: Iterable[Sequence[str]]) -> None:
        common, own = word_file("common"), word_file(game)
        self.words: dict[Units, Term] = {}
        self.spellings: dict[Units, Term] = {}  # as written, not stemmed
        self._add(forms_in(common.filler), TermKind.FILLER)
        for form in forms_in(common.elsewhere):
            self._add([form], TermKind.ELSEWHERE)
        shared = word_file(own.family) if own.family else WordFile()
        for file, kind in (common, TermKind.GENERAL), (shared, TermKind.GAME), (own, TermKind.GAME):
            for line in file.synonyms:
                self._add(forms_in(line), kind)
        titles, everyday = forms_in(f"{own.title} {own.edition}"), set(forms_in(own.everyday))
        for forms in [*names, titles]:
            for form in forms:
                ordinary = form in everyday or len(form) < 2 or (form.isascii() and " " not in form)
                self._add([form], TermKind.EVERYDAY_NAME if ordinary else TermKind.NAME, forms[0])
        self.title = titles[0] if titles else game
        self.named = {term.key for term in self.words.values() if term.kind in NAMES} - {self.title}
        # Every start of a word, with what it is worth if it is a whole one.
        self._starts: dict[Units, float] = {word[:end]: 0 for word in self.words for end in range(len(word))}
        self._starts |= {word: len(word) ** 2 * _CLAIM.get(term.kind, 1) for word, term in self.words.items()}

    def _add(self, forms: Sequence[str], kind: TermKind, key: str | None = None) -> None:
        for form in forms:
            units = split(form)
            self.spellings[units] = self.words[tuple(map(stem, units))] = Term(key or forms[0], kind)

    def terms(self, units: Units) -> list[Term]:
        stems = tuple(map(stem, units))
        found: list[Term] = []
        for term in self._segmented(stems):
            if (
                term.kind is TermKind.CHARACTER
                and found
                and found[-1][1::2] == (TermKind.CHARACTER, term.start)
            ):
                found.append(Term(found[-1].key + term.key, TermKind.PAIR, term.start - 1, term.end))
            found.append(term)
        return found

    def _segmented(self, stems: Units) -> Iterator[Term]:
        """The cut that favours long words, and names most: 被试探 is not 被试 and 探."""
        size, starts = len(stems), self._starts
        best, ends = [0.0] * (size + 1), [0] * size
        for start in reversed(range(size)):
            most, end = best[start + 1], start + 1
            while end <= size and (worth := starts.get(stems[start:end])) is not None:
                if worth and worth + best[end] >= most:
                    most, ends[start] = worth + best[end], end
                end += 1
            best[start] = most
        start = 0
        while start < size:
            end = ends[start] or start + 1
            if ends[start]:
                word = self.words[stems[start:end]]
                yield Term(word.key, word.kind, start, end)
            elif stems[start].isalnum():
                yield Term(
                    stems[start], TermKind.CHARACTER if is_han(stems[start]) else TermKind.WORD, start, end
                )
            start = end


NAMES = (TermKind.NAME, TermKind.EVERYDAY_NAME)
UNLISTED = (TermKind.WORD, TermKind.PAIR, TermKind.CHARACTER)
_CLAIM = {TermKind.NAME: 1.5, TermKind.EVERYDAY_NAME: 1.5, TermKind.GAME: 1.1, TermKind.FILLER: 0.9}
