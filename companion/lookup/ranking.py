"""Scores one game's entries against a query, and decides whether the query is about the game at all."""

import heapq
import math
import operator
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from companion.jobs import Job
from companion.lookup.features import Bag, Profile, bag_of, gist, pieces, profile
from companion.lookup.lexicon import UNLISTED, Lexicon, Term, TermKind, Units, is_han, split
from companion.lookup.spelling import Speller
from companion.lookup.subjects import Subject, Subjects, fitted
from companion.packs.entry import Entry

# A score's parts: how much of the query the entry covers, and how like its closest phrasing the query is.
COVERAGE, LIKENESS = 0.65, 0.35
# These two were fitted by leaving out an eighth of the asks at a time and searching for them.
LACKING = 0.047  # what an entry loses for the usual terms that the query lacks
WORDING = 0.085  # what it gains for having the query's very words
RARITY_POWER = 0.7
UNSEEN = 1.4  # the rarity of a term that no entry has
NAMED = 1.0  # the score of an entry whose name is the query, filler apart
GUESSED = 0.93
CERTAIN = 0.75  # with an answer this good, the query is not a misspelling
SURE = 0.48  # a weaker best answer is too often wrong to be shown as the answer
# What a general rule keeps of its score for the query without its characters, and without their skills.
ANY_PLAYER, ANY_SKILL = 1.0, 0.75
OWN_BUSINESS = 0.6  # what it loses of that if the character's own text covers all the rest
SHORTLIST = 24  # entries that are compared phrasing by phrasing
# How far a term shows that the query is about the game.
EVIDENCE = {TermKind.NAME: 2.6, TermKind.EVERYDAY_NAME: 0.8, TermKind.GAME: 0.6, TermKind.GENERAL: 0.1}
ONE_CHARACTER = 0.4  # 锁, 卡 and 红 are parts of many other words
MAX_EVIDENCE = 3
MAX_STRANGENESS = 1.5  # a story told at the table has many words that are beside the point
# A query is about the game if its best score reaches a bar. The bar falls with the query's evidence and
# with what it shares with that entry, and rises with its strange words.
BAR, BAR_SLOPE, HIGHEST_BAR = 0.92, 0.28, 0.7


class Hit(NamedTuple):
    score: float
    entry: Entry
    named: Sequence[Subject] = ()  # by the query, as it was read for this hit


def _evidence(term: Term, units: Units, *, guessed: bool) -> float:
    if term.kind is TermKind.GAME and term.end - term.start == 1 and is_han(units[term.start]):
        return ONE_CHARACTER
    return EVIDENCE.get(TermKind.EVERYDAY_NAME if guessed and term.kind is TermKind.NAME else term.kind, 0)


def _text(entry: Entry) -> str:
    """What a table wrote stands in both languages, and is read once."""
    text = "\n".join(entry.text)
    return "\n".join(dict.fromkeys(re.split("\n|：|: ", text))) if entry.source == "table" else text


class Ranker:
    def __init__(self, lexicon: Lexicon, entries: Sequence[Entry]) -> None:
        self.lexicon, self.entries = lexicon, entries
        self.profiles: list[Profile] = []
        self.holders: dict[str, tuple[int, ...]] = {}  # lists would slow every garbage collection
        added = (
            form for entry in entries if entry.source == "table" for forms in entry.names for form in forms
        )
        self.speller = Speller(lexicon, filter(None, map(split, added)), self.holders)
        self.subjects = Subjects(entries)
        self._places = {entry.id: number for number, entry in enumerate(entries)}
        self._rarities = [UNSEEN]  # by how many entries hold a term
        self._rarities += (
            math.log(2 + len(entries) / held) ** RARITY_POWER for held in range(1, len(entries) + 1)
        )
        self._lengths: dict[int, list[float]] = {}

    def indexing(self) -> Job[None]:
        """Reads the entries that are still unread. It must finish before any search."""
        while (number := len(self.profiles)) < len(self.entries):
            entry = self.entries[number]
            names = tuple(form for forms in entry.names for form in forms)
            self.profiles.append(profile(self.lexicon, entry.title, names, entry.asks, _text(entry)))
            for key in self.profiles[number].strengths:
                self.holders[key] = (*self.holders.get(key, ()), number)
            yield

    def _rarity(self, key: str) -> float:
        return self._rarities[len(self.holders.get(key, ()))]

    def claim(self, units: Units) -> tuple[bool, bool]:
        """Whether the query names the game, and whether it has a name that means nothing outside it."""
        terms = self.lexicon.terms(units)
        if any(term.key == self.lexicon.title for term in terms):
            return True, True
        return False, any(term.kind is TermKind.NAME and is_han(units[term.start]) for term in terms)

    def hits(self, units: Units, *, guessing: bool) -> list[Hit]:
        """For the query as it is written, or else for what it may have been meant to say."""
        queries = self.speller.guesses(units) if guessing else [units]
        return [hit for query in queries for hit in self._hits(query, guessed=guessing)]

    def _hits(self, units: Units, *, guessed: bool) -> list[Hit]:
        terms = self.lexicon.terms(units)
        named, scores = self.subjects.named(units, terms), self._scores(units, terms, guessed=guessed)
        if scores and any(each.card.is_character for each in named):
            rest = self.subjects.without_characters(units, terms)
            for number, score in self._general_rules(rest, named, guessed=guessed).items():
                scores[number] = max(scores.get(number, 0), score)
        scored = ((score, self.entries[number]) for number, score in scores.items())
        return [
            Hit(
                fitted(score, entry, named, len(terms), self.subjects.by_id) * (GUESSED if guessed else 1),
                entry,
                named,
            )
            for score, entry in scored
        ]

    def _general_rules(self, rest: Units, named: Sequence[Subject], *, guessed: bool) -> dict[int, float]:
        """The scores for a query without its characters, the less if their own texts speak of the rest."""
        terms = self.lexicon.terms(rest)
        query = self._weighed(bag_of(self.lexicon, rest, terms))
        own = (
            self.profiles[self._places[card.id]] for each in named for card in each.cards if card.is_character
        )
        covered = max(sum(query[key] * each.strengths.get(key, 0) for key in query) for each in own)
        share = ANY_SKILL if any(each.by_skill for each in named) else ANY_PLAYER
        share -= OWN_BUSINESS * covered / (sum(query.values()) or 1)
        scores = self._scores(rest, terms, guessed=guessed)
        return {number: score * share for number, score in scores.items() if not self.entries[number].is_card}

    def _weighed(self, bag: Bag) -> Bag:
        return {key: weight * self._rarity(key) for key, weight in bag.items()}

    def _scores(self, units: Units, terms: Sequence[Term], *, guessed: bool) -> dict[int, float]:
        kinds = {term.kind for term in terms}
        elsewhere = any(term.kind is TermKind.ELSEWHERE and term.key not in self.holders for term in terms)
        if kinds <= {TermKind.FILLER} or (elsewhere and (guessed or TermKind.NAME not in kinds)):
            return {}
        bag = bag_of(self.lexicon, units, terms)
        query = self._weighed(bag)
        covered: dict[int, float] = defaultdict(float)
        for key, weight in query.items():
            for number in self.holders.get(key, ()):
                covered[number] += weight * self.profiles[number].strengths[key]
        shortlist = heapq.nlargest(SHORTLIST, covered, key=covered.__getitem__)
        for number in shortlist:
            covered[number] += self._inherited(number, query)
        total, length = sum(query.values()), math.hypot(*query.values())
        squares = {key: weight * weight / length for key, weight in query.items()}
        scores = {
            number: COVERAGE * covered[number] / total + LIKENESS * self._likeness(number, squares)
            for number in shortlist
        }
        if not scores:
            return {}
        best = max(scores, key=scores.__getitem__)
        strengths = self.profiles[best].strengths
        quotes = TermKind.PAIR in kinds and not guessed and bag.keys() <= strengths.keys()
        shared = sum(weight * strengths.get(key, 0) for key, weight in bag.items())
        balance = self._evidence(units, terms, guessed=guessed) + shared - self._strangeness(terms)
        if not quotes and scores[best] < min(BAR - BAR_SLOPE * balance, HIGHEST_BAR):
            return {}
        named = {number: NAMED for number in scores if gist(bag) in self.profiles[number].names}
        return self._reordered(scores, bag, pieces(units)) | named

    def _inherited(self, number: int, query: Bag) -> float:
        """A question for a ruling retells the skill, so a ruling also covers what its card's text does."""
        cards = [self.profiles[self._places[id]] for id in self.entries[number].about if id in self._places]
        own = self.profiles[number].strengths
        return sum(
            weight * max(0, *(each.strengths.get(key, 0) - own.get(key, 0) for each in cards))
            for key, weight in (query.items() if cards else ())
        )

    def _reordered(self, scores: dict[int, float], bag: Bag, wording: set[str]) -> dict[int, float]:
        """Entries rise for the query's wording, and fall for their usual terms that it lacks.

        The best score stays as it was, since it is compared with other games' and with fixed limits.
        """
        moved = {}
        for number, score in scores.items():
            each = self.profiles[number]
            echoed = len(wording & each.wording.keys()) / math.sqrt(len(wording))
            # 截获 alone isn't asking about 锁定.
            lacking = each.all_expected - sum(each.expected[key] for key in bag if key in each.expected)
            moved[number] = score + WORDING * echoed - LACKING * lacking
        lift = max(scores.values()) - max(moved.values())
        return {number: score + lift for number, score in moved.items()}

    def _likeness(self, number: int, squares: Bag) -> float:
        """The cosine of the query with the entry's closest title, name or ask."""
        phrasings = self.profiles[number].phrasings
        if number not in self._lengths:
            self._lengths[number] = [
                math.hypot(*[weight * self._rarity(key) for key, weight in bag.items()]) for bag in phrasings
            ]
        users, products = self.profiles[number].users, [0.0] * len(phrasings)
        for key, square in squares.items():
            for place in users.get(key, ()):
                products[place] += square
        return max(map(operator.truediv, products, self._lengths[number]), default=0)

    def _evidence(self, units: Units, terms: Sequence[Term], *, guessed: bool) -> float:
        known = {
            term.key: _evidence(term, units, guessed=guessed) for term in terms if term.key in self.holders
        }
        return min(sum(known.values()), MAX_EVIDENCE)

    def _strangeness(self, terms: Sequence[Term]) -> float:
        """About how many of the query's words are in no entry and no word list."""
        loose = [term for term in terms if term.kind in UNLISTED]
        pairs = [term for term in loose if term.kind is TermKind.PAIR]
        paired = {place for pair in pairs for place in (pair.start, pair.start + 1)}
        familiar = {
            place for pair in pairs if pair.key in self.holders for place in (pair.start, pair.start + 1)
        }
        strange = 0.0
        for term in loose:
            if term.kind is TermKind.WORD:
                strange += term.key not in self.holders
            elif term.kind is TermKind.CHARACTER and term.start not in familiar:
                strange += 0.5 if term.start in paired else 0.2 if term.key in self.holders else 0.7
        return min(strange, MAX_STRANGENESS)
