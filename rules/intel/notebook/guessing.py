"""Who guessed best, among those who show their marks."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.model import SeatId
from rules.intel.box import Identity
from rules.intel.view import Public

Guesses = Mapping[SeatId, Identity]


class Guesser(NamedTuple):
    name: str
    right: dict[SeatId, Identity]
    wrong: dict[SeatId, Identity]
    is_best: bool = False


def _judged(end: Public, name: str, guesses: Guesses) -> Guesser:
    """Against the identities at the end, so a mark on a seat that has none is neither right nor wrong."""
    judged = [each for each in end.seats if each.identity and each.seat in guesses]
    right = {each.seat: guesses[each.seat] for each in judged if guesses[each.seat] == each.identity}
    return Guesser(name, right, {each.seat: guesses[each.seat] for each in judged if each.seat not in right})


def _rank(guesser: Guesser) -> tuple[int, int]:
    return -len(guesser.right), len(guesser.wrong)


def ranking(end: Public, shown: Mapping[str, Guesses]) -> list[Guesser]:
    """The most right come first, and of those the fewest wrong. Nobody is best with none right."""
    ranked = sorted((_judged(end, name, guesses) for name, guesses in shown.items()), key=_rank)
    return [each._replace(is_best=bool(each.right) and _rank(each) == _rank(ranked[0])) for each in ranked]
