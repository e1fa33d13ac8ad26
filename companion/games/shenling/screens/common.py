"""What these screens share: the view, the colours, and the way to the lookup."""

import flet as ft

from companion.ui import kit, lookup
from companion.ui.doubts import harmless
from companion.ui.events import FLAT
from companion.ui.ui import Ui
from rules.shenling.view import View

GAME = "shenling"
ACCENT = "#6a4bc4"
GLOW = "#c4b0ff"
NIGHT = "#201b2e"
DUSK = "#352c50"
INKS = {"god": "#fff3d6", "temple": "#e4e9f2"}
LEAST_LAPTOP_HEIGHT = 500


def view_of(ui: Ui) -> View:
    view: View = ui.sight.view
    return view


def is_shared(ui: Ui) -> bool:
    """This screen counts for everyone, as no other player has a phone."""
    sight = ui.sight
    others = (chair for chair in sight.chairs if chair.dealt_in and chair.seat != sight.me)
    return sight.acts and not any(chair.has_phone for chair in others)


def is_flat(ui: Ui) -> bool:
    """As the menu has it. Until then, a shared screen lies on the table, unless it may be a laptop's."""
    may_stand = ui.is_wide and ui.height >= LEAST_LAPTOP_HEIGHT
    return bool(ui.memory.get(FLAT, is_shared(ui) and not may_stand))


def about(ui: Ui, name: str, entry: str) -> ft.Control:
    @harmless
    def explain() -> None:
        lookup.open_entry(ui, GAME, entry)

    return kit.icon_button(ft.Icons.HELP_OUTLINE, ui.t("sl.about", name=name), explain, key=f"about-{entry}")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
