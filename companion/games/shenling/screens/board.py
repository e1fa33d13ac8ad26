"""The game as a whole: the counters, the turn, and the buttons under the thumb."""

import flet as ft

from companion.games.shenling.screens import cost, ending, layout, tile, turn
from companion.games.shenling.screens.common import is_flat, view_of
from companion.ui import evening, kit, ring, stage, theme
from companion.ui.events import part
from companion.ui.ui import Ui
from rules.shenling.commands import EndTurn
from rules.shenling.view import View

# The banner is as tall as a question, which therefore never covers a counter.
BANNER, ROOMY_BANNER = 64, 104
CROWDED = 5


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    view, wide = view_of(ui), width > height
    dock = _dock(ui, view, wide)
    below = ROOMY_BANNER if len(view.seats) < CROWDED and not is_flat(ui) else BANNER

    def banner(width: float, height: float) -> ft.Control:
        if view.ending:
            return ending.verdict(ui.t, view, ui.short_names, height >= turn.ROOMY)
        return turn.banner(ui, view, width, height)

    def table(width: float, height: float) -> ft.Control:
        if wide:
            return _seats(ui, view, width, height, wide)
        inset = ft.Padding(layout.EDGE, 0, layout.EDGE, 4)
        seats = _seats(ui, view, width, height - below, wide)
        drawn = banner(width - 2 * layout.EDGE, below - 4)
        return kit.column(seats, kit.keyed("banner", drawn, height=below, padding=inset), gap=0)

    aside = None
    if wide:
        across, down = stage.room_aside(width, height, len(dock))
        down = min(down, ROOMY_BANNER + 24)
        # A question stands in the same place, and would leave a sliver of it.
        is_covered = ui.answers.question and ui.answers.question.title and not ui.answers.question.keys
        aside = ft.Container(None if is_covered else banner(across, down), height=down)
    return stage.draw(ui, width, height, table, dock, aside=aside)


def _seats(ui: Ui, view: View, width: float, height: float, wide: bool) -> ft.Control:
    order = ring.from_my_chair([each.seat for each in view.seats], ui.sight.me)
    places = layout.tiles(len(order), width, height, wide=wide, flat=is_flat(ui))
    seats = [
        (seat, tile.draw(ui, view, view.seat(seat), place)) for seat, place in zip(order, places, strict=True)
    ]
    return layout.draw(places, seats, width, height)


def _dock(ui: Ui, view: View, wide: bool) -> list[ft.Control]:
    if view.ending:
        return evening.after_game_dock(ui)
    if not ui.sight.acts:
        coins = [] if view.cost is None else [ui.t("sl.cost.left", amount=view.cost)]
        return [stage.notice(" · ".join([ui.t("sl.watching"), *coins]))]
    shares_row = view.cost is not None and not wide
    label = ui.t("sl.end_turn") if shares_row else ui.t("sl.end_turn_of", name=ui.name(view.turn))
    end = _end_turn(ui, label, view.turn_number, ui.aim("end", view.turn_number), shares_row)
    if view.cost is None:
        return [end]
    purse = cost.controls(ui, view.cost, view.turn_number)
    return [kit.row(*purse, end, gap=4)] if shares_row else [kit.row(*purse, gap=4), end]


@part
def _end_turn(ui: Ui, label: str, turn_number: int, key: str, shares_row: bool) -> ft.Control:
    return kit.button(
        label,
        lambda: ui.send(EndTurn(turn_number=turn_number)),
        tone="primary",
        size=theme.LABEL if shares_row else theme.BODY,
        key=key,
        expand=shares_row,
    )
