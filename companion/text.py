"""The catalogues: every sentence the app shows, in Chinese and English, from seeds/*/text.

Traditional Chinese is derived from the Simplified text as it is shown.
"""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from companion import seeding
from rules.core.model import SEAT_ARGUMENTS, Argument, Note, SeatId, Words

Language = Literal["zh", "en", "zh-Hant"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def language_for(locales: str) -> Language:
    """For a locale such as zh-TW, or the first of a browser's list."""
    first, *rest = re.split("[-_]", re.split("[,;]", locales)[0].strip().lower())
    if first not in ("zh", "yue", "*", ""):
        return "en"
    is_traditional = first == "yue" or not {"hant", "tw", "hk", "mo"}.isdisjoint(rest)
    return "zh-Hant" if is_traditional and "hans" not in rest else "zh"


def language_name(language: Language) -> str:
    """As its own readers write it."""
    return catalogue()[f"language.{language}"].zh


@functools.cache
def _converter() -> Callable[[str], str]:
    import opencc  # a fifth of a second, which most tables never need

    characters = opencc.OpenCC("s2tw")
    lists = seeding.read(seeding.SEEDS / "common" / "traditional.toml")
    words = lists["corrections"] | lists["vocabulary"]
    any_word = re.compile("|".join(sorted(words, key=len, reverse=True)))
    return lambda text: any_word.sub(lambda found: words[found[0]], characters.convert(text))


@functools.lru_cache(maxsize=8192)
def traditional(simplified: str) -> str:
    return _converter()(simplified)


@functools.cache
def simplifier() -> Callable[[str], str]:
    import opencc  # slow to load in a browser, where many never need it

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


@functools.lru_cache(maxsize=2048)
def in_one_script(text: str) -> str:
    """The same for Simplified words and for their Traditional forms, ours or anybody's. Never shown."""
    return text if text.isascii() else simplifier()(traditional(text))


def reads_as(text: str, words: Words) -> bool:
    """Whether `text` is these words, as any of the three languages shows them."""
    return text in words or in_one_script(text) == in_one_script(words.zh)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Words]]:
    for key, value in table.items():
        if key == "at" and not prefix:  # `[at."one other".fs]` rewords `[fs]` for those games, as `KEY@GAME`
            for games, reworded in value.items():
                for game in games.split():
                    yield from ((f"{each}@{game}", words) for each, words in _flattened(reworded))
        elif isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", Words(*value)


@functools.cache
def catalogue() -> dict[str, Words]:
    merged: dict[str, Words] = {}
    for path in sorted(seeding.SEEDS.glob("*/text/*.toml")):
        for key, words in _flattened(seeding.read(path)):
            if merged.setdefault(key, words) is not words:
                raise ValueError(f"{path}: {key} is defined twice")
    return merged


@dataclass(frozen=True)
class Text:
    """One language. Arguments are inserted as they are and never read as templates."""

    language: Language
    game: str = ""  # whose own wording comes first

    def __call__(self, key: str, /, **args: object) -> str:
        values = {name: self.of(value) if isinstance(value, Words) else value for name, value in args.items()}
        return self.of(catalogue().get(f"{key}@{self.game}") or catalogue()[key]).format(**values)

    def at(self, game: str) -> "Text":
        return self if game == self.game else Text(self.language, game)

    def of(self, words: Words) -> str:
        """Words that are the same in both languages are a user's own, and stay as they were typed."""
        if self.language == "en" or words.zh == words.en:
            return words.en
        return words.zh if self.language == "zh" else traditional(words.zh)

    @property
    def tag(self) -> str:
        """For a page's `lang`, by which a browser picks its glyphs."""
        return "zh-CN" if self.language == "zh" else self.language

    @property
    def other_languages(self) -> dict[Language, str]:
        return {each: language_name(each) for each in LANGUAGES if each != self.language}

    def term(self, term: str) -> str:
        return self(f"term.{term}")

    def listing(self, items: list[str]) -> str:
        return (", " if self.language == "en" else "、").join(items)

    def note(self, note: Note, names: Mapping[SeatId, str]) -> str:
        args = {name: self._argument(name, value, names) for name, value in note.args.items()}
        sentence = self(f"note.{note.code}", **args)
        return self("pending", what=sentence) if note.pending else sentence

    def _argument(self, name: str, value: Argument, names: Mapping[SeatId, str]) -> object:
        if not isinstance(value, str) or name == "text":
            return value
        if name in SEAT_ARGUMENTS:
            return names.get(value) or self("someone")
        return self.term(value)
