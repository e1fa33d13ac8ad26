"""The table as a ring in seat order, turned so that you are at the bottom."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.ui import kit, theme
from companion.ui.events import part
from rules.core.model import SeatId
from rules.core.ring import starting_at

# How many seats go along the bottom, right, top and left, by table size.
TALL = {1: (1, 0, 0, 0), 2: (1, 0, 1, 0), 3: (1, 0, 2, 0), 4: (1, 1, 1, 1), 5: (1, 1, 2, 1)}
TALL |= {6: (1, 2, 1, 2), 7: (1, 2, 2, 2), 8: (1, 3, 1, 3), 9: (1, 3, 2, 3)}
WIDE = TALL | {6: (1, 1, 3, 1), 7: (3, 1, 2, 1), 8: (3, 1, 3, 1), 9: (3, 1, 4, 1)}
PACKED_SEATS = 9
CORNER = 54  # at the bottom right, which is left to a button
EDGE = 6
TOP = 12  # leaves room for a seat's badges
MIDDLE_WIDTH = 260
NARROWEST_MIDDLE = 124
ROOMY_MIDDLE = 190  # in less height, a middle scrolls if it must


def _crowded(count: int, is_wide: bool) -> tuple[int, int, int, int]:
    """A larger table fills its short sides, and the rest go along the long ones."""
    short = 2 if is_wide else 3
    half, rest = divmod(count - 2 * short, 2)
    return (half, short, half + rest, short) if is_wide else (short, half + rest, short, half)


class Ring(NamedTuple):
    """The room that a ring has, and the size of each seat."""

    width: float
    height: float
    seat_width: float
    seat_height: float

    @property
    def middle(self) -> tuple[float, float]:
        """The width and height left inside the seats."""
        width = min(MIDDLE_WIDTH, self.width - 2 * (self.seat_width + EDGE + 4))
        return width, self.height - 2 * (self.seat_height + TOP + 2)

    def places(self, count: int) -> list[tuple[float, float]]:
        """Seat centres, counter-clockwise from the bottom."""
        places = self._spaced(count)
        is_clear = all(
            abs(x - other_x) >= self.seat_width or abs(y - other_y) >= self.seat_height + 4
            for (x, y), (other_x, other_y) in itertools.combinations(places, 2)
        )
        right, bottom = self.width - CORNER - self.seat_width / 2, self.height - CORNER - self.seat_height / 2
        spares_corner = all(x <= right or y <= bottom for x, y in places)
        return places if (is_clear and spares_corner) or count > PACKED_SEATS else self._packed(count)

    def _packed(self, count: int) -> list[tuple[float, float]]:
        """On a small screen the corners are needed too, all but the bottom right."""
        across, down = (3, 2) if self.width >= 4 * self.seat_width + 2 * EDGE + 6 else (2, 3)
        cells = [
            *((column, down) for column in range(1, across)),
            *((across, row) for row in range(down - 1, 0, -1)),
            *((column, 0) for column in range(across, 0, -1)),
            *((0, row) for row in range(down + 1)),
        ]
        x0, y0 = EDGE + self.seat_width / 2, TOP + self.seat_height / 2
        step_x, step_y = (self.width - 2 * x0) / across, (self.height - 2 * y0 + TOP - 2) / down
        taken = (cells[index * len(cells) // count] for index in range(count))
        return [(x0 + column * step_x, y0 + row * step_y) for column, row in taken]

    def _spaced(self, count: int) -> list[tuple[float, float]]:
        is_wide = self.width > max(self.height * 1.15, 4 * (self.seat_width + EDGE))
        bottom, right, top, left = (WIDE if is_wide else TALL).get(count) or _crowded(count, is_wide)
        x0, y0 = EDGE + self.seat_width / 2, TOP + self.seat_height / 2
        x1, y1 = self.width - x0, self.height - y0

        def spread(seats: int, start: float, end: float, size: float) -> list[float]:
            step = max(abs(end - start) / (seats + (1 if size == self.seat_height else 0.6)), size + 4)
            step = math.copysign(step, end - start)
            return [(start + end) / 2 + (index - (seats - 1) / 2) * step for index in range(seats)]

        along_bottom = [(x, y1) for x in spread(bottom, x0, x1, self.seat_width)]
        return [
            *along_bottom[bottom // 2 :],
            *((x1, y) for y in spread(right, y1, y0, self.seat_height)),
            *((x, y0) for x in spread(top, x1, x0, self.seat_width)),
            *((x0, y) for y in spread(left, y0, y1, self.seat_height)),
            *along_bottom[: bottom // 2],
        ]


_places = functools.lru_cache(maxsize=256)(Ring.places)


@functools.lru_cache(maxsize=64)
def fitted(width: float, height: float, seat_width: float, seat_height: float) -> Ring:
    """With narrower seats where they would squeeze the middle, or where four must go abreast."""
    is_low = height < least_height(seat_height, is_wide=False)
    widest = (width - 2 * EDGE - 9) / 4 if is_low else (width - NARROWEST_MIDDLE) / 2 - EDGE - 4
    return Ring(width, height, min(seat_width, int(widest)), seat_height)


def least_height(seat_height: float, *, is_wide: bool) -> float:
    """For nine seats."""
    return (3 if is_wide else 4) * (seat_height + 6) + TOP - 4


def from_my_chair(order: Sequence[SeatId], me: SeatId | None) -> list[SeatId]:
    return starting_at(order, me) if me is not None and me in order else list(order)


@part
def _track(ring: Ring) -> ft.Control:
    """The table's edge, with an arrow at each corner for the direction of play."""
    x, y = EDGE + ring.seat_width / 2, TOP + ring.seat_height / 2
    radius = 30
    inset = radius * (1 - math.sqrt(0.5)) + 1
    corners = [(1, 1, -45), (1, -1, -135), (-1, -1, 135), (-1, 1, 45)]
    arrows = [
        ft.Icon(
            ft.Icons.PLAY_ARROW,
            size=20,
            color=theme.PAPER_FADED,
            rotate=math.radians(angle),
            left=ring.width / 2 + across * (ring.width / 2 - x - inset) - 10,
            top=ring.height / 2 + down * (ring.height / 2 - y - inset) - 10,
        )
        for across, down, angle in corners
    ]
    edge = ft.Container(
        left=x,
        top=y,
        right=x,
        bottom=y,
        bgcolor="#1b1713",
        border=ft.Border.all(1.5, theme.RULE),
        border_radius=radius,
    )
    return ft.Stack([edge, *arrows], width=ring.width, height=ring.height)


@part
def _placed(ring: Ring, place: tuple[float, float], seat: ft.Control) -> ft.Control:
    left, top = place[0] - ring.seat_width / 2, place[1] - ring.seat_height / 2
    return ft.Container(seat, left=left, top=top, width=ring.seat_width, height=ring.seat_height)


def scrolling(control: ft.Control) -> ft.Control:
    """It fills its parent, and is centred in it for as long as it fits."""
    return ft.Column(
        [control],
        scroll=ft.ScrollMode.AUTO,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )


def draw(ring: Ring, seats: Sequence[ft.Control], middle: ft.Control, *marks: ft.Control) -> ft.Control:
    """`seats` are parts, starting at the bottom. `marks` lie on the table, under everything else."""
    width, height = ring.middle
    if height < ROOMY_MIDDLE:
        middle = scrolling(middle)
    centre = kit.keyed(
        "middle",
        middle,
        left=(ring.width - width) / 2,
        top=(ring.height - height) / 2,
        width=width,
        height=height,
        alignment=kit.CENTRE,
    )
    places = _places(ring, len(seats)) if seats else []
    chairs = [_placed(ring, place, control) for control, place in zip(seats, places, strict=True)]
    return ft.Stack(
        [_track(ring), *marks, centre, *chairs],
        width=ring.width,
        height=ring.height,
        clip_behavior=ft.ClipBehavior.NONE,
    )
