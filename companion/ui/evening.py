"""The scoreboard, past games and their recaps."""

import flet as ft

from companion.ui.ui import Panel, Ui


def page(ui: Ui) -> Panel:
    return Panel(ui.t("evening.title"), [], page=True)


def open_recap(ui: Ui, round_id: int) -> None:
    ui.open(page)


def after_game_dock(ui: Ui) -> list[ft.Control]:
    """The two rows of buttons under a finished game."""
    from companion.tables.table import Table
    from companion.ui import kit, theme

    t, sight = ui.t, ui.sight
    looking = kit.row(
        kit.button(t("evening.recap"), lambda: open_recap(ui, sight.round or 0), expand=True),
        kit.button(t("evening.scores"), lambda: ui.open(page), expand=True),
        gap=6,
    )
    if not sight.actor.host:
        return [looking, ft.Container(kit.hint(t("lobby.waiting")), height=theme.TOUCH, alignment=kit.CENTRE)]
    going_on = kit.row(
        kit.button(t("evening.lobby"), lambda: ui.act(Table.to_lobby, sight.round), expand=True),
        kit.button(t("evening.again"), lambda: ui.act(Table.start, sight.round), tone="primary", expand=True),
        gap=6,
    )
    return [looking, going_on]
