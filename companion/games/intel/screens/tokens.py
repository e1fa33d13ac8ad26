"""Intel as small shapes that can be counted at a glance. A card of two colours is one shape, half of each."""

import functools
from collections import Counter
from typing import Any

import flet as ft

from companion.games.intel.screens.shared.pieces import FILL, shape
from companion.ui import kit, theme
from companion.ui.events import shared
from rules.intel.box import COLOURS, Intel, has_colour

# Like colours lie together, and a card of two lies between its own where it can.
ORDER: tuple[Intel, ...] = ("red", "red_blue", "blue", "blue_black", "red_black", "black")
SIZE, GAP = 16, 2
COUNTABLE = 8  # more are shown as numbers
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


def _face_down() -> ft.Control:
    envelope = ft.Icon(ft.Icons.MAIL_OUTLINE, size=SIZE - 2, color=theme.PAPER_INK)
    return ft.Container(envelope, width=SIZE, height=SIZE + 2, bgcolor=theme.PAPER, alignment=kit.CENTRE)


def _counted(intel: Intel, copies: int, size: float) -> ft.Control:
    figure = kit.close_set(str(copies), theme.SMALL, "#ffffff", no_wrap=True)
    return ft.Stack([token(intel, size), figure], alignment=kit.CENTRE)


def row(intel: tuple[Intel, ...], width: float, *, has_visitor: bool = False, **more: Any) -> ft.Control:
    """Shapes are scaled to fit `width`, but never figures. A visitor is intel with no colour yet."""
    cards = sorted(intel, key=ORDER.index)
    visitor = [_face_down()] if has_visitor else []
    if len(cards) > COUNTABLE:
        counted = Counter(cards)
        size = min(SIZE + 2, int(width / len(counted)) - 1)
        drawn = [_counted(kind, copies, size) for kind, copies in counted.items()]
        return kit.row(*drawn, *visitor, gap=1, centre=True, height=SIZE + 2, **more)
    drawn = [*map(token, cards), *visitor]
    scale = round(min(1, width / max(1, len(drawn) * (SIZE + GAP))), 2)
    return kit.row(*drawn, gap=GAP, centre=True, height=SIZE + 2, scale=scale, **more)
