"""Scores one game's entries against a query, and decides whether any of them answers it."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from companion.lookup.entry import Entry
from companion.lookup.lexicon import UNLISTED, Kind, Lexicon, Term, Units, split
from companion.lookup.spelling import Speller

# How much a term counts in ranking, before its rarity.
WEIGHT = {Kind.GENERAL: 0.8, Kind.WORD: 0.8, Kind.PAIR: 0.45, Kind.CHARACTER: 0.3}
NAME_WEIGHT = 1.7
IN_TEXT = 0.6  # a term that is only in the text, against one in the title or an ask
GUESSED = 0.93
# How far a matching term shows that the query is about the game. A word that no entry has counts 1 against.
EVIDENCE = {
    Kind.NAME: 2.6,
    Kind.EVERYDAY_NAME: 0.8,
    Kind.GAME: 0.6,
    Kind.GENERAL: 0.2,
    Kind.WORD: 0.3,
    Kind.PAIR: 0.3,
    Kind.CHARACTER: 0.0,
}
MIN_EVIDENCE = 0.5
SAME_QUESTION = 0.8  # the likeness to a title or an ask that needs no other evidence
MIN_SCORE = 0.3
SHORTLIST = 200  # entries that are compared phrasing by phrasing

Bag = dict[str, float]


class Analysis(NamedTuple):
    phrasings: tuple[Bag, ...]
    strengths: Bag


class Hit(NamedTuple):
    score: float
    entry: Entry


def _bag(lexicon: Lexicon, terms: Sequence[Term]) -> Bag:
    return {
        term.key: NAME_WEIGHT if term.key in lexicon.named else WEIGHT.get(term.kind, 1)
        for term in terms
        if term.kind is not Kind.FILLER
    }


@functools.lru_cache(maxsize=4096)
def _analysed(lexicon: Lexicon, phrasings: tuple[str, ...], text: str) -> Analysis:
    """Cached, so that a table's edit costs only the entries that it changes."""
    bags = tuple(bag for each in phrasings if (bag := _bag(lexicon, lexicon.terms(split(each)))))
    strengths = dict.fromkeys([lexicon.title, *_bag(lexicon, lexicon.terms(split(text)))], IN_TEXT)
    return Analysis(bags, strengths | {key: 1 for bag in bags for key in bag})


class Ranker:
    def __init__(self, lexicon: Lexicon, entries: Sequence[Entry]) -> None:
        self.lexicon, self.entries = lexicon, entries
        self.analyses = [
            _analysed(
                lexicon,
                (*entry.title, *(form for forms in entry.names for form in forms), *entry.asks),
                "\n".join(entry.text),
            )
            for entry in entries
        ]
        self.holders: dict[str, list[int]] = defaultdict(list)
        for number, analysis in enumerate(self.analyses):
            for key in analysis.strengths:
                self.holders[key].append(number)
        self.rarity = {key: math.log(2 + len(entries) / len(held)) for key, held in self.holders.items()}
        self.unseen = math.log(2 + len(entries) / 8)
        added = (
            form for entry in entries if entry.source == "table" for forms in entry.names for form in forms
        )
        self.speller = Speller(lexicon, filter(None, map(split, added)), self.rarity)
        self._sizes: dict[int, list[float]] = {}

    def mentions_game(self, units: Units) -> bool:
        return any(term.key == self.lexicon.title for term in self.lexicon.terms(units))

    def hits(self, units: Units) -> list[Hit]:
        scores = self._scores(units)
        for guess in self.speller.guesses(units):
            for number, score in self._scores(guess, guessed=True).items():
                scores[number] = max(score * GUESSED, scores.get(number, 0))
        return [Hit(score, self.entries[number]) for number, score in sorted(scores.items())]

    def _scores(self, units: Units, *, guessed: bool = False) -> dict[int, float]:
        terms = self.lexicon.terms(units)
        if any(term.kind is Kind.ELSEWHERE and term.key not in self.rarity for term in terms):
            return {}
        bag = _bag(self.lexicon, terms)
        query = {key: weight * self.rarity.get(key, self.unseen) for key, weight in bag.items()}
        total, doubt = sum(query.values()), self._strangeness(terms)
        evidence = {
            term.key: EVIDENCE[Kind.EVERYDAY_NAME if guessed and term.kind is Kind.NAME else term.kind]
            for term in terms
            if term.kind in EVIDENCE
        }
        covered: dict[int, float] = defaultdict(float)
        support: dict[int, float] = defaultdict(float)
        for key, weight in query.items():
            for number in self.holders.get(key, ()):
                covered[number] += weight * self.analyses[number].strengths[key] / total
                support[number] += evidence.get(key, 0)
        scores = {}
        for number, coverage in Counter(covered).most_common(SHORTLIST):
            likeness = self._likeness(number, query, total)
            answers = likeness >= SAME_QUESTION or support[number] >= max(MIN_EVIDENCE, doubt)
            if answers and (score := (coverage + likeness) / 2) >= MIN_SCORE:
                scores[number] = score
        return scores

    def _likeness(self, number: int, query: Bag, total: float) -> float:
        """The weighted Dice overlap of the query with the entry's closest title, name or ask."""
        phrasings = self.analyses[number].phrasings
        if number not in self._sizes:
            self._sizes[number] = [sum(w * self.rarity[key] for key, w in bag.items()) for bag in phrasings]
        overlaps = (
            2 * sum(query[key] for key in bag if key in query) / (total + size)
            for bag, size in zip(phrasings, self._sizes[number], strict=True)
        )
        return max(overlaps, default=0)

    def _strangeness(self, terms: Sequence[Term]) -> float:
        """About how many of the query's words are in no entry and no word list."""
        loose = [term for term in terms if term.kind in UNLISTED]
        pairs = [term for term in loose if term.kind is Kind.PAIR]
        paired = {place for pair in pairs for place in (pair.start, pair.start + 1)}
        familiar = {
            place for pair in pairs if pair.key in self.rarity for place in (pair.start, pair.start + 1)
        }
        strange = 0.0
        for term in loose:
            if term.kind is Kind.WORD:
                strange += term.key not in self.rarity
            elif term.kind is Kind.CHARACTER and term.start not in familiar:
                strange += 0.5 if term.start in paired else 0.3 if term.key in self.rarity else 0.7
        return strange
