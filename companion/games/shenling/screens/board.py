"""The game as a whole: the counters, the turn, and the buttons under the thumb."""

import flet as ft

from companion.games.shenling.screens import cost, ending, layout, tile, turn
from companion.games.shenling.screens.common import is_flat, view_of
from companion.ui import evening, kit, ring, stage
from companion.ui.events import part
from companion.ui.ui import Ui
from rules.shenling.commands import EndTurn
from rules.shenling.view import View

# The banner is as tall as a question, which therefore never covers a counter.
BANNER, ROOMY_BANNER = 64, 104
CROWDED = 5


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    view, wide = view_of(ui), width > height
    roomy = wide or (len(view.seats) < CROWDED and not is_flat(ui))
    banner = (
        ending.verdict(ui.t, view, ui.sight.names, roomy) if view.ending else turn.banner(ui, view, roomy)
    )
    below = ROOMY_BANNER if roomy else BANNER

    def table(width: float, height: float) -> ft.Control:
        if wide:
            return _seats(ui, view, width, height, wide)
        inset = ft.Padding(layout.EDGE, 0, layout.EDGE, 4)
        seats = _seats(ui, view, width, height - below, wide)
        return kit.column(seats, kit.keyed("banner", banner, height=below, padding=inset), gap=0)

    aside = ft.Container(banner, height=ROOMY_BANNER + 24) if wide else None
    least = layout.least(len(view.seats), wide=wide, below=0 if wide else below)
    return stage.draw(ui, width, height, table, _dock(ui, view, wide), aside=aside, least=least)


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
    button = kit.button(
        label,
        lambda: ui.send(EndTurn(turn_number=turn_number)),
        tone="primary",
        size=16,
        room=5 if shares_row else 15,
        key=key,
    )
    return ft.Container(button, width=92 if shares_row else None)
