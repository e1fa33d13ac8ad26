"""The names that a table offers, so that those who come often needn't type theirs."""

from collections.abc import Collection, Iterable

from companion.seating.names import looks_alike
from companion.tables.club.names import is_numbered


def names_on_offer(known: Iterable[str], taken: Collection[str] = ()) -> list[str]:
    """In the order given, and only those that could sit down together beside the names `taken`."""
    offered: list[str] = []
    for name in known:
        if not is_numbered(name) and not any(looks_alike(name, other) for other in (*taken, *offered)):
            offered.append(name)
    return offered
