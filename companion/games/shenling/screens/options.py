"""The table's options, set in the lobby."""

import flet as ft

from companion.games.shenling.screens.common import about, signed
from companion.ui import kit, lobby, theme
from companion.ui.ui import Ui
from rules.core.model import Refusal
from rules.shenling.setup import check_options
from rules.shenling.state import OPTION_BOUNDS


def _number(ui: Ui, option: str) -> ft.Control:
    name, (least, most) = ui.t.term(f"sl.{option}"), OPTION_BOUNDS[option]

    def step(by: int) -> None:
        value = getattr(ui.sight.options, option) + by
        lobby.change_options(ui, **{option: max(least, min(most, value))})

    fewer, extra = f"{name} {signed(-1)}", f"{name} {signed(1)}"
    shown = str(getattr(ui.sight.options, option))
    return kit.stepper(name, shown, step, fewer=fewer, extra=extra, key=option)


def _switch(ui: Ui, option: str, entry: str) -> ft.Control:
    name = ui.t.term(f"sl.{option}")
    tick = kit.tick(
        name,
        getattr(ui.sight.options, option),
        lambda on: lobby.change_options(ui, **{option: on}),
        detail=ui.t(f"sl.options.{option}"),
        key=option,
        expand=True,
    )
    return kit.row(tick, about(ui, name, entry), gap=0, key=option)


def _warning(ui: Ui) -> ft.Control | None:
    try:
        check_options(ui.sight.options)
    except Refusal as refusal:
        return kit.text(ui.sentence(refusal.note), theme.LABEL, theme.ALERT)
    return None


def draw(ui: Ui) -> list[ft.Control]:
    return kit.present(
        [
            kit.heading(ui.t.term("sl.energy")),
            _number(ui, "god_energy"),
            _number(ui, "temple_energy"),
            _switch(ui, "race", "victory"),
            ui.sight.options.race and _number(ui, "race_energy"),
            _warning(ui),
            kit.heading(ui.t("sl.options.turn")),
            _switch(ui, "track_cost", "cost"),
            _switch(ui, "draw_twice", "phase-draw"),
        ]
    )
