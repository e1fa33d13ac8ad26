"""The turn timer and the nudge. assets/web/reminders.js ticks and buzzes, so a timer needs no frames."""

import functools
import time

import flet as ft

from companion import seating
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui

NUDGE = "nudge"  # in `ui.memory`, and as a signal either way
CAN_BUZZ = "can_buzz"
TIMER_WIDTH = 54


def hear(ui: Ui, settings: object) -> None:
    """Each connection is a new session, so the page says what was chosen on it."""
    if isinstance(settings, dict):
        ui.memory[NUDGE], ui.memory[CAN_BUZZ] = str(settings.get("way")), bool(settings.get(CAN_BUZZ))


def has_timer(ui: Ui) -> bool:
    return ui.at_table and ui.sight.turn_ends is not None


def follow(ui: Ui, factor: float) -> None:
    if not ui.at_table:
        return
    sight = ui.sight
    timer = sight.turn_ends and (sight.turn_ends, sight.turn_seconds, factor)
    if timer != ui.memory.get("timer"):
        ui.memory["timer"] = timer
        shown = sight.turn_ends and {
            "left": round(sight.turn_ends - time.monotonic(), 2),
            "total": sight.turn_seconds,
            "box": [theme.TOUCH * factor, TIMER_WIDTH * factor, theme.BAR * factor],
        }
        ui.signal(timer=shown)

    before, line = ui.memory.get("calls", sight.calls), ui.latest_line
    ui.memory["calls"] = sight.calls
    is_own_doing = line and line.by == sight.names.get(sight.own_seat or "")
    if sight.calls - before and not is_own_doing and ui.memory.get(NUDGE) in ("buzz", "sound"):
        ui.signal(called=True)


def _choose(ui: Ui, way: str) -> None:
    ui.memory[NUDGE] = way
    ui.signal(nudge=way)


def sheet(ui: Ui) -> Panel:
    t, sight = ui.t, ui.sight
    body: list[kit.Maybe] = []
    if sight.own_seat and not ui.addresses.one_device:
        ways = ["off", *(["buzz"] if ui.memory.get(CAN_BUZZ) else []), "sound"]
        body += [
            kit.heading(t("reminders.nudge")),
            kit.choice(
                [(way, t(f"reminders.{way}")) for way in ways],
                ui.memory.get(NUDGE, "off"),
                functools.partial(_choose, ui),
            ),
            kit.hint(t("reminders.nudge_detail")),
            not ui.memory.get(CAN_BUZZ) and kit.hint(t("reminders.silent_mode")),  # no iPhone can buzz
        ]
    lengths = [(each, f"{each // 60}:{each % 60:02}") for each in seating.TURN_SECONDS]
    body += [
        kit.heading(t("reminders.timer")),
        kit.choice(
            [(None, t("reminders.off")), *lengths],
            sight.turn_seconds,
            lambda seconds: ui.act(seating.set_timer, seconds),
            across=3,
        ),
        kit.hint(t("reminders.timer_detail")),
    ]
    return Panel(t("reminders.title"), kit.present(body))


def menu_item(ui: Ui) -> ft.Control:
    return kit.item(
        ui.t("reminders.title"), lambda: ui.replace(sheet), icon=ft.Icons.TIMER_OUTLINED, key="reminders"
    )
