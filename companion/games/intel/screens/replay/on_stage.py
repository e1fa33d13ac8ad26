"""A replay on the board's own tiles."""

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.replay.scene import Line, Scene
from companion.games.intel.screens.table_screen import layout, seating, tiles
from companion.ui import kit, spread, theme
from companion.ui.ui import Ui

LARGE_LINES = 3


def _line(said: Line, size: float, width: float) -> ft.Control:
    """One that doesn't wrap has its intel drawn before it."""
    words = kit.text(said.text, size, said.ink, centre=True)
    if said.intel and (kit.ems(said.text) * theme.LARGE_TEXT + 2) * size < width:
        return kit.row(tokens.token(said.intel, size), words, gap=size / 3, centre=True)
    return words


def _words(told: Scene, width: float) -> ft.Control:
    text, ink, _ = told.headline
    size = theme.DISPLAY if kit.ems(text) * theme.DISPLAY * theme.LARGE_TEXT < width else theme.HEADLINE
    headline: ft.Control = kit.title(text, size, ink, centre=True)
    if told.frame.is_last:
        headline = ft.Container(kit.stamp(text, size, ink), alignment=kit.CENTRE, padding=theme.MARGIN)
    across = width / theme.HEADLINE / theme.LARGE_TEXT - 2
    is_short = sum(1 + kit.ems(each.text) // across for each in told.lines) <= LARGE_LINES
    lines = (_line(each, theme.HEADLINE if is_short else theme.TITLE, width) for each in told.lines)
    return spread.scrolling(headline, *lines, gap=4, alignment=ft.MainAxisAlignment.CENTER)


def draw(ui: Ui, told: Scene, buttons: ft.Control) -> ft.Control:
    plan, order = seating.on_page(ui, list(told.faces))
    drawn = [tiles.draw(ui.t, plan, told.faces[seat]) for seat in order]
    dock = ft.Container(buttons, alignment=ft.Alignment.BOTTOM_CENTER)
    return layout.draw(ui, plan, drawn, _words(told, plan.middle.width / plan.unit), dock, key="replay")
