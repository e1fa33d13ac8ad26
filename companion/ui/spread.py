"""A page across the whole of a wide table screen, with its buttons in a rail down the left edge."""

from collections.abc import Callable, Sequence
from typing import Any

import flet as ft

from companion.ui import kit, panels, theme
from companion.ui.ui import Action, Panel, Ui

RAIL = 128


def fits(ui: Ui) -> bool:
    """An upright tablet is the shape of a phone, and reads its pages well."""
    return ui.is_stage and ui.is_wide


def scrolling(*controls: kit.Maybe, gap: float = theme.GAP, **more: Any) -> ft.Control:
    """As tall as its parent."""
    return ft.Column(
        kit.present(controls),
        spacing=gap,
        scroll=ft.ScrollMode.AUTO,
        horizontal_alignment=panels.STRETCH,
        **more,
    )


def side_by_side(*controls: kit.Maybe, **more: Any) -> ft.Control:
    return kit.row(*controls, gap=theme.MARGIN, vertical_alignment=panels.STRETCH, **more)


def tab(label: str, is_chosen: bool, pick: Action, key: str) -> ft.Control:
    return kit.button(label, pick, tone="chosen" if is_chosen else "quiet", key=key, rapid=True)


def page(
    ui: Ui,
    title: str,
    draw: Callable[[float, float], ft.Control],
    tabs: Sequence[ft.Control],
    actions: Sequence[kit.Maybe],
    subject: str = "",
) -> Panel:
    """`draw` is given a width and height, and begins afresh when `subject` changes."""
    width, height = panels.room(ui)
    inside = width - RAIL - 2 * theme.MARGIN, height - 2 * theme.MARGIN
    buttons = ft.Column(
        [scrolling(*tabs, gap=4, expand=True), *kit.present(actions)],
        spacing=6,
        horizontal_alignment=panels.STRETCH,
    )
    rail = kit.keyed("rail", buttons, width=RAIL, padding=theme.GAP, bgcolor=theme.DESK)
    body = kit.keyed(f"body{subject}", draw(*inside), padding=theme.MARGIN, expand=True)
    whole = kit.row(rail, body, gap=0, vertical_alignment=panels.STRETCH)
    return panels.WholePage(title, [whole], lasting=True)
