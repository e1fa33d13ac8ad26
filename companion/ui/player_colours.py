"""Each player's colour. Red, blue and black belong to intel, and gold to the turn."""

import functools
import itertools
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.core.model import SeatId


class PlayerColour(NamedTuple):
    bright: str  # for a name or a line on a dark ground
    deep: str  # for a ground under light text, or a line on paper


# The least alike come first, since most tables are small.
PALETTE = (
    PlayerColour("#5fd08a", "#1e4a2e"),  # green
    PlayerColour("#bd9cf7", "#41306a"),  # violet
    PlayerColour("#4fd6cf", "#14494c"),  # teal
    PlayerColour("#f9a3cd", "#63304c"),  # pink
    PlayerColour("#d3d6db", "#414348"),  # silver
    PlayerColour("#bfe04e", "#434f17"),  # lime
    PlayerColour("#f58a3c", "#623414"),  # orange
    PlayerColour("#e66ff0", "#571c60"),  # orchid
    PlayerColour("#c09c86", "#43332b"),  # cocoa
)


def player_colours(seats: Iterable[SeatId]) -> Mapping[SeatId, PlayerColour]:
    """For all the seats of one game, in any order. A recap therefore has the colours that its game had."""
    return _colours(frozenset(seats))


def _number(seat: SeatId) -> int:
    """Seats are numbered from 1 as they are made, and keep their number all evening."""
    return int("".join(filter(str.isdecimal, seat)) or 1)


@functools.lru_cache(maxsize=256)
def _colours(seats: frozenset[SeatId]) -> Mapping[SeatId, PlayerColour]:
    """Each seat has its number's colour. Where two would share one, the later takes one that is spare."""
    in_order = sorted(seats, key=lambda seat: (_number(seat), seat))
    owners: dict[PlayerColour, SeatId] = {}
    for seat in in_order:
        owners.setdefault(PALETTE[(_number(seat) - 1) % len(PALETTE)], seat)
    own = {seat: colour for colour, seat in owners.items()}
    spare = itertools.chain((each for each in PALETTE if each not in owners), itertools.cycle(PALETTE))
    return {seat: own.get(seat) or next(spare) for seat in in_order}
