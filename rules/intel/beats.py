"""What happened to each seat, in order. A correction is no event: the story is told as it was corrected."""

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from rules.core.model import SeatId
from rules.intel.box import Intel
from rules.intel.deliveries import MAX_DELIVERIES, Deliveries, reconciled
from rules.intel.state import Delivery, State, Status


class Arrival(NamedTuple):
    intel: Intel
    how: str  # as a delivery has it
    sender: SeatId | None


class Beat(NamedTuple):
    """One change to one seat, in the order they happened."""

    seat: SeatId
    turn_number: int
    gained: tuple[Intel, ...] = ()
    lost: tuple[Intel, ...] = ()
    held: tuple[Intel, ...] = ()  # afterwards
    status: Status | None = None  # only where it changed: a death, going home, or being brought back
    killers: tuple[SeatId, ...] = ()
    arrivals: tuple[Arrival, ...] = ()  # how each of `gained` came


@dataclass
class Stay:
    """One intel's time at one seat, in steps of the game."""

    delivery: Delivery  # as last corrected
    came: int | None  # None if it was there from the start
    went: int | None = None


def _lists(played: Sequence[State]) -> Iterator[tuple[Deliveries, Deliveries]]:
    """Before and after each step. For states that are older than the list, it is made up from their intel."""
    for before, after in pairwise(played):
        known = before.deliveries or reconciled(before).deliveries
        is_kept = before.deliveries or after.deliveries
        yield known, after.deliveries if is_kept else reconciled(after.but(deliveries=known)).deliveries


def _changed(before: Deliveries, after: Deliveries) -> tuple[dict[int, Delivery], dict[int, Delivery]]:
    """Both by id, from where they begin to differ: a step touches few, and a long game has many."""
    if before and after and before[0].id != after[0].id and before[1:] == after[:-1]:  # a full list moved up
        return {before[0].id: before[0]}, {after[-1].id: after[-1]}
    start = sum(takewhile(bool, map(operator.is_, before, after)))
    return {each.id: each for each in before[start:]}, {each.id: each for each in after[start:]}


def stays(played: Sequence[State]) -> list[Stay]:
    ended: list[Stay] = []
    listed: dict[int, Stay] = {}
    for step, (before, after) in enumerate(_lists(played)):
        if step == 0 or not played[step].deliveries:  # a list that was made up has new ids
            held = [each for each in listed.values() if each.went is None]
            ended += (each for each in listed.values() if each.went is not None)
            listed = {each.id: _taken_from(held, each) for each in before}
        was, now = _changed(before, after)
        for each in now.values():
            stay = listed.setdefault(each.id, Stay(each, step))
            stay.went = (stay.went if stay.delivery.gone else step) if each.gone else None
            stay.delivery = each
        dropped = [listed.pop(each) for each in was.keys() - now.keys()]
        ended += dropped if len(after) == MAX_DELIVERIES else ()  # for want of room, and not deleted
    return [*ended, *listed.values()]


def _taken_from(held: list[Stay], delivery: Delivery) -> Stay:
    alike = (at for at, each in enumerate(held) if each.delivery.to == delivery.to)
    at = next((at for at in alike if held[at].delivery.intel == delivery.intel), None)
    return Stay(delivery, None if at is None else held.pop(at).came)


def beats(played: Sequence[State], turns: Sequence[int], intel: Sequence[Stay]) -> list[Beat]:
    """`turns` has the turn that each state is in."""
    found: dict[tuple[int, int, int], Beat] = {}
    chairs = {seat: at for at, seat in enumerate(played[-1].order)}
    # Intel from a later player begins their turn in the same step.
    turn_of = [*turns]
    for stay in intel:
        if stay.came is not None:
            turn_of[stay.came] = max(turn_of[stay.came], stay.delivery.turn or 0)

    def add(step: int, new: Beat) -> None:
        old = found.get(key := (new.turn_number, step, chairs[new.seat]), Beat(new.seat, new.turn_number))
        found[key] = new._replace(
            gained=old.gained + new.gained,
            lost=old.lost + new.lost,
            arrivals=old.arrivals + new.arrivals,
        )

    held: dict[SeatId, Counter[Intel]] = {seat: Counter() for seat in chairs}
    for stay in intel:
        card, turn = stay.delivery, 0
        if stay.came is None:
            held[card.to][card.intel] += 1
        else:
            turn = card.turn or turn_of[stay.came]
            came = Arrival(card.intel, card.how, card.sender)
            add(stay.came, Beat(card.to, turn, gained=(card.intel,), arrivals=(came,)))
        if stay.went is not None:
            add(stay.went, Beat(card.to, max(turn, turn_of[stay.went]), lost=(card.intel,)))
    for step, (before, after) in enumerate(pairwise(played)):
        for player in after.players if after.exits != before.exits else ():
            if player.alive != before.player(seat := player.seat).alive:
                # Who killed may have been corrected since.
                exits = (*played[-1].exits, *after.exits) if not player.alive else ()
                killers = next((each.killers for each in exits if each.seat == seat), ())
                add(step, Beat(seat, turn_of[step], status=player.status, killers=killers))
    told = []
    for _, beat in sorted(found.items()):
        held[beat.seat].update(beat.gained)
        held[beat.seat].subtract(beat.lost)
        told.append(beat._replace(held=tuple(held[beat.seat].elements())))
    return told
