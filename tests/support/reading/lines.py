"""Text broken into lines, by the advances of the fonts that are sent."""

import functools
import re
from importlib import resources
from typing import NamedTuple

from fontTools.ttLib import TTFont

WIDE = "\u2e80-\uffef\U0001f000-\U0001faff"
OPENING, CLOSING = "（「『《“", "，。、；：？！）」』》”…,.;:?!)"
# A line may break after one of these. Its trailing spaces take no room.
PIECE = re.compile(
    f"[{OPENING}(]*(?:[{WIDE}]|[^ {WIDE}/–—-]+[/–—-]*|[^ ])[{CLOSING}]* *| +",
)
SHORT_CHINESE = re.compile("[\u4e00-\u9fff]{2,4}")
SLACK = 0.5  # kerning, which is left out, only narrows a word


class Style(NamedTuple):
    """What a text has unless it says otherwise. These are Material's for body text."""

    size: float = 14
    height: float = 1.43
    spacing: float = 0.25
    family: str = "Sans"


class Lines(NamedTuple):
    width: float
    count: int
    split: tuple[str, ...]  # the words that are broken


@functools.cache
def _advances(family):
    with (resources.files("assets") / "fonts" / f"{family.lower()}.woff2").open("rb") as file:
        font = TTFont(file)
        em = font["head"].unitsPerEm
        return {chr(code): font["hmtx"][glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width_of(words, style):
    advances = _advances(style.family)
    ems = sum(advances.get(each, 0.25 if each == "\xa0" else 1) for each in words)
    return ems * style.size + len(words) * style.spacing


@functools.cache
def _pieces(paragraph, style):
    return [
        (each.strip(), width_of(each.rstrip(" "), style), width_of(each, style))
        for each in PIECE.findall(paragraph)
    ]


@functools.lru_cache(100_000)
def broken(value, style, room):
    widest, count, split = 0, 0, []
    for paragraph in value.split("\n"):
        used, lines = 0, 1
        for word, bare, spaced in _pieces(paragraph, style):
            if used and used + bare > room + SLACK:
                used, lines = 0, lines + 1
            if bare > room + SLACK:
                split.append(word)
                more = int(bare // max(room, style.size))
                lines, bare, spaced = lines + more, bare - more * room, spaced - more * room
            widest, used = max(widest, used + bare), used + spaced
        if lines > 1:
            widest = room
            split += [paragraph] if SHORT_CHINESE.fullmatch(paragraph) else []
        count += lines
    return Lines(widest, count, tuple(split))
