"""An entry put on the table screen: the only way that what someone looked up reaches anyone else."""

import functools
import math

import flet as ft

from companion.packs.entry import Entry
from companion.ui import kit, paper, theme
from companion.ui.ui import Panel, Ui

# The room for a sheet's title and text on a wide screen, before zooming.
WIDTH, HEIGHT = 560, 235
LINE_HEIGHT = 1.45
SIZES = range(30, 14, -1)
PHONE_SIZE = 18


def _height(text: str, size: float) -> float:
    lines = sum(math.ceil(kit.ems(line) * size / WIDTH) or 1 for line in text.splitlines())
    return lines * size * LINE_HEIGHT


@functools.lru_cache(maxsize=64)
def _largest_size(title: str, text: str) -> float:
    return next(
        (size for size in SIZES if _height(title, size + 3) + _height(text, size) <= HEIGHT), SIZES[-1]
    )


def page(ui: Ui, entry: Entry) -> Panel:
    t = ui.t
    size = _largest_size(t.of(entry.title), t.of(entry.text)) if ui.is_wide else PHONE_SIZE
    footer = [_take_down(ui)] if ui.sight.acts else []
    return Panel(t("lookup.title"), [paper.entry(t, entry, size=size)], footer=footer, page=True)


def _on_show(ui: Ui) -> Entry | None:
    spotlight = ui.sight.spotlight
    return spotlight.subject if spotlight and isinstance(spotlight.subject, Entry) else None


def _take_down(ui: Ui, *, expand: bool = False) -> ft.Control:
    label = ui.t("lookup.screen.take_down")
    return kit.button(label, lambda: ui.access.spotlight(None), key="take_down", size=14, expand=expand)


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
        ui.t("lookup.screen.put"), lambda: _put_up(ui, entry), key="put_up", size=14, expand=True
    )


def reminder(ui: Ui) -> ft.Control | None:
    """Any player can clear a screen that nobody can reach."""
    if not ui.at_table or not ui.sight.acts or (entry := _on_show(ui)) is None:
        return None
    words = kit.text(ui.t("lookup.screen.showing", title=entry.title), 14, expand=True)
    return kit.card(kit.row(words, _take_down(ui)), edge=theme.GOLD)
