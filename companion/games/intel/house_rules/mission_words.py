"""The counts and colours that a mission's words name. They are all that the app looks for in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.intel.box import DECISIVE

_DIGITS = "一二三四五六七八九"
_CHINESE = (*_DIGITS, "十", *(f"十{digit}" for digit in _DIGITS), "二十")
_ENGLISH = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
NUMBERS = {word: value for words in (_CHINESE, _ENGLISH) for value, word in enumerate(words, 1)}
NUMBERS |= {"两": 2, "兩": 2}
COLOURS = {
    "red": "[红紅]|reds?",
    "blue": "[蓝藍]|blues?",
    "black": "黑|假情[报報]|blacks?|false intel",
    "true": "真情[报報]|true",
}
_COLOUR = "|".join(COLOURS.values())
_NUMBER = rf"\d+|[{_DIGITS}十两兩]+|(?<![a-z])(?:{'|'.join(_ENGLISH)})"
_OR_SO = r"\s*(?:\+|or more|or fewer|或更多|或以上|以上)?\s*"
# A number counts only with what it is a number of: 第二个死亡 and 13 点 name no cards.
_CARDS = rf"[张張份枚]|(?:[个個条條]|pieces of)?\s*(?:{_COLOUR}|情[报報]|intel|cards?|of them)|[.!]?$"
_WORD = re.compile(
    rf"(?<![第\d])(?P<number>{_NUMBER})(?={_OR_SO}(?:(?P<people>[名位]|[个個]?(?:人|玩家)|players|people)|{_CARDS}))"
    + "".join(rf"|(?<![a-z])(?P<{name}>{words})(?![a-z])" for name, words in COLOURS.items())
    + r"|(?<=[红紅蓝藍色])\s*[x×]?\s*(?P<bare>\d+)(?!\s*[\d张張份])",
    re.IGNORECASE,
)
_CLAUSE = re.compile("[^，。；,;.\n（）()]+")
_ASIDE = re.compile("[不也都均][算计計]|counts?|includ", re.IGNORECASE)
PEOPLE, ANY = frozenset({"people"}), frozenset({"red", "blue", "black"})


class Amount(NamedTuple):
    """So many of these. Either half may go unsaid."""

    number: int | None
    of: frozenset[str]

    def fits(self, other: "Amount") -> bool:
        is_as_many = self.number is None or self.number == (other.number or 1)
        return is_as_many and (self.of == other.of or (not self.of and other.of != PEOPLE))


# Any mission may speak of dying.
_DEATH = Amount(DECISIVE, frozenset({"black"}))


def _value(word: str) -> int:
    return int(word[:9]) if word.isdecimal() else NUMBERS.get(word.lower(), len(NUMBERS))  # past any limit


def _amounts_in(clause: str) -> Iterator[Amount]:
    words = list(_WORD.finditer(clause))
    yield from (Amount(n, PEOPLE) for each in words if each["people"] and (n := _value(each["number"])) > 1)
    named = [(each["number"] or each["bare"], each.lastgroup) for each in words if not each["people"]]
    if named and named[-1][0] and not named[0][0]:  # 红色两张: each colour comes before its number
        named.reverse()
    amounts: list[tuple[int | None, set[str]]] = []
    for number, colour in named:
        if number or not amounts:
            amounts.append((_value(number) if number else None, set()))
        if not number:
            amounts[-1][1].update(("red", "blue") if colour == "true" else (str(colour),))
    for count, colours in amounts:
        if count or (count is None and not _ASIDE.search(clause)):
            yield Amount(count, frozenset() if colours == ANY else frozenset(colours))


def _amounts(text: str) -> list[Amount]:
    return [each for clause in _CLAUSE.findall(text) for each in _amounts_in(clause.strip())]


def disagree(text: str, checked: str) -> bool:
    """Whether `text` names other cards than `checked`, which is the app's sentence for what it checks."""
    said, meant = _amounts(text), _amounts(checked)
    counted = [each for each in meant if each.number and each != _DEATH and each.of != PEOPLE]
    together = Amount(sum(each.number or 0 for each in counted), frozenset().union(*(e.of for e in counted)))
    if any(not any(each.fits(other) for other in (*meant, together, _DEATH)) for each in said):
        return True
    # Nothing may be left out, though 集齐红蓝情报 says no less than it seems to.
    is_vague = all(each.number is None and each.of == together.of for each in said)
    return not is_vague and any(not any(each.fits(other) for each in said) for other in counted)


def recounted(text: str, was: int, now: int) -> str:
    """With the new count, where the old one appears exactly once."""
    found = [
        e for e in _WORD.finditer(text) if e["number"] and not e["people"] and _value(e["number"]) == was
    ]
    if len(found) != 1 or was == now:
        return text
    return f"{text[: found[0].start()]}{now}{text[found[0].end() :]}"
