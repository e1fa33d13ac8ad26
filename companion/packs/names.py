"""Matching the names that people type, and repeating them safely."""

import difflib
import functools
from collections.abc import Iterable, Mapping
from typing import TypeVar

from companion.text import Text, catalogue, in_one_script
from rules.core.model import Refusal, Words

T = TypeVar("T")
MAX_QUOTED, MAX_REMEMBERED = 40, 100
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x3000: 0x20, 0xA0: 0x20}


def plain(text: str) -> str:
    """In lower case and half width. NFKC would take quadratic time on a long run of accents."""
    return text.translate(_NARROW).lower()


def folded(name: str) -> str:
    """The same for names that differ only in letter case, width, spaces, `_` or `-`."""
    return (_folded if len(name) > MAX_REMEMBERED else _remembered)(name)


def _folded(name: str) -> str:
    return "".join(plain(name).replace("_", "").replace("-", "").split())


_remembered = functools.lru_cache(4096)(_folded)  # an import compares each new name with every other


def quoted(text: str, limit: int = MAX_QUOTED) -> Words:
    """A user's text as an argument for a note: short, on one line, and harmless in a terminal."""
    shown = "".join(each if each.isprintable() else " " if each.isspace() else "?" for each in text[:limit])
    shown += "…" if len(text) > limit else ""
    return Words(shown, shown)


def term_names(term: str) -> Words:
    return catalogue()[f"term.{term}"]


def match(name: str, known: Mapping[T, Iterable[str]], what: str) -> T:
    """The key that `name` is a name of. `what` is the term for such a thing, and first names are listed."""
    spellings = {folded(each): (key, each) for key, names in known.items() for each in names}
    if found := spellings.get(folded(name)):
        return found[0]
    spellings = {in_one_script(spelling): found for spelling, found in spellings.items()}
    spelling = in_one_script(folded(name)[:MAX_QUOTED])
    if found := spellings.get(spelling):
        return found[0]
    if close := difflib.get_close_matches(spelling, spellings, n=1, cutoff=0.5):
        raise Refusal("house.unknown_near", what=what, name=quoted(name), near=quoted(spellings[close[0]][1]))
    firsts = [next(iter(names)) for names in known.values()]
    choices = Words(Text("zh").listing(firsts), Text("en").listing(firsts))
    raise Refusal("house.unknown", what=what, name=quoted(name), choices=choices)
