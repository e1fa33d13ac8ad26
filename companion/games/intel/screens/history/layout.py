"""Where everything goes on an oval table: each seat has a stretch of its rim, and each arrow its own ends."""

import cmath
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.model import SeatId
from rules.intel.box import Intel
from rules.intel.state import Delivery

BESIDE, ABOVE = 58, 46  # the room for names round the table
TOKEN, TAIL = 16, 4  # the room that each end of an arrow takes along the rim
MAT = 23  # how deep a seat's own place is
GAP, LONGEST_MAT = 11, 180


class Bundle(NamedTuple):
    """Deliveries that are alike but for their turn."""

    sender: SeatId | None
    to: SeatId
    intel: Intel
    gone: bool


class Spot(NamedTuple):
    at: complex
    inward: complex

    def inset(self, by: float) -> "Spot":
        return Spot(self.at + self.inward * by, self.inward)


class Stretch(NamedTuple):
    """A seat's own part of the rim."""

    middle: float
    length: float


class Placed(NamedTuple):
    bundle: Bundle
    copies: int
    token: Spot
    tail: Spot | None


class Oval(NamedTuple):
    """A table with round ends, in a picture of this size."""

    width: float
    height: float

    @property
    def radius(self) -> float:
        return min(self.width / 2 - BESIDE, self.height / 2 - ABOVE)

    @property
    def straights(self) -> tuple[float, float]:
        """How long its sides run straight, across and down."""
        return self.width - 2 * (BESIDE + self.radius), self.height - 2 * (ABOVE + self.radius)

    @property
    def length(self) -> float:
        """Along the line where intel lies."""
        return 2 * sum(self.straights) + math.tau * (self.radius - MAT / 2)

    def rim(self, distance: float) -> Spot:
        """This far round the table, counter-clockwise from the bottom, as play goes."""
        across, down = self.straights
        along = (distance + across / 2) % self.length
        bend = math.pi / 2 * (self.radius - MAT / 2)
        pivot, outward = complex(self.width - across, self.height + down) / 2, 1j
        for straight in (across, down, across, down):
            run = min(max(along, 0), straight)
            pivot += outward * -1j * run
            outward *= cmath.rect(1, -math.pi / 2 * min(max(along - straight, 0), bend) / bend)
            along -= straight + bend
        return Spot(pivot + outward * self.radius, -outward)


UPRIGHT = Oval(336, 410)


def bundles(deliveries: Iterable[Delivery]) -> Counter[Bundle]:
    return Counter(Bundle(each.sender, each.to, each.intel, each.gone) for each in deliveries)


def _ends(order: Sequence[SeatId], seat: SeatId, among: Sequence[Bundle]) -> list[tuple[Bundle, bool]]:
    """Each with whether it arrives here. In this order along the rim, one seat's arrows never cross."""
    here = order.index(seat)

    def place(end: tuple[Bundle, bool]) -> tuple[float, int]:
        bundle, arrives = end
        other = bundle.sender if arrives else bundle.to
        there = here if other is None else order.index(other)
        onward = (there - here) % len(order) or len(order) / 2 + 0.25 * (other is None) + 0.1
        nested = among.index(bundle) + 1
        return -onward, nested if (here, arrives) < (there, not arrives) else -nested

    tails = [(each, False) for each in among if each.sender == seat]
    return sorted([*tails, *((each, True) for each in among if each.to == seat)], key=place)


def _stretches(oval: Oval, needs: Sequence[float]) -> list[Stretch]:
    """A busy seat borrows from the quiet ones, but leaves them room for a name."""
    even = oval.length / len(needs)
    wants = [min(max(need + GAP, 0.8 * even), 1.6 * even) for need in needs]
    shares = [want * oval.length / sum(wants) for want in wants]
    return [
        Stretch(upto - (share + shares[0]) / 2, min(share - GAP, LONGEST_MAT))
        for share, upto in zip(shares, itertools.accumulate(shares), strict=True)
    ]


def arrange(
    oval: Oval, order: Sequence[SeatId], deliveries: Iterable[Delivery]
) -> tuple[list[Stretch], list[Placed]]:
    """`order` starts at the bottom."""
    copies = bundles(deliveries)
    all_ends = [_ends(order, seat, list(copies)) for seat in order]
    all_widths = [[TOKEN if arrives else TAIL for _, arrives in ends] for ends in all_ends]
    stretches = _stretches(oval, [sum(widths) for widths in all_widths])
    spots: dict[tuple[Bundle, bool], Spot] = {}
    for stretch, ends, widths in zip(stretches, all_ends, all_widths, strict=True):
        spread = min(1.3, stretch.length / max(1, sum(widths)))
        # Where they would hide each other, the intel lies in two rows.
        rows = itertools.cycle([0, TOKEN] if spread < 0.75 else [0])
        for end, width, upto in zip(ends, widths, itertools.accumulate(widths), strict=True):
            spot = oval.rim(stretch.middle + (upto - (width + sum(widths)) / 2) * spread)
            spots[end] = spot.inset(MAT / 2 + next(rows) if end[1] else MAT - 5)
    placed = [
        Placed(each, count, spots[each, True], spots.get((each, False))) for each, count in copies.items()
    ]
    return stretches, placed


def curve(start: Spot, end: Spot) -> list[complex]:
    """It leaves and arrives square to the rim, and a short one hugs it."""
    reach = 7 + 0.3 * abs(end.at - start.at)
    depth = max(0, ((end.at - start.at) / start.inward).real) if reach < 35 else 0
    return [start.at, start.inset(reach + depth).at, end.inset(reach).at, end.at]
