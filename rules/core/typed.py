"""Text that a player typed, made fit to keep and to show."""

import re

from rules.core.model import Refusal

# Control codes, half characters, and the marks that would reverse the text round them.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")  # these come along when text is pasted


def typed(text: str, field: str, limit: int, *, lines: bool = False, optional: bool = False) -> str:
    """`text` without stray spaces, on one line unless `lines`. A refusal names the term `field`."""
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\t", " ")
    if found := UNPRINTABLE.search(text):
        raise Refusal("typed.unprintable", field=field, text=f"U+{ord(found[0]):04X}")
    text = ("\n" if lines else " ").join(line.strip() for line in text.splitlines()).strip()
    if len(text) > limit:
        raise Refusal("typed.too_long", field=field, limit=limit, length=len(text))
    if not text and not optional:
        raise Refusal("typed.empty", field=field)
    return text
