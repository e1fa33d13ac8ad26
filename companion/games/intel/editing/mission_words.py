"""The count of cards in a mission's own words. It is the only thing in them that the app looks for."""

import re

_DIGITS = "一二三四五六七八九"
_CHINESE = (*_DIGITS, "十", *(f"十{digit}" for digit in _DIGITS), "二十")
_ENGLISH = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
NUMBERS = {word: value for words in (_CHINESE, _ENGLISH) for value, word in enumerate(words, 1)}
NUMBERS |= {"两": 2, "兩": 2}
# "一名玩家" counts no cards, so a Chinese numeral needs its measure word.
COUNT = re.compile(
    rf"\d+|[{_DIGITS}十两兩]+(?=\s*[张張份])|(?<![a-z])(?:{'|'.join(_ENGLISH)})(?![a-z])", re.IGNORECASE
)


def _value(found: re.Match[str]) -> int | None:
    word = found[0].lower()
    return int(word) if word.isdecimal() and len(word) <= 2 else NUMBERS.get(word)


def recounted(text: str, was: int, now: int) -> str:
    """With the new count, where the old one appears exactly once."""
    found = [each for each in COUNT.finditer(text) if _value(each) == was]
    if len(found) != 1 or was == now:
        return text
    return f"{text[: found[0].start()]}{now}{text[found[0].end() :]}"


def disagree(text: str, count: int) -> bool:
    """Whether the words give numbers, and none of them is the count."""
    values = [_value(each) for each in COUNT.finditer(text)]
    return bool(values) and count not in values
