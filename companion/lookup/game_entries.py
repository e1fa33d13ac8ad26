"""One game's entries, words and index. Each is made only when it is first wanted."""

import functools
from collections.abc import Callable, Sequence

from companion.house.model import House
from companion.jobs import Job
from companion.lookup import content
from companion.lookup.lexicon import Lexicon
from companion.lookup.ranking import Ranker
from companion.packs.entry import Entry
from companion.packs.pack import PACKS


@functools.cache
def lexicon_of(game: str) -> Lexicon:
    printed = game_entries(game, House()).entries if game in PACKS else []
    return Lexicon(game, [forms for entry in printed for forms in entry.names])


class GameEntries:
    def __init__(self, game: str, load: Callable[[], Sequence[Entry]]) -> None:
        self.game, self._load = game, load
        self._ranker: Ranker | None = None
        self._is_loaded = False

    @functools.cached_property
    def entries(self) -> Sequence[Entry]:
        return self._load()

    @functools.cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    def loading(self) -> Job[Lexicon]:
        """It pauses only the first time, so an ordinary search is a single step."""
        if not self._is_loaded:
            yield from content.loading(self.game)
            _ = self.entries
            yield
            lexicon_of(self.game)
            self._is_loaded = True
            yield
        return lexicon_of(self.game)

    def indexing(self) -> Job[Ranker]:
        """Two searches may take turns at it, and either may be dropped: the other carries on."""
        if self._ranker is None:
            lexicon = yield from self.loading()
            self._ranker = self._ranker or Ranker(lexicon, self.entries)
        yield from self._ranker.indexing()
        return self._ranker


def game_entries(game: str, house: House) -> GameEntries:
    """What a table changes in one game leaves the others' entries as they are."""
    rulings = tuple(house.rulings_of(game))
    cards = {id: edits for id, edits in house.cards.items() if id == game}
    return _cached(game, house.but(rulings=rulings, cards=cards))


@functools.lru_cache(maxsize=48)
def _cached(game: str, house: House) -> GameEntries:
    return GameEntries(game, lambda: content.entries_of(game, house))
