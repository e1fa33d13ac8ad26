"""The story of a finished game."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.turn_count import turn_numbers
from rules.intel.beats import Beat, Stay, beats, stays
from rules.intel.box import FACTION_COLOUR, Identity, has_colour
from rules.intel.state import Delivery, State
from rules.intel.tracking.turns import records_play
from rules.intel.view import Public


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


class NewIdentity(NamedTuple):
    seat: SeatId
    turn_number: int
    identity: Identity | None


class Recap(NamedTuple):
    end: Public
    dealt: dict[SeatId, Identity | None]  # differs from the end where a skill has moved an identity
    beats: tuple[Beat, ...]
    deciding: int | None  # the beat that ended the game, unless a claim or the host did
    sides: Sides
    turns: dict[int, SeatId]  # whose each was, where that is known
    new_identities: tuple[NewIdentity, ...]


def _ranked(given: dict[tuple[SeatId, Identity], list[Delivery]]) -> tuple[Deeds, ...]:
    deeds = (Deeds(seat, side, tuple(deliveries)) for (seat, side), deliveries in given.items())
    return tuple(sorted(deeds, key=lambda each: -len(each.deliveries)))


def _just_before(played: Sequence[State], turns: Sequence[int], stay: Stay) -> State | None:
    """None for intel that was only counted afterwards. One that was forgotten goes by its own turn."""
    turn = stay.delivery.turn
    if stay.came is None or turn is None:
        return None
    return played[next(step for step in range(stay.came, -1, -1) if turns[step] <= turn or step == 0)]


def _sides(
    played: Sequence[State], deliveries: Sequence[Delivery], just_before: dict[int, State | None]
) -> Sides:
    """Each delivery is judged by the identities just before it landed, since a fatal one can move them."""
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


def _deciding(played: Sequence[State], told: Sequence[Beat]) -> int | None:
    """Play stops at a declaration, so this is the last beat of the seat that it came from."""
    for before, after in pairwise(played):
        if (before.stage, after.stage) == ("playing", "declared"):
            pairs = ((before.player(each.seat), each) for each in after.players)
            changed = [(was, now) for was, now in pairs if (was.intel, was.status) != (now.intel, now.status)]
            changed.sort(key=lambda pair: len(pair[1].intel) < len(pair[0].intel))  # a move is its taker's
            own = (at for _, now in changed for at in reversed(range(len(told))) if told[at].seat == now.seat)
            return next(own, None)
    return None


def _whose_turns(played: Sequence[State], turns: Sequence[int], told: Sequence[Beat]) -> dict[int, SeatId]:
    """A turn that began and ended in one step is in no state, and is its sender's."""
    sent = ((beat.turn_number, each.sender) for beat in told for each in beat.arrivals if each.how == "sent")
    senders = {number: sender for number, sender in sent if sender}
    return senders | {number: state.turn for number, state in zip(turns, played, strict=True)}


def _new_identities(
    played: Sequence[State], turns: Sequence[int], seats: Sequence[SeatId]
) -> tuple[NewIdentity, ...]:
    return tuple(
        NewIdentity(seat, number, after.player(seat).identity)
        for seat in seats
        for number, (before, after) in zip(turns, pairwise(played), strict=False)
        if before.player(seat).identity != after.player(seat).identity
    )


def recap(states: Sequence[State], end: Public) -> Recap:
    if states[-1].stage != "over":
        raise ValueError("only a finished game has a recap")
    played = [state for state in states if state.stage != "choosing"]
    turns, intel = turn_numbers(played, records_play), stays(played)
    told = beats(played, turns, intel)
    dealt = {player.seat: player.identity for player in played[0].players}
    just_before = {each.delivery.id: _just_before(played, turns, each) for each in intel}
    sides = _sides(played, end.deliveries or (), just_before)
    deciding = _deciding(played, told) if end.declarations else None
    whose, taken = _whose_turns(played, turns, told), _new_identities(played, turns, sides.changed)
    return Recap(end, dealt, tuple(told), deciding, sides, whose, taken)
