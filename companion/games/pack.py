"""All that tables, storage and lookup know about a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from companion.lookup.entry import Entry
from rules.core.game import Game


@dataclass(frozen=True)
class Pack:
    rules: Game[Any, Any, Any, Any]
    printed_box: Callable[[], Any]
    entries: Callable[[Any], Iterable[Entry]]  # the lookup entries that follow from a box
