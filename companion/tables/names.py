"""What a player may be called."""

import unicodedata
from collections.abc import Iterable

from rules.core.model import Refusal

MAX_NAME = 12
EMOJI_JOINER = "\u200d"
# Letters and symbols by category, but drawn as nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def _visible(name: str) -> str:
    """What tells two names apart at a glance."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] not in "CMZ" and c not in BLANKS)


def checked_name(typed: str, taken: Iterable[str]) -> str:
    spaced = " ".join(typed.split())
    # Pasted names often carry direction marks and zero-width spaces.
    kept = "".join(c for c in spaced if unicodedata.category(c) != "Cf" or c == EMOJI_JOINER)
    name = unicodedata.normalize("NFC", kept).strip()
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal("name_unprintable")
    if not _visible(name):
        raise Refusal("name_empty")
    if _visible(name) in map(_visible, taken):
        raise Refusal("name_taken", text=name)
    return name
