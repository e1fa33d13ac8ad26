"""The strip under the demo: what is happening, and the viewer's controls."""

import functools

import flet as ft

from companion.ui import kit, motion, panels, theme
from companion.ui.demo.playing import Demo
from companion.ui.doubts import harmless
from companion.ui.people import players
from companion.ui.ui import Action, Panel, Ui

PROGRESS_HEIGHT = 3
WORDS_HEIGHT = 42
BUTTON_HEIGHT, BUTTON_WIDTH = 44, 84
ONE_ROW_FROM = 560  # of width
LARGER_WORDS_FROM = 760


def of(demo: Demo) -> panels.Caption:
    ui = demo.shown
    is_one_row = ui.width / theme.zoom(ui.width, ui.height) >= ONE_ROW_FROM
    height = PROGRESS_HEIGHT + BUTTON_HEIGHT + 5 + (0 if is_one_row else WORDS_HEIGHT)
    return panels.Caption(functools.partial(_draw, demo), height)


def _draw(demo: Demo, ui: Ui, width: float) -> ft.Control:
    said = ui.t(demo.beat.caption if demo.is_scripted else f"demo.{demo.state}")
    size = theme.BODY if width >= LARGER_WORDS_FROM else theme.LABEL
    words = ft.Semantics(content=kit.close_set(said, size, theme.PAPER_INK, key="said"), live_region=True)
    buttons, left = _buttons(demo, ui), ft.Alignment.CENTER_LEFT
    # In place of the board's, which is out of reach while the script plays.
    sound = ui.is_stage and motion.sound_switch(ui, tone="plain")
    inside: ft.Control
    if width >= ONE_ROW_FROM:
        keys = kit.row(*buttons, gap=4, width=BUTTON_WIDTH * len(buttons))
        inside = kit.row(ft.Container(words, expand=True), sound, keys, gap=4, height=BUTTON_HEIGHT)
    else:
        inside = kit.column(
            ft.Container(words, height=WORDS_HEIGHT, alignment=left),
            kit.row(sound, *buttons, gap=4, height=BUTTON_HEIGHT),
            gap=0,
        )
    body = ft.Container(inside, padding=ft.Padding(theme.MARGIN, 2, theme.GAP, 3))
    return ft.Container(kit.column(_progress(demo, width), body, gap=0), bgcolor=theme.PAPER)


def _progress(demo: Demo, width: float) -> ft.Control:
    seconds = [beat.seconds for beat in demo.script.beats]
    done = sum(seconds[: demo.position + 1]) / sum(seconds) if demo.is_scripted else 0
    return kit.row(ft.Container(width=width * done, height=PROGRESS_HEIGHT, bgcolor=theme.STAMP))


def _buttons(demo: Demo, ui: Ui) -> list[ft.Control]:
    t = ui.t

    def button(key: str, label: str, action: Action, tone: kit.Tone = "plain") -> ft.Control:
        return kit.button(
            label, action, tone=tone, key=f"demo-{key}", size=theme.LABEL, height=BUTTON_HEIGHT, expand=True
        )

    if demo.arrivals:
        leave = button("leave", t("demo.arrivals", count=demo.arrivals), demo.leave, "primary")
    elif demo.state == "over":
        leave = button("leave", t("demo.own_table"), demo.leave, "primary")
    else:
        leave = button("leave", t("demo.leave"), demo.leave)
    if demo.is_scripted:
        pause = t("demo.pause" if demo.state == "playing" else "demo.resume")
        return [
            button("pause", pause, demo.pause_or_resume, "plain" if demo.state == "playing" else "primary"),
            button("take-over", t("demo.take_over"), demo.take_over),
            leave,
        ]
    look = ui.sight.in_play and button("look", t("demo.look"), harmless(lambda: _ask_whose(ui)))
    return kit.present([look, button("again", t("demo.again"), demo.watch_again), leave])


def _ask_whose(ui: Ui) -> None:
    ui.dismiss(_whose_identity)
    ui.open(_whose_identity)


def _whose_identity(ui: Ui) -> Panel:
    chairs = {chair.seat: chair for chair in ui.sight.chairs if chair.can_borrow}

    def borrow(seat: str) -> None:
        ui.access.take_back()
        players.lend(ui, chairs[seat])
        ui.close_all()

    names = kit.choice([(seat, chair.name) for seat, chair in chairs.items()], None, borrow, across=3)
    return Panel(ui.t("demo.whose"), [names])
