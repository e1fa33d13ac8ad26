"""Cuts a sentence into words, and gives each its part in the grammar."""

import functools
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from companion import seeding
from companion.lookup.game_entries import lexicon_of
from companion.lookup.lexicon import NAMES, TermKind, Units, is_han, split, stem
from companion.lookup.spelling import pinyin
from rules.core.model import Words
from rules.intel.box import Box, Character, MissionCard

LONGEST_WORD = 20  # in units, which a house card's name may have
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
    CORRECTS, IMAGINES, FROM, OFF_TURN = "~", "?", "^", "-"
    TWICE, UNRETURNED, SPENT, FACE_DOWN = "%", "q", "p", "0"
    MATE, DEALT = "$", "*"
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
    is_early: bool = False  # after 先 or 已经
    is_done: bool = False  # of a sending or a receipt, as against one that is announced
    whose: "Word | None" = None  # 我 in 我下家
    is_hedged: bool = False  # after 手里, or a word that isn't known

    @property
    def is_modal(self) -> bool:
        return bool(self.mood)


Cards = tuple[tuple[str, Words], ...]
Vocabulary = dict[Units, Meaning]
PEOPLE = (Part.PERSON, Part.ME, Part.HIM, Part.SELF, Part.YOU, Part.SENDER)
NAMED = (Part.PERSON, Part.CHARACTER, Part.CARD, Part.SKILL)
VERBS = (Part.CARD, Part.ACCEPT, Part.DECLINE, Part.SEND, Part.SEND_TO)


def parts_of(words: list[Word]) -> str:
    """As the grammar's patterns see them, with P for any person."""
    return "".join(Part.PERSON if word.part in PEOPLE else word.part for word in words)


def spoken(words: list[Word]) -> list[Word]:
    return [word for word in words if word.part is not Part.FILLER]


def asks_leave(words: list[Word]) -> bool:
    """Whether something is allowed, as against how it ends."""
    return any(
        word.part is Part.MODAL or word.value == "leave" or word.text in ("想", "还想") for word in words
    )


def phrase(words: Sequence[Word]) -> str:
    return "".join(word.text + " " * word.text.isascii() for word in words).strip()


def without(words: list[Word], gone: list[Word], instead: Sequence[Word] = ()) -> list[Word]:
    """Nor any filler between the first and the last of `gone`."""
    if not gone:
        return words
    places = [at for at, word in enumerate(words) if any(word is each for each in gone)]
    return [*words[: places[0]], *instead, *words[places[-1] + 1 :]] if places else words


def clauses_of(words: list[Word]) -> list[list[Word]]:
    """Each with the stop that ends it."""
    return [words[slice(*each.span())] for each in re.finditer("[^,]*,|[^,]+", parts_of(words))]


@functools.cache
def listed() -> dict[str, Any]:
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
        for part, line in listed()["parts"].items()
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


@functools.lru_cache(maxsize=16)
def _box_words(
    game: str,
    characters: tuple[Character, ...],
    missions: tuple[MissionCard, ...],
    cards: Cards,
    sides: Cards,
) -> Vocabulary:
    """Slang gives way to the grammar's own words, and a printed name never does."""
    small, slang, found = _small_words(game), _slang(game), Vocabulary()
    things = [(Meaning(Part.CHARACTER, each.id), (*each.name, *each.aliases)) for each in characters]
    things += [
        (Meaning(Part.CARD if skill.kind == "declared" else Part.SKILL, f"skill:{skill.id}"), (*skill.name,))
        for each in characters
        for skill in each.skills
    ]
    things += [
        (Meaning(Part.IDENTITY, f"drifter:{each.id}"), (*each.name, *each.aliases)) for each in missions
    ]
    things += [(Meaning(Part.IDENTITY, side), (*name,)) for side, name in sides]
    named = {"lock": ("锁定",)} | {card: (*name,) for card, name in cards}  # or a lock mark
    things += [(Meaning(Part.CARD, card), names) for card, names in named.items()]
    for meaning, names in things:
        free = (
            key for key in slang.get(names[0], ()) if key not in small or small[key].part is Part.OFF_TOPIC
        )
        found.update((key, meaning) for key in free if key[-1] not in "给到")  # which lead to its target
    for meaning, names in things:
        more = listed()["cards"].get(meaning.value, "").split() if meaning.part is Part.CARD else ()
        found.update((_key(form.replace("_", " ")), meaning) for form in more)
        found.update((_key(name), meaning._replace(is_printed=True)) for name in names)
    return {key: meaning for key, meaning in found.items() if any(map(str.isalnum, key))}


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
    keys = map(_key, listed()["misheard"].split())
    return _sounds({key: _small_words(game)[key] for key in keys})


def _weight(name: Meaning, length: int) -> float:
    if name.part is Part.PERSON:
        return 3 if length > 1 else 2.5  # so that 我们 is still a word at a table with 我
    return 2.2 if name.is_printed else 1.6 if length > 1 else 1


def _cut(stems: Units, small: Vocabulary, names: Vocabulary, sounds: Vocabulary) -> list[tuple[int, Meaning]]:
    """Where each word starts, in the cut that favours long words, and names most."""
    heard = tuple(map(_sound, stems)) if sounds else ()
    best = [(0.0, len(stems), Meaning(Part.UNKNOWN))] * (len(stems) + 1)
    for start in reversed(range(len(stems))):
        alone = Meaning(Part.UNKNOWN if stems[start].isalnum() else Part.FILLER)
        best[start] = (best[start + 1][0], start + 1, alone)
        for end in range(start + 1, min(len(stems), start + LONGEST_WORD) + 1):
            if meaning := names.get(stems[start:end]):
                weight = _weight(meaning, end - start)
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


def looks_like_name(text: str) -> bool:
    if not is_han(text[-1:]):
        return text.lstrip("阿小老")[:1].isupper() and text.isalpha()
    plain = "".join(split(text))
    is_marked = plain[0] in listed()["surnames"] or plain[-1] in listed()["name_endings"]
    is_given = set(plain) <= set(listed()["given_names"]) or plain in listed()["nicknames"].split()
    return plain in "甲乙丙丁戊" if len(plain) == 1 else is_marked or is_given or plain[0] == plain[1]


def is_grave(text: str) -> bool:
    """Whether words that aren't known may undo or deny a play."""
    return any(each in "".join(split(text)) for each in listed()["grave"].split())


def _with_pauses(text: str) -> str:
    """In Chinese a space is a comma, unless there is one after nearly every word."""
    chunks = text.split()
    return _PAUSE.sub(r"\1,", text) if sum(map(len, chunks)) > SPACED_WORD * len(chunks) else text


def _short_names(people: Mapping[str, str]) -> dict[str, list[str]]:
    """王小明 is also 小明, and Ann Lee is Ann."""
    found: dict[str, list[str]] = {}
    for name, seat in people.items():
        short = name[-2:] if is_han(name[-1:]) else name.partition(" ")[0]
        if short != name and len(short) > 1:
            found.setdefault(short, []).append(seat)
    return found


class Sentence:
    def __init__(self, text: str, game: str, box: Box) -> None:
        pieces = _PIECE.findall(_with_pauses(unicodedata.normalize("NFKC", text)))
        self.pieces = [piece for piece in pieces for _ in split(piece)]
        self.stems = tuple(unit for piece in pieces for unit in _key(piece))
        self._game = game
        self._small = _small_words(game)
        cards, sides = tuple(box.card_names.items()), tuple(box.identities.items())
        self._things = _box_words(game, box.characters, box.missions, cards, sides)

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
        for short, seats in _short_names(people).items():
            if len(seats) == 1 and _key(short) not in names and _key(short) not in self._small:
                names[_key(short)] = Meaning(Part.PERSON, seats[0])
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

    def as_spelt(self) -> list[Word]:
        return self._words(self._things, {})

    def is_spelt_as_a_word(self, word: str) -> bool:
        """Ann only shares a stem with "an"."""
        return split(word) in lexicon_of(self._game).spellings or word in listed()["parts"]["filler"].split()
