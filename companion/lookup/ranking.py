"""Scores one game's entries against a query, and decides whether any of them answers it."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from companion.lookup.entry import Entry
from companion.lookup.lexicon import UNLISTED, Kind, Lexicon, Term, Units, is_han, split
from companion.lookup.spelling import Speller

# How much a term counts in ranking, before its rarity.
WEIGHT = {Kind.GENERAL: 0.8, Kind.WORD: 0.8, Kind.PAIR: 0.45, Kind.CHARACTER: 0.3}
NAME_WEIGHT = 1.7
REPEAT_WEIGHT = 0.3  # 识破能被识破吗 is not the question 识破
IN_TEXT = 0.6  # a term that is only in the text, against one in the title or an ask
GUESSED = 0.93
# How far a matching term shows that the query is about the game. A word that no entry has counts 1 against.
EVIDENCE = {
    Kind.NAME: 2.6,
    Kind.EVERYDAY_NAME: 0.8,
    Kind.GAME: 0.6,
    Kind.GENERAL: 0.1,
    Kind.WORD: 0.3,
    Kind.PAIR: 0.3,
}
ONE_CHARACTER = 0.4  # 锁, 卡 and 红 are parts of many other words
MIN_EVIDENCE = 0.4
SAME_QUESTION = 0.85  # the likeness to a title or an ask that needs no other evidence
MIN_SCORE = 0.29
SHORTLIST = 200  # entries that are compared phrasing by phrasing

Bag = dict[str, float]


class Analysis(NamedTuple):
    phrasings: tuple[Bag, ...]
    strengths: Bag


class Hit(NamedTuple):
    score: float
    entry: Entry


def _bag(lexicon: Lexicon, terms: Sequence[Term]) -> Bag:
    bag: Bag = {}
    for term in terms:
        if term.key in lexicon.named:
            if term.key in bag:
                bag[f"{term.key} again"] = REPEAT_WEIGHT
            bag[term.key] = NAME_WEIGHT
        elif term.kind is not Kind.FILLER:
            bag[term.key] = WEIGHT.get(term.kind, 1)
    return bag


def _evidence(term: Term, units: Units, *, guessed: bool) -> float:
    if term.kind is Kind.GAME and term.end - term.start == 1 and is_han(units[term.start]):
        return ONE_CHARACTER
    return EVIDENCE.get(Kind.EVERYDAY_NAME if guessed and term.kind is Kind.NAME else term.kind, 0)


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

    def hits(self, units: Units, *, guessing: bool) -> list[Hit]:
        scores = self._scores(units)
        for guess in self.speller.guesses(units) if guessing else ():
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
        evidence = {term.key: _evidence(term, units, guessed=guessed) for term in terms}
        covered: dict[int, float] = defaultdict(float)
        support: dict[int, float] = defaultdict(float)
        for key, weight in query.items():
            for number in self.holders.get(key, ()):
                strength = self.analyses[number].strengths[key]
                covered[number] += weight * strength / total
                support[number] += evidence.get(key, 0) * strength
        quotes = not doubt and any(term.kind in (Kind.PAIR, Kind.WORD) for term in terms)
        scores = {}
        for number, coverage in Counter(covered).most_common(SHORTLIST):
            likeness = self._likeness(number, query, total)
            quoted = quotes and query.keys() <= self.analyses[number].strengths.keys()
            answers = quoted or likeness >= SAME_QUESTION or support[number] >= max(doubt, MIN_EVIDENCE)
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
                strange += 0.5 if term.start in paired else 0.2 if term.key in self.rarity else 0.7
        return strange
