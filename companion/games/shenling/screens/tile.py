"""One seat's tile, turned to face its player: a name, a flag that takes the turn, and two counters."""

import functools
from typing import NamedTuple

import flet as ft

from companion.games.shenling.screens import counter
from companion.games.shenling.screens import seat as seat_sheet
from companion.games.shenling.screens.layout import Tile
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.shenling.commands import SetTurn
from rules.shenling.view import SeatView, View

RADIUS = 14
SIDE_BY_SIDE = 1.65  # a tile this many times as wide as it is tall has its temple beside its god
# One for each chair, from light to dark. Neighbours differ in hue, and white reads on them all.
COLOURS = (
    ("#6d4fd0", "#33206f"),
    ("#b83a52", "#5c1630"),
    ("#12827c", "#093f48"),
    ("#a8641a", "#58290d"),
    ("#2a6cc9", "#15306b"),
    ("#4d8230", "#1f421d"),
)
FALLEN = (theme.RAISED, theme.DESK)

Size = tuple[float, float]


class Sizes(NamedTuple):
    """As the tile's player sees them."""

    header: Size
    god: Size
    temple: Size


def sizes_in(tile: Tile) -> Sizes:
    width, height = (tile.height, tile.width) if tile.turns % 2 else (tile.width, tile.height)
    header = max(20, min(theme.TOUCH, height * 0.2, height - 2 * theme.TOUCH))
    below = height - header
    if width > max(height * SIDE_BY_SIDE, 4 * theme.TOUCH):
        temple = max(2 * theme.TOUCH, width * 0.36)
        return Sizes((width, header), (width - temple, below), (temple, below))
    temple = min(below / 2, max(theme.TOUCH, below * 0.34))
    return Sizes((width, header), (width, below - temple), (width, temple))


def draw(ui: Ui, view: View, seat: SeatView, tile: Tile) -> ft.Control:
    t, name, won, alive = ui.t, ui.name(seat.seat), seat.seat in view.winners, seat.status == "alive"
    lit = won if view.ending else seat.seat == view.turn
    live = ui.sight.acts and alive and not view.ending
    sizes = sizes_in(tile)
    state = t("sl.energies", god=seat.god, temple=seat.temple) if alive else t(f"sl.status.{seat.status}")
    mark = ft.Icons.EMOJI_EVENTS if won else ft.Icons.FLAG if lit else None
    header = _header(ui, seat.seat, name, state, mark, live and not lit, *sizes.header)
    if alive:
        god = counter.draw(ui, seat.seat, name, counter.reading(ui, seat, "god"), *sizes.god, live=live)
        temple = counter.reading(ui, seat, "temple")
        arranged = kit.row if sizes.god[0] < sizes.header[0] else kit.column
        body: ft.Control = arranged(
            god, counter.draw(ui, seat.seat, name, temple, *sizes.temple, live=live), gap=0
        )
    else:
        body = kit.column(kit.stamp(state, theme.TITLE, theme.FADED), centre=True)
    colours = COLOURS[view.seats.index(seat)] if alive else FALLEN
    face = ft.Container(
        ft.Column([header, kit.keyed("counters", body, expand=True, alignment=kit.CENTRE)], spacing=0),
        gradient=ft.LinearGradient(list(colours), begin=ft.Alignment.TOP_LEFT, end=ft.Alignment.BOTTOM_RIGHT),
        border_radius=RADIUS,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
        shadow=ft.BoxShadow(spread_radius=2.5, color=theme.GOLD) if lit else None,
    )
    # A new key, since turning it moves every button.
    return ft.RotatedBox(quarter_turns=tile.turns, content=face, key=f"facing#{tile.turns}")


@part
def _header(
    ui: Ui,
    seat: SeatId,
    name: str,
    state: str,
    mark: ft.IconData | None,
    takes_turn: bool,
    width: float,
    height: float,
) -> ft.Control:
    size = theme.TITLE if height >= 36 else theme.BODY if height >= 24 else theme.LABEL
    ink, flag_width = theme.INK if mark else "#ffffff", min(theme.TOUCH, width * 0.28)
    room = width - flag_width
    words = kit.name(name, size, ink, room - 8, 2 if height >= theme.TOUCH else 1, centre=False)
    label = ft.Container(words, padding=ft.Padding.only(left=8), alignment=ft.Alignment.CENTER_LEFT)
    opens = kit.pressable(
        kit.spoken(ui.t.listing([name, state]), label),
        harmless(lambda: ui.open(functools.partial(seat_sheet.sheet, seat))),
        f"seat-{seat}",
        width=room,
        height=height,
    )
    badge = ft.Icon(mark, size=size + 2, color=ink) if mark else None
    flag = _give_turn(ui, seat, name, size + 2) if takes_turn else badge
    corner = ft.Container(flag, width=flag_width, height=height)
    return ft.Container(kit.row(opens, corner, gap=0), bgcolor=theme.GOLD if mark else counter.SHADE)


def _give_turn(ui: Ui, seat: SeatId, name: str, size: float) -> ft.Control:
    """It always asks, since a thumb that misses a counter lands here, and a new turn wipes the 费."""
    says, give = ui.t("sl.give_turn", name=name), lambda: ui.send(SetTurn(seat=seat))
    asks = kit.confirmation(says, ui.t("sl.give_turn_detail"), ui.t("ok"), give)
    flag = ft.Icon(ft.Icons.OUTLINED_FLAG, size=size, color="#80ffffff")
    return kit.pressable(kit.spoken(says, flag), harmless(lambda: ui.open(asks)), f"turn-{seat}")
