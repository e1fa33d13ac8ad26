"""Who is who from one evening to the next."""

import functools
import re

from companion.text import catalogue

Merges = tuple[tuple[str, str], ...]  # each name with the one that it was merged into, the latest first


@functools.lru_cache(1024)
def is_numbered(name: str) -> bool:
    """Such as 玩家2, which is someone else every night."""
    label = re.sub(r"\d+$", "{number}", name)
    return label != name and label in catalogue()["lobby.numbered"]


def people(merges: Merges) -> dict[str, str]:
    """Each merged name, with the one that it counts under at the end of its chain."""
    kept: dict[str, str] = {}
    for name, into in merges:  # a name that has been merged takes no more, so one pass is enough
        kept[name] = kept.get(into, into)
    return kept
