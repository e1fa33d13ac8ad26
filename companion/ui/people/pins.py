"""Typing, setting and clearing the PIN of a player who has no phone."""

import functools
from collections.abc import Callable

import flet as ft

from companion import seating
from companion.access.sight import Chair
from companion.seating.pins import CLEARING_SECONDS
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Refusal, SeatId


def ask(ui: Ui, seat: SeatId, accept: Callable[[str], object], detail: str = "") -> None:
    """The digits are hidden, so a refused PIN can't be mended and is cleared."""

    def attempt(pin: str) -> None:
        try:
            accept(pin)
        except Refusal:
            ui.dismiss(prompt)
            ask(ui, seat, accept, detail)
            raise

    title = ui.t("people.pin_of", name=ui.name(seat))
    prompt = kit.Prompt(title, ui.t("people.pin"), attempt, detail=detail, digits=True)
    ui.open(prompt)


def choose(ui: Ui, seat: SeatId) -> None:
    def accept(pin: str) -> None:
        ui.act(seating.set_pin, seat, pin)
        ui.say(ui.t("note.pin_set", who=ui.name(seat)))

    ask(ui, seat, accept, ui.t("loan.pin_detail"))


def clearing_question(ui: Ui, chair: Chair) -> Layer:
    t = ui.t
    detail = (
        t("pin.clear_slowly", minutes=CLEARING_SECONDS // 60) if chair.dealt_in else t("pin.clear_detail")
    )
    clear = functools.partial(ui.act, seating.clear_pin, chair.seat)
    return kit.confirmation(f"{t('pin.clear')}: {chair.name}", detail, t("ok"), clear)


def _countdown(ui: Ui) -> str:
    seat, minutes = next(iter(ui.sight.pins_clearing.items()))
    return ui.t("pin.clearing", name=ui.name(seat), minutes=max(1, minutes))


def _stop_sheet(ui: Ui) -> Panel | None:
    if (seat := next(iter(ui.sight.pins_clearing), None)) is None:
        return None
    stop = functools.partial(ui.access.keep_pin, seat)
    can_stop = ui.sight.acts or ui.sight.borrowed
    footer = [kit.button(ui.t("pin.stop"), stop, tone="primary", key=f"keep-pin#{seat}")] if can_stop else []
    return Panel(_countdown(ui), [kit.text(ui.t("pin.clearing_detail", name=ui.name(seat)))], footer=footer)


@part
def _bar_button(ui: Ui, label: str) -> ft.Control:
    @harmless
    def show() -> None:
        ui.dismiss(_stop_sheet)
        ui.open(_stop_sheet)

    return kit.button(
        label, show, tone="chosen", key="pin-clearing", size=theme.LABEL, says=label, expand=True
    )


def bar_notice(ui: Ui) -> ft.Control | None:
    """Over every page, so that whoever holds the only phone can't put it out of sight."""
    return _bar_button(ui, _countdown(ui)) if ui.at_table and ui.sight.pins_clearing else None
