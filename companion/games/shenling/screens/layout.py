"""Seats as tiles round the edge of the screen. A ring's seats are too small to hold two counters."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.ui import kit, theme
from companion.ui.events import part
from rules.core.model import SeatId

# How many tiles are in each row, from the top, by table size.
TALL = {2: (1, 1), 3: (2, 1), 4: (2, 2), 5: (2, 2, 1), 6: (2, 2, 2)}
WIDE = TALL | {5: (3, 2), 6: (3, 3)}
EDGE = 6
GAP = 10
ARROW = 16
# Quarter turns clockwise, by the edge of the screen at which the player sits.
BOTTOM, LEFT, TOP, RIGHT = range(4)


class Tile(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    turns: int = BOTTOM


def _edge(row: int, place: int, seats: int, *, wide: bool) -> int:
    """People sit along a phone's long sides, and one alone in a row sits at its end."""
    if wide or seats == 1:
        return TOP if row == 0 else BOTTOM
    return RIGHT if place else LEFT


def tiles(count: int, width: float, height: float, *, wide: bool, flat: bool = False) -> tuple[Tile, ...]:
    """Counter-clockwise from the bottom. On a `flat` screen, each faces the edge that it lies along."""

    def shares(room: float, parts: int) -> list[tuple[float, float]]:
        size = (room - 2 * EDGE - (parts - 1) * GAP) / parts
        return [(EDGE + index * (size + GAP), size) for index in range(parts)]

    plan = (WIDE if wide else TALL)[count]
    top, *middle, bottom = (
        [
            Tile(x, y, across, down, _edge(row, place, seats, wide=wide) if flat else BOTTOM)
            for place, (x, across) in enumerate(shares(width, seats))
        ]
        for row, (seats, (y, down)) in enumerate(zip(plan, shares(height, len(plan)), strict=True))
    )
    mine = (len(bottom) - 1) // 2
    right, left = (row[1] for row in middle), (row[0] for row in middle)
    return (*bottom[mine:], *right, *reversed(top), *left, *bottom[:mine])


def _arrow(tile: Tile, following: Tile) -> ft.Control:
    """In the gap between two tiles, pointing the way that play passes."""
    if tile.top == following.top:
        x = max(tile.left, following.left) - GAP / 2
        y, angle = tile.top + tile.height / 2, 0 if following.left > tile.left else math.pi
    else:
        narrow, rising = min(tile, following, key=lambda each: each.width), following.top < tile.top
        x = narrow.left + narrow.width * (0.65 if rising else 0.35)
        y, angle = max(tile.top, following.top) - GAP / 2, -math.pi / 2 if rising else math.pi / 2
    return ft.Icon(
        ft.Icons.PLAY_ARROW,
        size=ARROW,
        color=theme.FADED,
        rotate=angle,
        left=x - ARROW / 2,
        top=y - ARROW / 2,
    )


@part
def _direction(places: tuple[Tile, ...], width: float, height: float) -> ft.Control:
    return ft.Stack(list(map(_arrow, places, (*places[1:], places[0]))), width=width, height=height)


def draw(
    places: tuple[Tile, ...], seats: Sequence[tuple[SeatId, ft.Control]], width: float, height: float
) -> ft.Control:
    placed = (
        kit.keyed(seat, control, left=tile.left, top=tile.top, width=tile.width, height=tile.height)
        for (seat, control), tile in zip(seats, places, strict=True)
    )
    return ft.Stack([_direction(places, width, height), *placed], width=width, height=height)
