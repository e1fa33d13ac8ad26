"""The names that a table offers, so that those who come often needn't type theirs."""

import re
from collections.abc import Collection, Iterable

from companion.seating.names import looks_alike
from companion.text import catalogue


def is_numbered(name: str) -> bool:
    """Such as 玩家2, which is someone else every night."""
    label = re.sub(r"\d+$", "{number}", name)
    return label != name and label in catalogue()["lobby.numbered"]


def names_on_offer(known: Iterable[str], taken: Collection[str] = ()) -> list[str]:
    """In the order given, and only those that could sit down together beside the names `taken`."""
    offered: list[str] = []
    for name in known:
        if not is_numbered(name) and not any(looks_alike(name, other) for other in (*taken, *offered)):
            offered.append(name)
    return offered
