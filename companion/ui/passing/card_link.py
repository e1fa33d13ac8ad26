"""A card's text as the digits of a link's fragment. assets/card/card.js reads them back.

Digits are what a QR code packs tightest. They are scrambled so that neither the text nor its padding shows,
but the seed goes with them: whoever has the link has the card.
"""

import secrets
import struct
from collections.abc import Iterable, Iterator, Sequence

FORMAT = "1"
BREAK = "\t"  # between fields
# These take two digits, from 66 up. Any other UTF-16 unit takes five, which never start above 65.
COMMON = "abcdefghijklmnopqrstuvwxyz ,.:'-\n" + BREAK
MOST_DIGITS = 2400  # a denser code doesn't scan from a small phone's screen
CUT = "…"


def _digits(fields: Iterable[str]) -> str:
    text = BREAK.join(field.replace(BREAK, " ") for field in fields)
    units = (unit for (unit,) in struct.iter_unpack(">H", text.encode("utf-16-be")))
    return "".join(
        str(66 + COMMON.index(chr(unit))) if chr(unit) in COMMON else f"{unit:05}" for unit in units
    )


def room_for(cards: Iterable[Sequence[str]]) -> int:
    """In digits: enough for the longest, where a code can hold that."""
    return min(MOST_DIGITS, max(len(_digits(fields)) for fields in cards))


def _fitted(fields: Sequence[str], room: int) -> str:
    """The longest lines lose their ends first, so that the identity and every heading stay."""
    longest = max(map(len, fields))
    while len(digits := _digits(_cut(field, longest) for field in fields)) > room and longest:
        longest = longest * 9 // 10
    return digits[:room]


def _cut(field: str, longest: int) -> str:
    return "\n".join(line if len(line) <= longest else line[:longest] + CUT for line in field.split("\n"))


def _check(digits: str) -> str:
    total = 0
    for digit in digits:
        total = (total * 31 + int(digit) + 1) % 999983
    return f"{total:06}"


def _scrambled(digits: str, seed: int) -> Iterator[str]:
    state = seed + 1
    for digit in digits:
        state = state * 48271 % 2147483647
        yield str((int(digit) + state) % 10)


def fragment(fields: Sequence[str], room: int) -> str:
    """Its length depends on `room` alone."""
    text, seed = _fitted(fields, room), secrets.randbelow(10**9)
    plain = f"{len(text):04}{text.ljust(room, '0')}"
    return f"{FORMAT}{seed:09}{''.join(_scrambled(plain + _check(plain), seed))}"
