"""What a player may be called."""

import re
import unicodedata
from collections.abc import Iterable

from rules.core.model import Refusal

MAX_NAME = 12
EMOJI_JOINER = "\u200d"
# Letters, symbols or unassigned by category, but drawn as nothing.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U000e01f0-\U000e0fff]"
)
# These shape the characters round them, and don't tell two names apart.
SHAPING = re.compile("[ \u180b-\u180f\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]")


def _at_a_glance(name: str) -> str:
    return SHAPING.sub("", unicodedata.normalize("NFKC", name).casefold())


def checked_name(typed: str, taken: Iterable[str]) -> str:
    # Pasted names often carry direction marks and zero-width spaces.
    kept = "".join(c for c in BLANK.sub("", typed) if unicodedata.category(c) != "Cf" or c == EMOJI_JOINER)
    name = unicodedata.normalize("NFC", " ".join(kept.split())).strip(f" {EMOJI_JOINER}")
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal("name_unprintable")
    if all(unicodedata.category(c).startswith("M") for c in _at_a_glance(name)):
        raise Refusal("name_empty")
    if _at_a_glance(name) in map(_at_a_glance, taken):
        raise Refusal("name_taken", text=name)
    return name
