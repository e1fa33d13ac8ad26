"""Who has yet to have the screen, and the ways into the pass."""

import flet as ft

from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit
from companion.ui.passing import gate
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.view import Public


def phoneless(ui: Ui) -> list[SeatId]:
    return [chair.seat for chair in ui.sight.chairs if chair.can_borrow]


def waiting(ui: Ui) -> list[SeatId]:
    public = public_of(ui)
    if public.stage not in ("choosing", "playing"):
        return []
    return [seat for seat in phoneless(ui) if not public.seat(seat).looked]


def has_begun(public: Public) -> bool:
    return bool(public.turn_number > 1 or public.exits or any(seat.intel for seat in public.seats))


def is_due(ui: Ui) -> bool:
    """Once play has begun, those who haven't looked borrow a screen in the usual way."""
    return ui.sight.acts and not ui.sight.borrowed and not has_begun(public_of(ui)) and bool(waiting(ui))


def button(ui: Ui, tone: kit.Tone = "plain") -> ft.Control | None:
    if not is_due(ui):
        return None
    return kit.button(ui.t("pass.begin"), lambda: gate.begin(ui), tone=tone, key="pass", expand=True)


def menu_item(ui: Ui) -> ft.Control | None:
    if not is_due(ui):
        return None
    return kit.item(ui.t("pass.begin"), lambda: gate.begin(ui), icon=ft.Icons.SMARTPHONE, key="pass")
