"""The layout that every game shares: its table, the log with undo, and the buttons under the thumb."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import kit, log, theme
from companion.ui.ui import Ui

SIDE_WIDTH = 270
GAP = 6


def notice(text: str) -> ft.Control:
    """A row of the dock with nothing to press."""
    return ft.Container(
        kit.text(text, 14, theme.FADED, centre=True), height=theme.TOUCH, alignment=kit.CENTRE
    )


def keys(first: Sequence[kit.Maybe], second: Sequence[kit.Maybe], wide: bool) -> ft.Control:
    """A row of the dock. Beside the table the dock is narrower, and a crowded row becomes two."""
    if wide and len(kit.present([*first, *second])) > 3:
        return kit.column(kit.row(*first, gap=GAP), kit.row(*second, gap=GAP), gap=GAP)
    return kit.row(*first, *second, gap=GAP)


def draw(
    ui: Ui,
    width: float,
    height: float,
    table: Callable[[float, float], ft.Control],
    dock: Sequence[ft.Control],
) -> ft.Control:
    """`table` is drawn in the room that is left. Below it, each row of the dock is `theme.TOUCH` high."""
    sight = ui.sight
    strip = log.strip(ui)
    if width > height:
        earlier = log.recent(ui, sight.recent[1:]) if height > 370 else ft.Container()
        side = ft.Column(
            [
                kit.keyed("log", earlier, expand=True),
                strip,
                *dock,
            ],
            spacing=GAP,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        )
        panel = ft.Container(side, width=SIDE_WIDTH, height=height, padding=theme.GAP, bgcolor=theme.DESK)
        return ft.Row([table(width - SIDE_WIDTH, height), panel], spacing=0)
    below = (len(dock) + 1) * (theme.TOUCH + GAP)
    panel = ft.Container(
        kit.column(strip, *dock, gap=GAP),
        height=below,
        padding=ft.Padding(theme.GAP, 0, theme.GAP, GAP),
        bgcolor=theme.DESK,
    )
    return ft.Column([table(width, height - below), panel], spacing=0)
