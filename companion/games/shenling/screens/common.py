"""What these screens share: the view, the colours, and the way to the lookup."""

import flet as ft

from companion.ui import kit, lookup, theme
from companion.ui.ui import Ui
from rules.shenling.view import View

GAME = "shenling"
ACCENT = "#6a4bc4"
GLOW = "#c4b0ff"
NIGHT = "#201b2e"
DUSK = "#352c50"
INKS = {"god": "#fff3d6", "temple": "#86d4c8"}


def view_of(ui: Ui) -> View:
    view: View = ui.sight.view
    return view


def about(ui: Ui, name: str, entry: str) -> ft.Control:
    def explain() -> None:
        lookup.open_entry(ui, GAME, entry)

    return kit.icon_button(ft.Icons.HELP_OUTLINE, ui.t("sl.about", name=name), explain, key=f"about-{entry}")


def text_scale(ui: Ui) -> float:
    """The board fills the screen and can't be zoomed, so with large text only its words grow."""
    return theme.LARGE_TEXT if ui.large_text else 1


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
