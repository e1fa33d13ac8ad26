"""Every entry that a table can look up, with search, an index and links."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.house.model import House
from companion.lookup import content, mentions
from companion.lookup.lexicon import Lexicon, Units, split
from companion.lookup.ranking import Hit, Ranker
from companion.packs.entry import Entry
from companion.packs.pack import PACKS, require_games
from rules.core.model import Words

MAX_QUERY = 200  # characters
MAX_LINKS = 10
GUESSES_SHOWN = 4  # titles, when no answer is sure
PREFERRED, NOT_PLAYED = 1.12, 0.8  # both games have turns, hands and decks
FIRST_GAME = 1.04  # when no game is being played
TABLES_OWN = 1.15
CERTAIN = 0.75  # with an answer this good, the query is not a misspelling
SURE = 0.48  # a weaker best answer is too often wrong to be shown as the answer
# The scores of entries that the query calls for by their words.
FOREIGN_TERM, PART_OF_TITLE, TITLE_WORD = 1.2, 0.7, 0.3
TAIL = 0.6  # answers that score under this share of the best are noise


@functools.cache
def _lexicon(game: str) -> Lexicon:
    printed = content.entries_of(game, House()) if game in PACKS else []
    return Lexicon(game, [forms for entry in printed for forms in entry.names])


def _favour(entry: Entry, prefer: str | None) -> float:
    if prefer:
        favour = PREFERRED if entry.game == prefer else NOT_PLAYED
    else:
        favour = FIRST_GAME if entry.game == next(iter(PACKS)) else 1
    return favour * (TABLES_OWN if entry.source == "table" else 1)


def _called_for(ranker: Ranker, units: Units) -> Iterator[Hit]:
    own = [entry for entry in ranker.entries if entry.source == "table"]
    for entry in ranker.entries:
        if entry.section == content.HOUSE_SECTION:
            if mentions.is_part_of_title(entry, units):
                yield Hit(PART_OF_TITLE, entry)
            elif mentions.shares_title_word(entry, units, ranker.lexicon):
                yield Hit(TITLE_WORD, entry)
        # A table that has taken the term into its own rules knows better.
        elif any(
            not any(mentions.has_words(f"{each.title.zh} {each.text.zh}", term) for each in own)
            for term in mentions.foreign_terms(entry, units)
        ):
            yield Hit(FOREIGN_TERM, entry)


class Found(NamedTuple):
    entries: list[Entry]
    sure: bool


class Library:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._by_id = {(entry.game, entry.id): entry for entry in self.entries}
        self._by_game: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._by_game[entry.game].append(entry)

    @functools.cached_property
    def _rankers(self) -> dict[str, Ranker]:
        return {game: Ranker(_lexicon(game), entries) for game, entries in self._by_game.items()}

    def warm(self) -> None:
        """Do now what the first search would, such as loading the pinyin tables."""
        self.search("呵呵 hehe")

    def search(
        self, query: str, game: str | None = None, prefer: str | None = None, limit: int = 8
    ) -> list[Entry]:
        """The answers, best first. `game` filters; `prefer` leads unless another game fits far better."""
        return self.find(query, game, prefer, limit).entries

    def find(self, query: str, game: str | None = None, prefer: str | None = None, limit: int = 8) -> Found:
        """As `search`, and whether the first is good enough to be given as the answer."""
        units = split(query) if len(query) <= MAX_QUERY else ()
        if not any(map(str.isalnum, units)):
            return Found([], sure=False)
        rankers = [ranker for id, ranker in self._rankers.items() if game in (None, id)]
        called = [hit for ranker in rankers for hit in _called_for(ranker, units)]
        claims = [ranker.claim(units) for ranker in rankers]
        rankers = [ranker for ranker, claim in zip(rankers, claims, strict=True) if claim == max(claims)]
        hits = called + [hit for ranker in rankers for hit in ranker.hits(units, guessing=False)]
        if all(hit.score < CERTAIN for hit in hits):
            hits += [hit for ranker in rankers for hit in ranker.hits(units, guessing=True)]
        hits = [Hit(score * _favour(entry, prefer), entry) for score, entry in hits]
        hits.sort(key=lambda hit: -hit.score)
        kept = {id(each): each for score, each in hits if score >= hits[0].score * TAIL}
        entries = list(kept.values())[:limit]
        # A ruling whose title has the query's word comes third, however many printed entries beat it.
        missed = [each for _, each in called if each not in entries[:3]]
        entries = list({id(each): each for each in (*entries[:2], *missed, *entries[2:])}.values())[:limit]
        return Found(entries, sure=bool(hits) and hits[0].score >= SURE)

    def entry(self, game: str, id: str) -> Entry | None:
        return self._by_id.get((game, id))

    def index(self, game: str) -> list[tuple[Words, list[Entry]]]:
        entries = self._by_game.get(game, [])
        return [
            (section.heading, listed)
            for name, section in content.sections(game).items()
            if (listed := [entry for entry in entries if entry.section == name])
        ]

    def links(self, entry: Entry) -> list[Entry]:
        """The entries that this one names, and then those that name it."""
        inward = [each.id for each in self._by_game.get(entry.game, []) if entry.id in each.links]
        linked = (self.entry(entry.game, id) for id in dict.fromkeys([*entry.links, *inward]))
        return [each for each in linked if each and not each.left_out][:MAX_LINKS]


@functools.lru_cache(maxsize=32)
def library_for(house: House) -> Library:
    require_games()
    return Library(entry for game in PACKS for entry in content.entries_of(game, house))
