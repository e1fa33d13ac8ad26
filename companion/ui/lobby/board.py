"""Between games, on a phone. A host arranges the ring and picks the box, while a guest learns the game."""

import functools

import flet as ft

from companion.ui import demo, kit, panels, ring, stage, theme
from companion.ui.learning import basics
from companion.ui.lobby import chairs, controls, table_screen
from companion.ui.ui import Ui

CHAIR_WIDTH, CHAIR_HEIGHT = 92, 58
GAP = 6
SHORTEST_RING = 296  # five chairs down, when all nine have come


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    if ui.is_stage:
        return table_screen.draw(ui, width, height)
    pages = controls.pages(ui)
    # The same rows for everyone, so that no button moves when a phone is made a host.
    dock = [stage.keys(pages[:2], pages[2:], ui.is_wide), controls.start_or_wait(ui)]
    table = _for_a_host if ui.sight.actor.host else _for_a_guest
    return stage.draw(ui, width, height, functools.partial(table, ui), dock)


def _scrolling(width: float, height: float, *rows: kit.Maybe) -> ft.Control:
    inset = ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=6)
    return ft.Column(
        [ft.Container(kit.column(*rows, gap=6), padding=inset)],
        width=width,
        height=height,
        scroll=ft.ScrollMode.AUTO,
        horizontal_alignment=panels.STRETCH,
    )


def _for_a_guest(ui: Ui, width: float, height: float) -> ft.Control:
    """The cards that the door page showed, in the same order. The code to scan is in the top bar."""
    return _scrolling(width, height, chairs.names_only(ui), basics.draw(ui.t, ui.sight.game))


def _for_a_host(ui: Ui, width: float, height: float) -> ft.Control:
    choices = kit.present([controls.sitting_out_button(ui), controls.counts(ui), controls.boxes(ui)])
    room = height - len(choices) * (theme.TOUCH + GAP) - GAP
    above = (
        _ring(ui, width, room)
        if room >= SHORTEST_RING and not chairs.is_empty(ui)
        else _list(ui, width, room)
    )
    below = ft.Container(kit.column(*choices, gap=GAP), padding=ft.Padding.symmetric(horizontal=theme.GAP))
    return kit.column(kit.keyed("chairs", above, height=room), below, gap=GAP)


def _list(ui: Ui, width: float, height: float) -> ft.Control:
    is_empty = chairs.is_empty(ui)
    welcome = is_empty and kit.keyed(
        "welcome", controls.welcome(ui, theme.BODY), padding=ft.Padding(0, 4, 0, 4)
    )
    code_size = min(180, height - (186 if is_empty else 100))
    middle = not (is_empty and ui.addresses.one_device) and _middle(ui, code_size)
    return _scrolling(width, height, welcome, middle, chairs.in_rows(ui, width - 2 * theme.MARGIN))


def _ring(ui: Ui, width: float, height: float) -> ft.Control:
    size = chairs.Size(CHAIR_WIDTH, min(CHAIR_HEIGHT, (height - 28) / 5))
    shape = ring.Ring(width, height, size.width, size.height)
    seats = [
        chairs.drawn(ui, seat, size) for seat in ring.from_my_chair(list(chairs.playing(ui)), ui.sight.me)
    ]
    return ring.draw(shape, seats, _middle(ui, min(shape.middle[0], shape.middle[1] - 44, 230)))


def _middle(ui: Ui, size: float) -> ft.Control:
    t, count = ui.t, len(chairs.playing(ui))
    if mover := chairs.moving(ui):
        return kit.column(*chairs.swap_prompt(ui, mover), centre=True)
    if ui.addresses.one_device:
        return kit.column(
            kit.title(t("lobby.players", count=count), centre=True),
            controls.names_button(ui),
            demo.button(ui, tone="dim", size=theme.LABEL),
            gap=6,
        )
    caption = kit.close_set(t("lobby.scan", count=count), theme.LABEL, centre=True)
    return kit.column(controls.code_to_scan(ui, max(size, 110)), caption, gap=4, centre=True)
