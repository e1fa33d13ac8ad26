"""An entry put on the table screen: the only way that what someone looked up reaches anyone else."""

import math

import flet as ft

from companion.packs.entry import Entry
from companion.ui import kit, panels, paper, spread, theme
from companion.ui.ui import Panel, Ui

MARGIN = 20
LINE_HEIGHT = 1.43
FRAME = 84  # of a sheet's height on the table screen: its margins, and the line above its title
# For the title and the text, from the largest.
SIZES = (
    (theme.DISPLAY, theme.HEADLINE),
    (theme.HEADLINE, theme.HEADLINE),
    (theme.HEADLINE, theme.TITLE),
    (theme.TITLE, theme.TITLE),
    (theme.TITLE, theme.BODY),
)


def _height(text: str, size: float, width: float) -> float:
    lines = sum(math.ceil(kit.ems(line) / (width / size - 1)) or 1 for line in text.splitlines())
    return lines * size * LINE_HEIGHT


def _on_stage(ui: Ui, entry: Entry) -> ft.Control:
    """One sheet across the screen, in the largest sizes that need no scrolling."""
    t, (width, height) = ui.t, panels.room(ui)
    title, text, across = t.of(entry.title), t.of(entry.text), width - 2 * (MARGIN + theme.MARGIN)
    fitting = (
        each
        for each in SIZES
        if _height(title, each[0], across) + _height(text, each[1], across) <= height - FRAME
    )
    title_size, text_size = next(fitting, SIZES[-1])
    head = kit.row(
        kit.stamp(t.term(entry.source), theme.BODY),
        kit.text(t.term(entry.game), theme.BODY, theme.PAPER_FADED),
        entry.disputed and kit.tag(t("lookup.disputed"), theme.STAMP, theme.BODY),
        ft.Container(height=theme.TOUCH, expand=True),
        ui.sight.acts and _take_down(ui),
        gap=theme.MARGIN,
    )
    words = spread.scrolling(
        kit.text(title, title_size, theme.PAPER_INK, weight=ft.FontWeight.BOLD),
        kit.text(text, text_size, theme.PAPER_INK),
        gap=0,
        alignment=ft.MainAxisAlignment.CENTER,
        expand=True,
    )
    return ft.Container(
        ft.Column([head, words], spacing=0, horizontal_alignment=panels.STRETCH),
        bgcolor=theme.PAPER,
        padding=ft.Padding.symmetric(horizontal=MARGIN, vertical=6),
        margin=theme.MARGIN,
        border_radius=4,
    )


def page(ui: Ui, entry: Entry) -> Panel:
    if ui.is_stage:
        return panels.WholePage(ui.t("lookup.title"), [_on_stage(ui, entry)])
    footer = [_take_down(ui)] if ui.sight.acts else []
    return Panel(ui.t("lookup.title"), [paper.entry(ui.t, entry)], footer=footer, page=True)


def _on_show(ui: Ui) -> Entry | None:
    spotlight = ui.sight.spotlight
    return spotlight.subject if spotlight and isinstance(spotlight.subject, Entry) else None


def _take_down(ui: Ui, *, expand: bool = False) -> ft.Control:
    label = ui.t("lookup.screen.take_down")
    return kit.button(
        label, lambda: ui.access.spotlight(None), key="take_down", size=theme.LABEL, expand=expand
    )


def _put_up(ui: Ui, entry: Entry) -> None:
    t = ui.t
    if ui.sight.has_table_screen:
        ui.access.spotlight(entry)
        return
    ui.open(
        kit.confirmation(
            t("lookup.screen.none"),
            t("lookup.screen.none_detail"),
            t("lookup.screen.everyone"),
            lambda: ui.access.spotlight(entry, everywhere=True),
        )
    )


def button(ui: Ui, entry: Entry) -> ft.Control | None:
    """Never above a secret page, where one stray tap would show the table a face-down character."""
    if ui.addresses.one_device or not ui.at_table or not ui.sight.acts or ui.secret_layer in ui.layers:
        return None
    if _on_show(ui) == entry:
        return _take_down(ui, expand=True)
    return kit.button(
        ui.t("lookup.screen.put"), lambda: _put_up(ui, entry), key="put_up", size=theme.LABEL, expand=True
    )


def reminder(ui: Ui) -> ft.Control | None:
    """Any player can clear a screen that nobody can reach."""
    if not ui.at_table or not ui.sight.acts or (entry := _on_show(ui)) is None:
        return None
    words = kit.text(ui.t("lookup.screen.showing", title=entry.title), theme.LABEL, expand=True)
    return kit.card(kit.row(words, _take_down(ui)), edge=theme.GOLD)
