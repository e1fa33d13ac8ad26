"""The demo's frame: a real one with its caption, and on a table screen a player's phone in front."""

from contextvars import copy_context

import flet as ft

from companion.ui import panels, theme
from companion.ui.demo import caption
from companion.ui.demo.playing import DemoUi
from companion.ui.events import Handler
from companion.ui.shell import frame
from companion.ui.ui import CURRENT, Ui

PHONE_WIDTH, PHONE_HEIGHT = 360, 610
BEZEL = 8


def next_frame(ui: Ui) -> ft.Control:
    """For any screen."""
    if not isinstance(ui, DemoUi):
        return frame.next_frame(ui)
    demo = ui.demo
    strip = ui.memory[panels.CAPTION] = caption.of(demo)
    layers = [frame.next_frame(ui)]
    if demo.is_scripted:
        # The card is a made-up player's, and no finger is down, so the page's cover mustn't hear of it.
        ui.secret_shown = None
        height = ui.height - strip.height * theme.zoom(ui.width, ui.height)
        has_phone = demo.beat.phone and ui is not demo.phone
        glass = ft.Container(
            copy_context().run(_phone, demo.phone, height) if has_phone else None,
            bgcolor=theme.SCRIM if has_phone else None,
            alignment=ft.Alignment.CENTER,
        )
        # As on a film, a tap pauses it, and reaches nothing that it shows.
        sensor = ft.GestureDetector(
            ft.Container(), on_tap=Handler(demo.pause_or_resume), exclude_from_semantics=True, key="film"
        )
        room = {"left": 0, "top": 0, "width": ui.width, "height": height}
        layers += [ft.Container(each, **room) for each in (glass, sensor)]  # type: ignore[arg-type]
    return ft.Stack(layers, width=ui.width, height=ui.height, key="demo")


def _phone(ui: Ui, room: float) -> ft.Control:
    """On a large screen it is a larger picture of the same phone."""
    CURRENT.set(ui)
    factor = max(1, room / (PHONE_HEIGHT + 4 * BEZEL))
    ui.width, ui.height = PHONE_WIDTH, room / factor - 4 * BEZEL
    ui.memory.pop(panels.CAPTION, None)
    ui.look()
    screen = ft.Container(frame.next_frame(ui), bgcolor=theme.INK, border_radius=2 * BEZEL)
    return ft.Container(
        screen, padding=BEZEL, bgcolor=theme.RULE, border_radius=3 * BEZEL, scale=factor, key="phone"
    )
