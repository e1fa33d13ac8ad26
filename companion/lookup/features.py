"""What a question or an entry is compared by: its terms, each with a weight, and pairs of them."""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from companion.lookup.lexicon import UNLISTED, Lexicon, Term, TermKind, Units, split, stem
from rules.core.model import Words

# How much a term counts, before its rarity. A game's own words count 1.
WEIGHT = {
    TermKind.GENERAL: 0.8,
    TermKind.WORD: 0.55,
    TermKind.PAIR: 0.4,
    TermKind.CHARACTER: 0.45,
    TermKind.FILLER: 0.3,
}
NAME_WEIGHT = 1.3
REPEAT_WEIGHT = 0.7  # 识破能被识破吗 is not the question 识破
TOGETHER_WEIGHT = 0.3  # 死 with 手牌 says more than each does alone
NEAR = 4  # listed terms that are further apart than this make no pair
TITLE_USES = 1.0  # a term of the title counts this many uses more
# An entry with 20 phrasings is half sure of a term that it uses this often.
HALF_SURE = 1.1
FILLER_MARK = "~"

Bag = dict[str, float]


class Profile(NamedTuple):
    names: frozenset[frozenset[str]]  # the gist of each
    phrasings: tuple[Bag, ...]
    users: dict[str, tuple[int, ...]]  # the phrasings that have each term
    strengths: Bag  # from 0 to 1: how much the entry is about each term
    expected: Bag  # how surprising it is for a question about the entry to lack each listed term
    all_expected: float
    # The pieces of all that it says and is asked. The garbage collector would walk a set, but skips this.
    wording: dict[str, None]


def bag_of(lexicon: Lexicon, units: Units, terms: Sequence[Term]) -> Bag:
    bag: Bag = {}
    listed: list[str] = []
    for key, kind, start, end in terms:
        if kind is TermKind.FILLER:
            bag[FILLER_MARK + "".join(units[start:end])] = WEIGHT[kind]
            continue
        if key in lexicon.named:
            if key in bag:
                bag[f"{key} again"] = REPEAT_WEIGHT
            bag[key] = NAME_WEIGHT
        else:
            bag[key] = WEIGHT.get(kind, 1)
        if kind not in UNLISTED:
            for other in listed[-NEAR:]:
                if other != key:
                    bag[f"{other}+{key}" if other < key else f"{key}+{other}"] = TOGETHER_WEIGHT
            listed.append(key)
    return bag


def gist(bag: Bag) -> frozenset[str]:
    return frozenset(key for key in bag if not key.startswith(FILLER_MARK))


def pieces(units: Units) -> set[str]:
    """Each word or character, and each two in a row.

    Terms lose what these keep: the order of words, and which of its synonyms was used.
    """
    words = list(map(stem, filter(str.isalnum, units)))
    return {*words, *map(" ".join, itertools.pairwise(words))}


def _read(lexicon: Lexicon, units: Units) -> Bag:
    return bag_of(lexicon, units, lexicon.terms(units))


@functools.lru_cache(maxsize=4096)
def profile(
    lexicon: Lexicon, title: Words, names: tuple[str, ...], asks: tuple[str, ...], text: str
) -> Profile:
    """Cached, so that a table's edit costs only the entries that it changes."""
    titles = (*title, *names)
    written = [split(each) for each in (*titles, *asks, text)]
    *bags, text_bag = (_read(lexicon, units) for units in written)
    uses: dict[str, float] = dict(Counter(itertools.chain(*bags, text_bag)))
    for key in {key for bag in bags[: len(titles)] for key in bag}:
        uses[key] += TITLE_USES
    # An entry with few phrasings, such as a table's ruling, has had few chances to repeat itself.
    half = HALF_SURE * math.sqrt(len(bags) / 20)
    strengths = {key: count / (count + half) for key, count in uses.items()}
    least = WEIGHT[TermKind.GENERAL]
    listed = Counter(key for bag in bags for key, weight in bag.items() if weight >= least)
    expected = {key: -math.log(1 - count / (len(bags) + 2)) for key, count in listed.items()}
    phrasings, users = tuple(filter(None, bags)), defaultdict(list)
    for place, bag in enumerate(phrasings):
        for key in bag:
            users[key].append(place)
    return Profile(
        frozenset(map(gist, bags[len(title) : len(titles)])),
        phrasings,
        {key: tuple(places) for key, places in users.items()},
        {lexicon.title: 0.5} | strengths,
        expected,
        sum(expected.values()),
        dict.fromkeys(itertools.chain(*map(pieces, written))),
    )
