"""Reading a group chat's sign-up list (接龙): one person to a numbered item, and the rest is talk."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.seating.names import MAX_NAME, is_same, is_wide

CHINESE_NUMBERS = "一二三四五六七八九十"
NUMBER = re.compile(
    r"(?P<sign>[①-⒛❶-❿➀-➓🔟])[.．、]?|(?P<key>\d)\ufe0f?\u20e3[.．、]?"
    r"|[(（\[【](?P<closed>\d\d?)[)）\]】][.．、]?"
    r"|(?i:no\.)(?P<no>\d\d?)(?!\d)"
    rf"|(?<!\d)(?P<plain>\d\d?|[{CHINESE_NUMBERS}](?=[、.．])) ?[.．。、)）:：](?!\d)"
)
BARE_NUMBER = re.compile(
    r"(\d\d?)(?:[.．,，号號-]|\s|(?=[^\W\d]))"
)  # or else it is a date, a time or a count
BULLET = re.compile(r"[-–—*•·●○◦▪■□◆✅✔☑](?![-_*])\ufe0f?\s*")
TITLE = re.compile(r"[#＃]\s*(?:接[龙龍]|group note)", re.IGNORECASE)
# The items under such a heading aren't playing, until one of the other kind.
NOT_PLAYING = re.compile(
    r"\W*(?:[候替][补補]|[请請]假|不[来來]|缺席|注意|[须須]知|[规規][则則]|[说說]明"
    r"|wait(?:ing)? ?list|reserves?|notes?|rules)[^,，。]{0,6}$",
    re.IGNORECASE,
)
PLAYING = re.compile(r"[报報]名|名[单單]|接[龙龍]|[参參]加|sign.?up|players", re.IGNORECASE)
DETAIL = re.compile(
    r"(?:[时時][间間]|地[点點址]|[费費]用|人[数數]|日期|[游遊][戏戲]|when|where|time|place|cost)\s*[:：]",
    re.IGNORECASE,
)
WITHDRAWN = re.compile(
    r"取消|不[来來去]了|[来來去]不了|[请請]假|[鸽鴿]了|cancel|can.?t (?:come|make)", re.IGNORECASE
)
REMARK = re.compile(
    r"\s*[(（\[【,，、;；:：。!！?？~～/／|+＋➕]|\s[-–—]|[-–—]{2}|\s*\d{7}|\s*\d\d?[:：点點人位]|\s*[×*]\s?\d"
    r"|可能|也[许許]|大概|待定|[晚迟遲][点點到些]|稍晚|早[走退]|[带帶](?:[一两兩个個\d]|朋友|家[属屬])"
    r"|\s+(?i:x\d|(?:maybe|late|will|and|with|plus|bringing|coming|from|after)\b(?<!Will))"
)
LONG_SURNAMES = re.compile(
    "[欧歐][阳陽]|司[马馬徒]|上官|[诸諸]葛|[东東]方|皇甫|慕容|令狐|夏侯|公[孙孫]|南[宫宮]"
)


class SignUp(NamedTuple):
    names: list[str]
    left_out: list[str]  # lines, and the remarks after a name


def _number(marker: re.Match[str]) -> int:
    text = marker[marker.lastgroup or 0]
    return int(text) if text.isdecimal() else int(unicodedata.numeric(text, 10))


def _items(line: str, expected: int, bare: bool) -> tuple[list[str], int] | None:
    """Those on a line that starts with a number, and the number that should come next."""
    if marker := NUMBER.match(line):
        number = _number(marker)
    elif bare and (marker := BARE_NUMBER.match(line)) and int(marker[1]) == expected:
        number = expected
    else:
        return None
    items, start = [], marker.end()
    for later in NUMBER.finditer(line, start):
        if _number(later) == number + 1:
            items.append(line[start : later.start()])
            number, start = number + 1, later.end()
    return [*items, line[start:]], number + 1


def _lines(typed: str) -> Iterator[str]:
    for line in typed.splitlines():
        line = "".join(c for c in line if unicodedata.category(c) != "Cf" or c == "\u200d").strip()
        # A title can have the first item on its own line, as in 报名：1.甲 2.乙.
        first = NUMBER.search(line)
        if first and _number(first) == 1 and re.search(r"[:：]\s*$|接[龙龍]", line[: first.start()]):
            yield line[: first.start()].strip()
            line = line[first.start() :]
        if line:
            yield line


def _marked(lines: list[str]) -> list[list[str] | None]:
    """Each line's items. Numbers say more than bullets, which then mark the evening's details."""
    bare = {marker[1] for marker in map(BARE_NUMBER.match, lines) if marker} >= {"1", "2"}
    found: list[list[str] | None] = []
    expected = 1
    for line in lines:
        items, expected = _items(line, expected, bare or expected > 1) or (None, expected)
        found.append(items)
    if any(found):
        return found
    if any(map(BULLET.match, lines)):
        return [[line[bullet.end() :]] if (bullet := BULLET.match(line)) else None for line in lines]
    return [None if line[0] in "#＃" else [line] for line in lines] if any(map(TITLE.match, lines)) else found


def _goes_on(name: str, word: str) -> bool:
    """Whether a word after a space is still part of the name."""
    if (len(name) + len(word) >= MAX_NAME and is_wide(word[0])) or not word[0].isalpha():
        return False
    if is_wide(word[0]):
        is_surname = (len(name) == 1 and is_wide(name)) or bool(LONG_SURNAMES.fullmatch(name))
        return (len(word) <= 2 and is_surname) or (len(word) == 1 and name.isascii())
    return word[0].isupper() or (name.islower() and " " not in name)


def _name_in(item: str, known: Collection[str]) -> str:
    familiar = [each for each in known if re.match(rf"{re.escape(each)}(?![^\s(（,，+＋])", item)]
    remark = REMARK.search(item, 1)
    head = item[: remark.start()].rstrip("-–—") if remark else item
    first, *words = head.split() or [item]
    for word in words:
        if not _goes_on(first, word):
            break
        first += f" {word}"
    return max([first, *familiar], key=len)


def read_sign_up(typed: str, known: Collection[str] = ()) -> SignUp | None:
    """None for anything but such a list. A `known` name stays whole, whatever is in it."""
    lines = list(_lines(typed))
    marked, found, is_playing = _marked(lines), SignUp([], []), True
    for line, items in zip(lines, marked, strict=True):
        if items is None:
            is_playing = not NOT_PLAYING.match(line) and (is_playing or bool(PLAYING.search(line)))
            found.left_out.append(line)
        for item in filter(None, (" ".join(each.split()).strip(" @,，、;；") for each in items or ())):
            name = _name_in(item, known)
            is_repeat = any(is_same(name, each) for each in found.names)
            if is_repeat or not is_playing or DETAIL.match(item) or WITHDRAWN.search(item):
                found.left_out.append(item)
                continue
            found.names.append(name)
            if remark := item[len(name) :].strip(" ,，、:：-–—。"):
                found.left_out.append(f"{name}: {remark}")
    return found if any(marked) else None
