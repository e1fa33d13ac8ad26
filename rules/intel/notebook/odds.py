"""Exact odds: every deal that fits what a seat has seen, and its 试探 notes, is taken as equally likely."""

import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.model import SeatId
from rules.intel.box import IDENTITIES, Identity
from rules.intel.notebook.cards import Cards
from rules.intel.notebook.model import Notebook, Probe
from rules.intel.view import Public

Possible = dict[SeatId, frozenset[Identity]]  # by card


class Odds(NamedTuple):
    deals: int  # how many fit; with none there are no chances
    chances: dict[SeatId, dict[Identity, Fraction]]  # for each seat that has an identity
    conflict: tuple[int, ...] = ()  # notes that can't all be true, though without any one of them they can


@functools.lru_cache(4096)
def _count(cards: tuple[frozenset[Identity], ...], left: tuple[int, ...]) -> int:
    if not cards:
        return int(not any(left))
    return sum(
        _count(cards[1:], (*left[:index], left[index] - 1, *left[index + 1 :]))
        for index, identity in enumerate(IDENTITIES)
        if left[index] and identity in cards[0]
    )


def _deals(public: Public, possible: Possible) -> int:
    left_over = [frozenset(IDENTITIES)] * (sum(public.split) - len(possible))
    return _count((*possible.values(), *left_over), public.split)


def _possible(public: Public, cards: Cards, probes: Sequence[Probe]) -> Possible:
    possible = {each.seat: frozenset(IDENTITIES) for each in public.seats}
    possible |= {card: frozenset([identity]) for card, identity in cards.seen.items()}
    for probe in probes:
        possible[probe.dealt_to] &= probe.leaves
    return possible


def _conflict(public: Public, cards: Cards, probes: list[Probe]) -> tuple[int, ...]:
    for probe in tuple(probes):
        others = [each for each in probes if each is not probe]
        if not _deals(public, _possible(public, cards, others)):
            probes = others
    return tuple(each.id for each in probes)


def odds(public: Public, cards: Cards, notebook: Notebook) -> Odds | None:
    """None at a table that has switched them off."""
    if public.options.notebook != "odds":
        return None
    if not cards.is_traced:
        return Odds(0, {})
    probes = [each for each in notebook.probes if not each.set_aside]
    possible = _possible(public, cards, probes)
    if not (deals := _deals(public, possible)):
        return Odds(0, {}, _conflict(public, cards, probes))

    def chance(card: SeatId, identity: Identity) -> Fraction:
        return Fraction(_deals(public, {**possible, card: possible[card] & {identity}}), deals)

    return Odds(
        deals, {seat: {each: chance(card, each) for each in IDENTITIES} for seat, card in cards.held.items()}
    )
