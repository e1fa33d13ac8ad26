"""The story of a finished game."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.turn_count import turn_numbers
from rules.intel.box import FACTION_COLOUR, Identity, Intel, has_colour
from rules.intel.deliveries import reconciled
from rules.intel.state import Delivery, State, Status
from rules.intel.tracking.turns import records_play
from rules.intel.view import Public


class Beat(NamedTuple):
    """One change to one seat, in the order they happened."""

    seat: SeatId
    turn_number: int
    gained: tuple[Intel, ...] = ()
    lost: tuple[Intel, ...] = ()
    held: tuple[Intel, ...] = ()  # afterwards
    status: Status | None = None  # only where it changed: a death, going home, or being brought back
    killers: tuple[SeatId, ...] = ()


class Deeds(NamedTuple):
    """What one player gave to teammates, while on one side."""

    seat: SeatId
    side: Identity
    deliveries: tuple[Delivery, ...]


class Sides(NamedTuple):
    """Whoever did most comes first. A card of a side's colour and black both feeds and poisons."""

    fed: tuple[Deeds, ...]
    poisoned: tuple[Deeds, ...]
    unjudged: int  # intel whose giver, or the sides at the time, nobody knows
    changed: tuple[SeatId, ...]  # whose identity changed hands


class Recap(NamedTuple):
    end: Public
    dealt: dict[SeatId, Identity | None]  # differs from the end where a skill has moved an identity
    beats: tuple[Beat, ...]
    deciding: int | None  # the beat that ended the game, unless a claim or the host did
    sides: Sides


def _difference(one: tuple[Intel, ...], other: tuple[Intel, ...]) -> tuple[Intel, ...]:
    rest = list(one)
    for card in other:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


def _arrived(before: State, after: State) -> list[Delivery]:
    """The deliveries that one step added, oldest first."""
    known = before.deliveries or reconciled(before).deliveries  # a state may be older than the list
    latest = known[-1].id if known else 0
    return list(takewhile(lambda each: each.id > latest, reversed(after.deliveries)))[::-1]


def _ranked(given: dict[tuple[SeatId, Identity], list[Delivery]]) -> tuple[Deeds, ...]:
    deeds = (Deeds(seat, side, tuple(deliveries)) for (seat, side), deliveries in given.items())
    return tuple(
        sorted(
            deeds, key=lambda each: (-sum(not one.guessed for one in each.deliveries), -len(each.deliveries))
        )
    )


def _sides(played: Sequence[State], deliveries: Sequence[Delivery]) -> Sides:
    """Each delivery is judged by the identities just before it landed, since a fatal one can move them."""
    just_before: dict[int, State | None] = {}  # None for intel that was only counted afterwards
    for before, after in pairwise(played):
        just_before |= {
            each.id: None if each.how == "unknown" else before for each in _arrived(before, after)
        }
    identities = {(player.seat, player.identity) for state in played for player in state.players}
    changed = tuple(seat for seat in played[0].order if sum(seat == each for each, _ in identities) > 1)
    fed: dict[tuple[SeatId, Identity], list[Delivery]] = {}
    poisoned: dict[tuple[SeatId, Identity], list[Delivery]] = {}
    unjudged = 0
    for each in deliveries:
        is_undated = just_before.get(each.id) is None and (each.sender in changed or each.to in changed)
        # Moved intel names the seat that it left, and not who moved it.
        if each.sender is None or each.how == "moved" or is_undated:
            unjudged += 1
            continue
        then = just_before.get(each.id) or played[0]
        side = then.player(each.sender).identity
        if side in FACTION_COLOUR and each.sender != each.to and then.player(each.to).identity == side:
            for given, colour in ((fed, FACTION_COLOUR[side]), (poisoned, "black")):
                if has_colour(each.intel, colour):
                    given.setdefault((each.sender, side), []).append(each)
    return Sides(_ranked(fed), _ranked(poisoned), unjudged, changed)


def recap(states: Sequence[State], end: Public) -> Recap:
    if states[-1].stage != "over":
        raise ValueError("only a finished game has a recap")
    played = [state for state in states if state.stage != "choosing"]
    beats: list[Beat] = []
    deciding = None
    for number, (before, after) in zip(turn_numbers(played, records_play), pairwise(played), strict=False):
        earlier = len(beats)
        # Intel from the next player begins their turn in the same step.
        number = next((each.turn for each in _arrived(before, after) if each.turn), number)
        for now in after.players:
            was = before.player(now.seat)
            if (now.intel, now.status) == (was.intel, was.status):
                continue
            gained, lost = _difference(now.intel, was.intel), _difference(was.intel, now.intel)
            status = now.status if now.alive != was.alive else None
            killers = next((each.killers for each in after.exits if status and each.seat == now.seat), ())
            if gained or lost or status:
                beats.append(Beat(now.seat, number, gained, lost, now.intel, status, killers))
        if before.stage == "playing" and after.stage == "declared" and len(beats) > earlier:
            deciding = max(range(earlier, len(beats)), key=lambda i: bool(beats[i].gained or beats[i].status))
    dealt = {player.seat: player.identity for player in played[0].players}
    sides = _sides(played, end.deliveries or ())
    return Recap(end, dealt, tuple(beats), deciding if end.declarations else None, sides)
