"""Cuts a sentence into words, and gives each its part in the grammar."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from companion import seeding
from companion.lookup.game_entries import lexicon_of
from companion.lookup.lexicon import NAMES, TermKind, Units, is_han, split, stem
from companion.lookup.spelling import pinyin
from rules.intel.box import Box

LONGEST_WORD = 12  # in units
LONGEST_NAME = 3  # of someone who is known only from the sentence
SPACED_WORD = 3  # the mean length of words that are typed with spaces between them, at most
_PIECE = re.compile(r"[A-Za-z]+|\d+|[^\s'’]")
_PAUSE = re.compile(r"(?<=[一-鿿])\s+(?=[A-Za-z]*[一-鿿])|(?<=[一-鿿])([A-Za-z]+)\s+(?=[一-鿿])")
_ACCENT = re.compile(r"(?<=[zcs])h|(?<=[iea]n)g")


class Part(StrEnum):
    """Each is one character, so that the grammar can be written as patterns over a sentence's parts."""

    PERSON = "P"
    CHARACTER = "X"  # that nobody is known to be
    CARD = "V"  # or a skill that is played like one
    SKILL = "k"  # any other
    ME, HIM, SELF, YOU, SENDER, NOBODY = "1", "3", "4", "2", "5", "N"
    SEND, SEND_TO, METHOD, INTEL, AT = "s", "S", "M", "i", "@"
    ACCEPT, RECEIVED, TURNED_OVER, DECLINE, ALL_DECLINE = "a", "r", "f", "d", "D"
    HAS, NUMBER, THIRD, COLOUR, DYING, UNSAVED = "H", "n", "o", "c", "y", "Y"
    PASSIVE, BY, OBJECT, TO, OF, AND, AS, OPTION = "b", "B", "h", ">", "'", "&", "A", "O"
    NOT, IDLE, UNDONE, SAME, TURN = "!", "_", "U", "E", "t"
    TOGETHER, SETTLED, EARLIER, AFTER, BEFORE = "=", "z", "<", "F", "G"
    IN_TURN, HELPS, WAITING, FATE = "T", "w", "W", "L"
    REGRET, HOLDER, NAMES, IDENTITY = "R", "J", "Z", "I"
    CONTEST, UNSENT = "C", "K"
    USES, MODAL, ASKS, STOP, FILLER = "u", "m", "Q", ",", " "
    AGAIN, WORKS, UNSETTLED, ORDINAL = "+", "e", "j", "l"
    VAGUE = "v"  # tells that something was done, and leaves a card to say what
    OFF_TOPIC = "g"  # a word of the game that the grammar has no use for
    UNKNOWN = "x"


class Meaning(NamedTuple):
    part: Part
    value: str = ""
    is_printed: bool = False  # as against slang


@dataclass
class Word:
    part: Part
    value: str
    text: str  # as it was written
    at: int  # in units
    is_asked: bool = False  # in a clause that asks, or after one
    mood: str = ""  # after 能 a wish, after 是不是 a fact, after 不能 a denial, and after 说能 a claim
    is_used: bool = False  # after 出 or 打
    is_again: bool = False  # after 再 or 又

    @property
    def is_modal(self) -> bool:
        return bool(self.mood)


Vocabulary = dict[Units, Meaning]
PEOPLE = (Part.PERSON, Part.ME, Part.HIM, Part.SELF, Part.YOU, Part.SENDER)
NAMED = (Part.PERSON, Part.CHARACTER, Part.CARD, Part.SKILL)
VERBS = (Part.CARD, Part.ACCEPT, Part.DECLINE, Part.SEND, Part.SEND_TO)


def parts_of(words: list[Word]) -> str:
    """As the grammar's patterns see them, with P for any person."""
    return "".join(Part.PERSON if word.part in PEOPLE else word.part for word in words)


@functools.cache
def _listed() -> dict[str, Any]:
    return seeding.read(seeding.SEEDS / "intel" / "sentences.toml")


@functools.lru_cache(maxsize=4096)
def _key(form: str) -> Units:
    return tuple(map(stem, split(form.replace("著", "着"))))


@functools.cache
def _small_words(game: str) -> Vocabulary:
    lexicon, found = lexicon_of(game).words, Vocabulary()
    lines: dict[str, list[Units]] = {}
    for units, term in lexicon.items():
        lines.setdefault(term.key, []).append(units)
        if term.kind is TermKind.FILLER:
            found[units] = Meaning(Part.FILLER)
        elif (term.kind is TermKind.GAME or term.kind in NAMES) and units[-1] not in "给到":
            found[units] = Meaning(Part.OFF_TOPIC)
    forms = [
        (Part[part.upper()], *form.partition("=")[::2])
        for part, line in _listed()["parts"].items()
        for form in line.split()
    ]
    for part, form, value in sorted(forms, key=lambda each: not each[1].startswith("*")):
        keys = lines.get(form[1:], []) if form.startswith("*") else [_key(form.replace("_", " "))]
        found.update(dict.fromkeys(keys, Meaning(part, value)))
    return found


@functools.cache
def _slang(game: str) -> dict[str, list[Units]]:
    """By the name that it stands for."""
    found: dict[str, list[Units]] = {}
    for units, term in lexicon_of(game).words.items():
        found.setdefault(term.key, []).append(units)
    return found


def _box_words(game: str, box: Box) -> Vocabulary:
    """Slang gives way to the grammar's own words, and a printed name never does."""
    small, slang, found = _small_words(game), _slang(game), Vocabulary()
    things = [(Meaning(Part.CHARACTER, each.id), (*each.name, *each.aliases)) for each in box.characters]
    things += [
        (Meaning(Part.CARD if skill.kind == "declared" else Part.SKILL, f"skill:{skill.id}"), (*skill.name,))
        for each in box.characters
        for skill in each.skills
    ]
    cards = {"lock": ("锁定",)} | {card: (*name,) for card, name in box.card_names.items()}  # or a lock mark
    things += [(Meaning(Part.CARD, card), names) for card, names in cards.items()]
    for meaning, names in things:
        free = (
            key for key in slang.get(names[0], ()) if key not in small or small[key].part is Part.OFF_TOPIC
        )
        found.update((key, meaning) for key in free if key[-1] not in "给到")  # which lead to its target
    for meaning, names in things:
        more = _listed()["cards"].get(meaning.value, "").split() if meaning.part is Part.CARD else ()
        found.update((_key(form.replace("_", " ")), meaning) for form in more)
        found.update((_key(name), meaning._replace(is_printed=True)) for name in names)
    return found


@functools.lru_cache(maxsize=8192)
def _sound(unit: str) -> str:
    return re.sub("^n", "l", _ACCENT.sub("", pinyin((unit,))[0])) if is_han(unit) else unit


def _sounds(names: Vocabulary) -> Vocabulary:
    """People come last, and so win where a name sounds like a card."""
    return {
        tuple(map(_sound, key)): meaning for key, meaning in names.items() if len(key) > 1 and is_han(key[-1])
    }


@functools.cache
def _small_sounds(game: str) -> Vocabulary:
    keys = map(_key, _listed()["misheard"].split())
    return _sounds({key: _small_words(game)[key] for key in keys})


def _cut(stems: Units, small: Vocabulary, names: Vocabulary, sounds: Vocabulary) -> list[tuple[int, Meaning]]:
    """Where each word starts, in the cut that favours long words, and names most."""
    heard = tuple(map(_sound, stems)) if sounds else ()
    best = [(0.0, len(stems), Meaning(Part.UNKNOWN))] * (len(stems) + 1)
    for start in reversed(range(len(stems))):
        alone = Meaning(Part.UNKNOWN if stems[start].isalnum() else Part.FILLER)
        best[start] = (best[start + 1][0], start + 1, alone)
        for end in range(start + 1, min(len(stems), start + LONGEST_WORD) + 1):
            if meaning := names.get(stems[start:end]):
                weight = (
                    3
                    if meaning.part is Part.PERSON
                    else 2.2
                    if meaning.is_printed
                    else 1.6
                    if end - start > 1
                    else 1
                )
            elif meaning := small.get(stems[start:end]):
                weight = 0.9 if meaning.part in (Part.FILLER, Part.OFF_TOPIC) else 1
            elif (meaning := sounds.get(heard[start:end])) and _may_be_misheard(
                stems[start:end], small, names
            ):
                weight = 0.85
            else:
                continue
            if (worth := weight * (end - start) ** 2 + best[end][0]) > best[start][0]:
                best[start] = (worth, end, meaning)
    found, start = [], 0
    while start < len(stems):
        found.append((start, best[start][2]))
        start = best[start][1]
    return found


def _may_be_misheard(stems: Units, small: Vocabulary, names: Vocabulary) -> bool:
    return any((unit,) not in small and (unit,) not in names for unit in stems)


def _is_listed(game: str, word: str) -> bool:
    """As it is spelt: Ann only shares a stem with "an"."""
    return split(word) in lexicon_of(game).spellings or word in _listed()["parts"]["filler"].split()


def looks_like_name(text: str) -> bool:
    if not is_han(text):
        return text[:1].isupper() and text.isalpha()
    plain = "".join(split(text))
    is_marked = plain[0] in _listed()["surnames"] or plain[-1] in _listed()["name_endings"]
    return plain in "甲乙丙丁戊" if len(plain) == 1 else is_marked or plain[0] == plain[1]


def is_grave(text: str) -> bool:
    """Whether words that aren't known may undo or deny a play."""
    return any(each in "".join(split(text)) for each in _listed()["grave"].split())


def _with_pauses(text: str) -> str:
    """In Chinese a space is a comma, unless there is one after nearly every word."""
    chunks = text.split()
    return _PAUSE.sub(r"\1,", text) if sum(map(len, chunks)) > SPACED_WORD * len(chunks) else text


class Sentence:
    def __init__(self, text: str, game: str, box: Box) -> None:
        pieces = _PIECE.findall(_with_pauses(unicodedata.normalize("NFKC", text)))
        self.pieces = [piece for piece in pieces for _ in split(piece)]
        self.stems = tuple(unit for piece in pieces for unit in _key(piece))
        self._game = game
        self._small, self._things = _small_words(game), _box_words(game, box)

    def _written(self, start: int, end: int) -> str:
        return (" " if self.pieces[start].isascii() else "").join(self.pieces[start:end])

    def _meant(self, meaning: Meaning, start: int, end: int) -> Meaning:
        """At a table with Ann or Will, "an" and "will" are still words."""
        is_word = self.pieces[start].islower() and "".join(self.pieces[end : end + 1]).encode().isalpha()
        return (
            self._small.get(self.stems[start:end], meaning)
            if is_word and meaning.part is Part.PERSON
            else meaning
        )

    def _words(self, names: Vocabulary, sounds: Vocabulary) -> list[Word]:
        cut = _cut(self.stems, self._small, names, sounds)
        ends = [*(start for start, _ in cut[1:]), len(self.stems)]
        return [
            Word(*self._meant(meaning, start, end)[:2], self._written(start, end), start)
            for (start, meaning), end in zip(cut, ends, strict=False)
        ]

    def words(self, people: Mapping[str, str]) -> list[Word]:
        """`people` gives the seat for each name. Homophones are tried only where something is left unread."""
        names = dict(self._things)
        for name, seat in people.items():
            for form in ("".join(filter(lambda each: each.isalnum() or each == " ", name)), name):
                names[_key(form)] = Meaning(Part.PERSON, seat)
        words = self._words(names, {})
        if any(word.part is Part.UNKNOWN and is_han(word.text) for word in words):
            printed = {
                key: each
                for key, each in names.items()
                if each.part in (Part.PERSON, Part.CARD) or (each.part is Part.CHARACTER and each.is_printed)
            }
            words = self._words(names, _small_sounds(self._game) | _sounds(printed))
        return words

    def strangers(self) -> list[str]:
        """With no table: whatever stands where a person would, if some of it looks like a name."""
        if not any(self._candidates(self._words(self._things, {}))):
            return []  # before any homophone is tried, which is slow the first time
        words = self.words({})
        is_of_people = any(map(looks_like_name, self._candidates(words)))
        found = list(dict.fromkeys(self._candidates(words, is_of_people=is_of_people)))
        found = [name for name in found if not (is_han(name) and len(name) > 2 and name[:2] in found)]
        return found if len(found) > 1 or any(map(looks_like_name, found)) else []

    def _candidates(self, words: list[Word], *, is_of_people: bool = False) -> Iterator[str]:
        is_lettered = {"A", "B"} <= set(self.pieces)
        end = 0
        for place, word in enumerate(words):
            is_letter = is_lettered and len(word.text) == 1 and word.text.isupper() and word.text != "I"
            is_surname = len(word.text) == 1 and looks_like_name(word.text * 2) and self._is_surname(word)
            if place < end or not (
                word.part is Part.UNKNOWN or is_letter or is_surname or self._is_english_name(words, place)
            ):
                continue
            name, end = word.text, place + 1
            while is_han(name) and end < len(words) and self._goes_on(name, words[end]):
                name, end = name + words[end].text, end + 1
            before, after = parts_of(words[:place]), parts_of(words[end:])
            is_subject = (
                is_of_people and re.match("[ u+m]*[VadE]", after) and not re.search("x[ +]*$", before)
            )
            acts = len(name) > 1 and (re.match("[+]?V", after) or is_subject)
            if looks_like_name(name) or (acts and word.part is Part.UNKNOWN):
                yield name

    def _is_english_name(self, words: list[Word], place: int) -> bool:
        """Nick and Will are words too."""
        word, verb = words[place], words[min(place + 1, len(words) - 1)]
        acts = verb.part in (Part.CARD, Part.ACCEPT) and (is_han(verb.text) or verb.text.endswith("s"))
        may_be_name = word.part in (Part.CARD, Part.MODAL) or is_han(verb.text)
        if word.part is Part.FILLER:
            may_be_name = not _is_listed(self._game, word.text.casefold())
        return acts and may_be_name and word.text.istitle() and word is not verb

    @staticmethod
    def _is_surname(word: Word) -> bool:
        return word.part is not Part.CARD and "".join(split(word.text)) in _listed()["surnames"]

    @staticmethod
    def _goes_on(name: str, word: Word) -> bool:
        if len(name + word.text) > LONGEST_NAME or not is_han(word.text) or name in "甲乙丙戊":
            return False
        if len(name) > 1:
            return word.part is Part.UNKNOWN and word.text not in "老小阿" and name[0] != name[1]
        is_free = word.part in (Part.UNKNOWN, Part.NUMBER) or (
            name in "老小阿" and word.part is not Part.CARD
        )
        return len(word.text) == 1 and is_free
