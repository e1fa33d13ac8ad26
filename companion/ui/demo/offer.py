"""What a first screen says to someone who has never seen the app."""

import functools
from typing import Any

import flet as ft

from companion.ui import kit, theme
from companion.ui.demo.playing import begin
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui


def pitch(ui: Ui, size: float = theme.BODY, **more: Any) -> ft.Control:
    return kit.text(ui.t("demo.pitch"), size, key="pitch", **more)


def button(ui: Ui, tone: kit.Tone = "paper", **more: Any) -> ft.Control:
    return kit.button(
        ui.t("demo.watch"), harmless(functools.partial(begin, ui)), tone=tone, key="demo", **more
    )


def begin_alone(ui: Ui) -> None:
    """On a page that has nothing else."""
    ui.base = lambda ui: Panel(ui.t("app"), [pitch(ui), button(ui)], page=True)
    begin(ui)
