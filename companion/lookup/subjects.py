"""The characters, cards and missions that a question names, and how well an entry fits them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.lookup.lexicon import NAMES, Term, TermKind, Units, is_han
from companion.packs.entry import Entry

EACH_FURTHER = 0.06  # what a ruling gains for each subject of the question that it concerns, after the first
# A few words ask what a card does, and many ask for a ruling on it. These give the share of its score that
# a ruling keeps: at least, more for each term of the question, and at most.
LEAST, EACH_TERM, MOST = 0.8, 0.02, 1.1
UNNAMED = 0.8  # the share of its score that a ruling keeps when the question isn't about its subject


class Subject(NamedTuple):
    cards: tuple[Entry, ...]  # that may be meant, the likeliest first: 韩梅 is four characters
    is_certain: bool  # the word wasn't loose slang, or everyday English that is also a skill's name
    by_skill: bool

    @property
    def card(self) -> Entry:
        return self.cards[0]

    def is_among(self, ids: Sequence[str]) -> bool:
        return any(each.id in ids for each in self.cards)


class Subjects:
    """Those of one game, by each name that stands for them."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        cards = [each for each in entries if each.is_card]
        self.by_id = {each.id: each for each in cards}
        self._meanings: dict[str, list[Entry]] = defaultdict(list)
        for card in cards:
            for forms in card.names:
                self._meanings[forms[0]].append(card)
        characters = [each for each in cards if each.is_character]
        for card in characters:
            name = card.title.zh
            self._meanings[name] += (e for e in characters if e is not card and name in e.title.zh)

    def named(self, units: Units, terms: Sequence[Term]) -> list[Subject]:
        """A character and its skill are one subject."""
        found: list[Subject] = []
        for term in terms:
            if cards := self._meanings.get(term.key):
                by_skill = term.key != cards[0].title.zh
                _add(found, Subject(tuple(cards), _is_certain(units, term, cards[0], by_skill), by_skill))
        return found

    def without_characters(self, units: Units, terms: Sequence[Term]) -> Units:
        """The question as it would be asked of any player."""
        dropped = {
            place
            for term in terms
            if any(each.is_character for each in self._meanings.get(term.key, ()))
            for place in range(term.start, term.end)
        }
        return tuple(unit for place, unit in enumerate(units) if place not in dropped)


def _is_certain(units: Units, term: Term, card: Entry, by_skill: bool) -> bool:
    if by_skill:
        return term.kind is TermKind.NAME or is_han(units[term.start])
    shares_character = any(unit in term.key for unit in units[term.start : term.end] if is_han(unit))
    return term.kind in NAMES or card.is_character or shares_character


def _add(found: list[Subject], new: Subject) -> None:
    for place, old in enumerate(found):
        if shared := tuple(each for each in old.cards if new.is_among([each.id])):
            found[place] = Subject(shared, old.is_certain or new.is_certain, old.by_skill or new.by_skill)
            return
    found.append(new)


def is_raised(ruling: Entry, named: Sequence[Subject], by_id: Mapping[str, Entry]) -> bool:
    """The question names what the ruling is about, and any character that its title sets against that."""
    others = [by_id[id] for id in ruling.also if id in by_id and by_id[id].is_character]
    is_pair = any(forms[0] in ruling.title.zh for each in others for forms in each.names)
    sides = (ruling.about, [each.id for each in others]) if is_pair else (ruling.about,)
    return all(any(each.is_among(ids) for each in named) for ids in sides)


def fitted(
    score: float, entry: Entry, named: Sequence[Subject], length: int, by_id: Mapping[str, Entry]
) -> float:
    """A ruling rises for concerning several of the question's subjects, and falls if it is about another."""
    if not entry.about:
        return score
    if not is_raised(entry, named, by_id):
        return score * UNNAMED
    concerned = [each for each in named if each.is_among(entry.subjects)]
    return score * min(LEAST + EACH_TERM * length, MOST) + EACH_FURTHER * (len(concerned) - 1)
