"""A passing message. It covers none of the top bar's buttons, and taps go through it."""

import flet as ft

from companion.text import Text
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.shell.top_bar import Bar
from companion.ui.ui import CURRENT, Toast, Ui

WIDEST = 420
INSET = 6
WHY_WIDTH = 72
LINES_IN_BAR = 3


def draw(ui: Ui, toast: Toast, bar: Bar, factor: float) -> ft.Control:
    """Over the bar's heading, clear of the seats. Under the bar if it is long, or a notice stands there."""
    words = min(bar.room, WIDEST) - 2 * INSET - WHY_WIDTH * bool(toast.entry)
    if not bar.notice and kit.fits(toast.text, theme.LABEL, words, LINES_IN_BAR):
        left, top, room = bar.left, 2, bar.room
    else:
        left, top, room = 4, theme.BAR + 2, bar.width - 8
    width = min(room, WIDEST)
    return _slip(ui.t, toast, left + (room - width) / 2, top, width, factor)


@shared
def _slip(t: Text, toast: Toast, left: float, top: float, width: float, factor: float) -> ft.Control:
    @harmless
    def explain() -> None:
        ui = CURRENT.get()
        ui.toast = None
        lookup.open_entry(ui, ui.sight.game if ui.at_table else None, toast.entry or "")

    said = kit.close_set(toast.text, theme.LABEL, theme.PAPER_INK)
    why = bool(toast.entry) and kit.button(t("why"), explain, size=theme.LABEL, height=40, width=WHY_WIDTH)
    slip = ft.Container(
        kit.row(
            ft.Container(height=40), ft.Semantics(content=said, live_region=True, expand=True), why, gap=0
        ),
        left=left * factor,
        top=top * factor,
        width=width,
        scale=ft.Scale(factor, alignment=ft.Alignment.TOP_LEFT),
        padding=ft.Padding.symmetric(horizontal=INSET, vertical=2),
        bgcolor=theme.PAPER,
        border_radius=6,
    )
    return ft.TransparentPointer(content=ft.Stack([slip]), key="toast")
