"""Puts tiles, a middle and a dock where a plan has them."""

import cmath
import itertools
from collections.abc import Sequence

import flet as ft

from companion.games.intel.screens.table_screen.geometry import Plan, Rect
from companion.ui import kit, stage, theme
from companion.ui.events import shared
from companion.ui.ui import Ui

ARROW = 22
GLOW = ft.RadialGradient(colors=["#2b2219", theme.INK], radius=0.95)


def draw(
    ui: Ui,
    plan: Plan,
    tiles: Sequence[ft.Control],
    middle: ft.Control,
    dock: ft.Control,
    key: str = stage.STAGE,
) -> ft.Control:
    """It fills `panels.room`. `middle` and `dock` get their rectangles, divided by the plan's `unit`."""
    factor, room = theme.zoom(ui.width, ui.height), plan.room

    def placed(name: str, control: ft.Control, place: Rect) -> ft.Control:
        inside = place._replace(left=place.left - room.left, top=place.top - room.top)
        return kit.keyed(name, control, **inside.divided(plan.unit)._asdict())

    layers = [
        _table(plan),
        *(placed(f"tile{index}", *each) for index, each in enumerate(zip(tiles, plan.tiles, strict=True))),
        placed("middle", middle, plan.middle),
        placed("dock", dock, plan.dock),
    ]
    # The stage has a scale of its own, in place of the frame's. On the glass it is `unit`, so 1 or more.
    width, height = room.width / factor, room.height / factor
    whole = ft.Container(ft.Stack(layers), **kit.zoomed(plan.unit / factor, width, height))
    return ft.Stack([whole], width=width, height=height, key=key, clip_behavior=ft.ClipBehavior.NONE)


def _arrow(one: Rect, other: Rect) -> tuple[complex, complex]:
    """Its place, halfway across the space between two tiles, and its heading."""
    left, right = max(one.left, other.left), min(one.right, other.right)
    top, bottom = max(one.top, other.top), min(one.bottom, other.bottom)
    heading = complex(*other.centre) - complex(*one.centre)
    # A slanting triangle might point any of three ways.
    is_across = top <= bottom or left - right > top - bottom
    straight = complex(heading.real, 0) if is_across else complex(0, heading.imag)
    return complex(left + right, top + bottom) / 2, straight


@shared
def _table(plan: Plan) -> ft.Control:
    """A lamp's glow, and an arrow from each tile to the next for the direction of play."""
    corner, words = complex(plan.room.left, plan.room.top), plan.middle.inset(2 * ARROW * plan.unit)
    arrows: list[ft.Control] = [
        ft.Icon(
            ft.Icons.PLAY_ARROW,
            size=ARROW,
            color=theme.FADED,
            rotate=round(cmath.phase(heading), 2),
            left=(at - corner).real / plan.unit - ARROW / 2,
            top=(at - corner).imag / plan.unit - ARROW / 2,
        )
        for at, heading in itertools.starmap(_arrow, itertools.pairwise([*plan.tiles, plan.tiles[0]]))
        if not words.holds(at.real, at.imag)
    ]
    size = Rect(0, 0, *plan.room[2:]).divided(plan.unit)
    return ft.Container(ft.Stack(arrows), gradient=GLOW, **size._asdict())
