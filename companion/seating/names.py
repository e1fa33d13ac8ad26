"""What a player may be called."""

import re
import unicodedata
from collections.abc import Iterable

from companion.tables.club.names import name_key, plain
from rules.core.model import Refusal

MAX_NAME = 12
EMOJI_JOINER = "\u200d"
# Letters, symbols or unassigned by category, but drawn as nothing.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U000e01f0-\U000e0fff]"
)
# In each group, the characters of other scripts, and the digits, that are drawn like the first.
LOOK_ALIKES = (
    "AАΑ BВΒ CС EЕΕ HНΗ JЈ KКΚ MМΜ NΝ OОΟ0〇 PРΡ SЅ TТΤ XХΧ YУΥҮ ZΖ lIІΙӀӏ1|ǀ丨"
    " aаɑα cс dԁ eе gɡ hһ iіı jј oоο pрρ qԛ sѕ vν wԝ xх yу"
    " 一ー—― 二ニ 八ハ 力カ 卜ト 口ロ囗 夕タ 工エ 千チ 才オ 日曰 '’‘ʼ -‐–− ·・•‧"
)
SHAPES = str.maketrans({other: group[0] for group in LOOK_ALIKES.split() for other in group[1:]})


def _shape(name: str) -> str:
    return name.translate(SHAPES).casefold().replace("rn", "m")


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def is_same(one: str, other: str) -> bool:
    """But for case, width and spacing."""
    return name_key(one) == name_key(other)


def looks_alike(one: str, other: str) -> bool:
    """Compared as typed and in small letters, since I is both a capital i and the shape of an l."""
    one, other = plain(one), plain(other)
    return _shape(one) == _shape(other) or _shape(one.casefold()) == _shape(other.casefold())


def checked_name(typed: str, taken: Iterable[str]) -> str:
    # Pasted names often carry direction marks and zero-width spaces.
    kept = "".join(c for c in BLANK.sub("", typed) if unicodedata.category(c) != "Cf" or c == EMOJI_JOINER)
    name = unicodedata.normalize("NFC", " ".join(kept.split())).strip(f" {EMOJI_JOINER}")
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal("name_unprintable")
    if all(unicodedata.category(c).startswith("M") for c in plain(name)):
        raise Refusal("name_empty")
    for other in taken:
        if looks_alike(name, other):
            raise Refusal("name_taken" if is_same(name, other) else "name_alike", text=other)
    return name
