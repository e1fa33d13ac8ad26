"""Intel as small shapes that can be counted at a glance. A card of two colours is one shape, half of each."""

import functools
from collections import Counter

import flet as ft

from companion.games.intel.screens.shared.pieces import FILL, shape
from companion.ui import kit, theme
from companion.ui.events import shared
from rules.intel.box import COLOURS, Intel, has_colour

# Like colours lie together, and a card of two lies between its own where it can.
ORDER: tuple[Intel, ...] = ("red", "red_blue", "blue", "blue_black", "red_black", "black")
SIZE, SMALL, GAP = 16, 13, 2
OUTLINE = ft.Border.all(1, theme.PAPER)  # black would not show without it


@functools.cache
def _corners(intel: Intel, size: float) -> ft.BorderRadius:
    colours = [colour for colour in COLOURS if has_colour(intel, colour)]
    left, right = shape(colours[0], size), shape(colours[-1], size)
    return ft.BorderRadius(left.top_left, right.top_right, left.bottom_left, right.bottom_right)


@shared
def token(intel: Intel, size: float = SIZE) -> ft.Control:
    fills = [FILL[colour] for colour in COLOURS if has_colour(intel, colour)]
    halves = ft.LinearGradient(colors=fills, stops=[0.5, 0.5]) if fills[1:] else None
    return ft.Container(
        width=size,
        height=size,
        bgcolor=None if halves else fills[0],
        gradient=halves,
        border=OUTLINE if has_colour(intel, "black") else None,
        border_radius={"red": size, "black": None}.get(intel, _corners(intel, size)),
    )


def _face_down(size: float) -> ft.Control:
    query = kit.text("?", 12, theme.PAPER_INK, centre=True, style=kit.CLOSE_SET)
    return ft.Container(
        query, width=size, height=SIZE + 2, bgcolor=theme.PAPER, border_radius=2, alignment=kit.CENTRE
    )


def row(intel: tuple[Intel, ...], width: float, *, has_visitor: bool = False) -> ft.Control:
    """A visitor is intel that lies at the seat with no colour yet. Too many to count become numbers."""
    cards, places = sorted(intel, key=ORDER.index), len(intel) + has_visitor
    size = next((each for each in (SIZE, SMALL, 11) if places * (each + GAP) - GAP <= width), None)
    if size:
        drawn = [token(each, size) for each in cards]
    else:
        counted = Counter(cards).items()
        drawn = [
            each for kind, n in counted for each in (token(kind, 10), kit.text(str(n), 12, no_wrap=True))
        ]
    return kit.row(*drawn, has_visitor and _face_down(size or 11), gap=GAP, centre=True, height=SIZE + 2)
