"""About how much room a text takes, in font sizes, for choosing a layout. Flutter does the real wrapping."""

import functools
import itertools
import math
import re

# The sans font's advances, rounded up. Whatever is not Latin is square.
ADVANCES = {
    0.24: " ",
    0.3: "',.:;Iijl|",
    0.39: "!()-[]f/rt",
    0.5: '"*?sxz',
    0.57: "0123456789+−–JLYacegkvy",
    0.63: "AEFSTVXZbdhnopqu",
    0.75: "BCDGHKNOPQRU&",
    0.93: "MWmw%@",
}
EMS = {character: em for em, characters in ADVANCES.items() for character in characters}
WORD = re.compile(r"(?:[^ \u2e80-\uffff/–-]+[/–-]?|[^ ])[，。、；：？！）」…]* *")
SERIF_WIDER = 1.14
SHORT_CHINESE = 4  # so many characters are one word


@functools.lru_cache(maxsize=4096)
def ems(value: str) -> float:
    return sum(EMS.get(character, 1) for character in value)


@functools.lru_cache(maxsize=1024)
def shortened(value: str, room: float) -> str:
    """Whole if it fits, or else its start and an ellipsis."""
    if ems(value) <= room:
        return value
    kept = sum(used <= room - ems("…") for used in itertools.accumulate(map(ems, value)))
    return value[:kept].rstrip(" \u200d") + "…"


@functools.lru_cache(maxsize=1024)
def longest_word(value: str) -> float:
    return max((ems(word.rstrip()) for word in WORD.findall(value)), default=0)


@functools.lru_cache(maxsize=4096)
def lines(value: str, room: float) -> float:
    """How many it wraps to. Infinite, if a word would have to be split."""
    count = 0
    for paragraph in value.split("\n"):
        count, used = count + 1, 0.0
        for word in [paragraph] if len(paragraph) <= SHORT_CHINESE else WORD.findall(paragraph):
            if (bare := ems(word.rstrip())) > room:
                return math.inf
            if used + bare > room:
                count, used = count + 1, 0
            used += ems(word)
    return count


@functools.lru_cache(maxsize=256)
def on_two_lines(value: str) -> float:
    """The least room in which it takes no more."""
    return next(halves / 2 for halves in itertools.count(1) if lines(value, halves / 2) <= 2)
