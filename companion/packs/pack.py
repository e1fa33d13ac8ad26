"""All that tables, storage, lookup and house rules know about a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.packs.entry import Entry
from companion.packs.section import Section
from rules.core.game import Game
from rules.core.model import Frozen, Note

EditsT = TypeVar("EditsT", bound=Frozen)
Json = dict[str, Any]


@dataclass(frozen=True)
class Editor(Generic[EditsT]):
    """How a group's edits to a game's cards are kept, applied, and carried in a file."""

    edits_type: type[EditsT]  # built with no arguments, it is no edits
    box: Callable[[EditsT], Any]
    read: Callable[[Section], EditsT]
    write: Callable[[EditsT], dict[str, Any]]
    summary: Callable[[EditsT], Iterable[Note]]


@dataclass(frozen=True)
class Upgrade:
    """Each takes JSON that an earlier format stored, and gives it in today's shape."""

    box: Callable[[Json], Json]
    state: Callable[[Json], Json]  # stored without its box
    draft: Callable[[Json], Json]
    # Given an unfinished game's box, a further change for each of its states in order
    in_play: Callable[[Json], Callable[[Json], Json]] | None = None


@dataclass(frozen=True)
class Pack:
    rules: Game[Any, Any, Any, Any]
    printed_box: Callable[[], Any]
    entries: Callable[[Any], Iterable[Entry]]  # the lookup entries that follow from a box
    editor: Editor[Any] | None = None  # None for a game with no cards to edit
    box_of: str | None = None  # the game of which this is another printed edition
    upgrade: Upgrade | None = None


# By game id, and empty until `companion.games.registry` has filled it. A new table starts with the first.
PACKS: dict[str, Pack] = {}


def require_games() -> None:
    """With none, every stored game would be set aside as unknown, and every search would find nothing."""
    if not PACKS:
        raise RuntimeError("no games: import companion.games.registry first")
