"""Every entry that a table can look up, with search, an index and links."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.house.model import House
from companion.jobs import Job, finished
from companion.lookup import boxes, content, mentions, side_by_side
from companion.lookup.features import pieces
from companion.lookup.game_entries import GameEntries, game_entries, lexicon_of
from companion.lookup.lexicon import Units, split
from companion.lookup.ranking import CERTAIN, SURE, Hit, Ranker
from companion.packs.boxes import boxes_of, one_of_each
from companion.packs.entry import Entry
from companion.packs.pack import PACKS, require_games
from companion.text import Text
from rules.core.model import Words

MAX_QUERY = 200  # characters
MAX_LINKS = 10
GUESSES_SHOWN = 4  # titles, when no answer is sure
PREFERRED, NOT_PLAYED = 1.12, 0.8  # all games have turns, hands and decks
FIRST_GAME = 1.04  # when no game is being played
TABLES_OWN = 1.15
# The scores of entries that the query calls for by their words.
FOREIGN_TERM, PART_OF_TITLE, TITLE_WORD = 1.2, 0.7, 0.3
TAIL = 0.6  # answers that score under this share of the best are noise


class OtherBox(NamedTuple):
    """The query has a name that `home` lacks, and `games` have."""

    word: str
    home: str
    games: tuple[str, ...]

    def sentence(self, t: Text) -> str:
        boxes = t.listing([t.term(game) for game in self.games])
        return t("rule.other_box", word=self.word, home=t.term(self.home), boxes=boxes)


class Found(NamedTuple):
    entries: list[Entry]
    sure: bool
    other_box: OtherBox | None = None


def _favour(entry: Entry, prefer: str | None) -> float:
    if prefer:
        favour = PREFERRED if entry.game == prefer else NOT_PLAYED
    else:
        favour = FIRST_GAME if entry.game == next(iter(PACKS)) else 1
    return favour * (TABLES_OWN if entry.source == "table" else 1)


def _is_adopted(ranker: Ranker, word: str) -> bool:
    """A table that has taken another box's term into its own rules knows better."""
    wording = pieces(split(word))
    return any(
        entry.source == "table" and wording <= profile.wording.keys()
        for entry, profile in zip(ranker.entries, ranker.profiles, strict=True)
    )


def _called_for(ranker: Ranker, units: Units) -> Iterator[Hit]:
    for entry in ranker.entries:
        if entry.section == content.HOUSE_SECTION:
            if mentions.is_part_of_title(entry, units):
                yield Hit(PART_OF_TITLE, entry)
            elif mentions.shares_title_word(entry, units, ranker.lexicon):
                yield Hit(TITLE_WORD, entry)
        elif any(not _is_adopted(ranker, term) for term in mentions.foreign_terms(entry, units)):
            yield Hit(FOREIGN_TERM, entry)


def _distinct(*entries: Entry) -> list[Entry]:
    return list({id(each): each for each in entries}.values())


class Library:
    def __init__(self, entries: Iterable[Entry] = (), games: Iterable[GameEntries] = ()) -> None:
        by_game: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            by_game[entry.game].append(entry)
        filled = (GameEntries(game, listed.copy) for game, listed in by_game.items())
        self._games = {each.game: each for each in (*games, *filled)}

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for each in self._games.values() for entry in each.entries)

    def warm(self) -> None:
        """Do now what the first search would, such as loading the pinyin tables."""
        self.search("呵呵 hehe")

    def preparing(self, prefer: str | None) -> Job[None]:
        """What every search at such a table needs."""
        for game in self._searched(prefer):
            yield from self._games[game].indexing()

    def search(
        self, query: str, game: str | None = None, prefer: str | None = None, limit: int = 8
    ) -> list[Entry]:
        """The answers, best first. `game` filters; `prefer` leads unless another game fits far better."""
        return self.find(query, game, prefer, limit).entries

    def find(self, query: str, game: str | None = None, prefer: str | None = None, limit: int = 8) -> Found:
        """As `search`, and whether the first is good enough to be given as the answer."""
        return finished(self.finding(query, game, prefer, limit))

    def finding(
        self, query: str, game: str | None = None, prefer: str | None = None, limit: int = 8
    ) -> Job[Found]:
        units = split(query) if len(query) <= MAX_QUERY else ()
        if not any(map(str.isalnum, units)):
            return Found([], sure=False)
        games = [each for each in self._games if each == game] if game else self._searched(prefer)
        others = {home: self._other_boxes(home) for home in games}
        for home, siblings in others.items():
            if not game and (named := boxes.named(units, home, siblings, playing=home == prefer)):
                games, prefer, others = named, None, {}
        found = yield from self._ranking(units, games, prefer)
        for home, siblings in others.items():
            if siblings:
                found = yield from self._borrowing(units, found, home, games, playing=home in (game, prefer))
        return found._replace(entries=[each for each in found.entries if game in (None, each.game)][:limit])

    def _searched(self, prefer: str | None) -> list[str]:
        """Of each game's boxes, the one being played, or else the first."""
        chosen = one_of_each(*[each for each in PACKS if each == prefer])
        return [each for each in self._games if each in chosen or each not in PACKS]

    def _other_boxes(self, home: str) -> list[str]:
        return (
            [each for each in boxes_of(home) if each != home and each in self._games] if home in PACKS else []
        )

    def _ranking(self, units: Units, games: Sequence[str], prefer: str | None) -> Job[Found]:
        rankers = []
        for game in games:
            rankers.append((yield from self._games[game].indexing()))
        called = [hit for ranker in rankers for hit in _called_for(ranker, units)]
        claims = [ranker.claim(units) for ranker in rankers]
        rankers = [ranker for ranker, claim in zip(rankers, claims, strict=True) if claim == max(claims)]
        hits = called + [hit for ranker in rankers for hit in ranker.hits(units, guessing=False)]
        is_strange = all(ranker.speller.has_strange_letters(units) for ranker in rankers)
        if is_strange or all(hit.score < CERTAIN for hit in hits):
            for ranker in rankers:
                yield from ranker.speller.learning(units)
                hits += ranker.hits(units, guessing=True)
        hits = [Hit(score * _favour(entry, prefer), entry, named) for score, entry, named in hits]
        hits.sort(key=lambda hit: -hit.score)
        entries = _distinct(*(each for score, each, _ in hits if score >= hits[0].score * TAIL))
        is_sure = bool(hits) and hits[0].score >= SURE
        if hits and (both := side_by_side.in_place_of_best(hits, self._games[hits[0].entry.game].by_id)):
            entries, is_sure = _distinct(both, *entries), is_sure or bool(both.parts)
        # A ruling whose title has the query's word comes third, however many printed entries beat it.
        missed = [hit.entry for hit in called if hit.entry not in entries[:3]]
        return Found(_distinct(*entries[:2], *missed, *entries[2:]), is_sure)

    def _borrowing(
        self, units: Units, found: Found, home: str, searched: Sequence[str], *, playing: bool
    ) -> Job[Found]:
        """What was found, put right for any name in the query that only another box has."""
        others = self._other_boxes(home)
        for game in others:
            yield from self._games[game].loading()
        ranker = yield from self._games[home].indexing()
        games = [self._games[each] for each in others]
        if not found.sure:
            units = yield from boxes.in_characters(units, games)
        names = boxes.borrowed(units, map(lexicon_of, searched), games)
        names = [name for name in names if not _is_adopted(ranker, name.word)]
        is_disowned = any(entry.foreign for entry in found.entries[:1])
        certain = [name for name in names if name.certain or is_disowned]
        names = certain or ([] if playing or found.sure else names)
        if not names:
            return found
        names = [name for name in names if name.word == names[0].word]
        other_box = OtherBox(names[0].word, home, tuple(dict.fromkeys(name.entry.game for name in names)))
        defining = [name.entry for name in names]
        if playing:  # another box's rule is never given to a table as its answer
            lead = found.entries[:1] if is_disowned else []
            return Found(_distinct(*lead, *defining, *found.entries), is_disowned, other_box)
        # 调包 is in two boxes, but only one of them also has 识破.
        whole = [each for each in other_box.games if not self._disowns(each, units)]
        there = yield from self._ranking(units, whole or other_box.games, None)
        if certain or (there.sure and not found.entries):
            return Found(_distinct(*there.entries, *defining), there.sure, other_box)
        # It may be just a common phrase, so the first box's guesses stay ahead.
        guesses = _distinct(*found.entries[:2], *there.entries)
        return Found(guesses, False, other_box) if there.sure else found

    def _disowns(self, game: str, units: Units) -> bool:
        return any(mentions.foreign_terms(entry, units) for entry in self._games[game].entries)

    def entry(self, game: str, id: str) -> Entry | None:
        by_id = self._games[game].by_id if game in self._games else {}
        return by_id.get(id) or side_by_side.from_id(id, by_id)

    def _entries_of(self, game: str) -> Sequence[Entry]:
        return self._games[game].entries if game in self._games else []

    def index(self, game: str) -> list[tuple[Words, list[Entry]]]:
        entries = self._entries_of(game)
        return [
            (section.heading, listed)
            for name, section in content.sections(game).items()
            if (listed := [entry for entry in entries if entry.section == name])
        ]

    def rulings_on(self, card: Entry) -> list[Entry]:
        """Its own first, and then the others that concern it."""
        concerning = (each for each in self._entries_of(card.game) if card.id in each.subjects)
        return sorted(concerning, key=lambda each: bool(each.about) and card.id not in each.about)

    def rulings_between(self, game: str, ids: Iterable[str]) -> list[Entry]:
        """Those on one of these characters that concern another of them. Other ids are ignored."""
        present = {id for id in ids if (entry := self.entry(game, id)) and entry.is_character}
        return [
            each
            for each in self._entries_of(game)
            if present.intersection(each.about) and present.intersection(each.also)
        ]

    def links(self, entry: Entry) -> list[Entry]:
        """The entries that this one names, and then those that name it, apart from the rulings on it."""
        inward = [each.id for each in self._entries_of(entry.game) if entry.id in each.links]
        ids = dict.fromkeys([*entry.about, *entry.links, *entry.also, *inward])
        linked = filter(None, (self.entry(entry.game, id) for id in ids))
        return [each for each in linked if not each.left_out and entry.id not in each.subjects][:MAX_LINKS]


def warm_caches() -> None:
    """Safe beside a running server, as it searches indexes of its own: those of a table take no locks."""
    Library(
        games=(GameEntries(game, functools.partial(content.entries_of, game, House())) for game in PACKS)
    ).warm()


@functools.lru_cache(maxsize=32)
def library_for(house: House) -> Library:
    require_games()
    return Library(games=(game_entries(game, house) for game in PACKS))
