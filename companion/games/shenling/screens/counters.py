"""One seat's tile: a name that takes the turn, and two counters between their − and + buttons."""

import functools
from typing import NamedTuple

import flet as ft

from companion.games.shenling.screens import seat as seat_sheet
from companion.games.shenling.screens.common import ACCENT, DUSK, GLOW, INKS, NIGHT, signed, text_scale
from companion.games.shenling.screens.layout import Tile
from companion.ui import kit, theme
from companion.ui.events import part
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.shenling.commands import ChangeEnergy, SetTurn
from rules.shenling.state import Counter
from rules.shenling.view import SeatView, View

RADIUS = 10
LOW_ENERGY = 3
CAPTION = 14
SNUG = ft.TextStyle(height=1, letter_spacing=0)
NARROW_BUTTON = 40  # beside a narrow tile's numbers, where it is taller instead
LEAST_MIDDLE = 52


class Run(NamedTuple):
    """What the latest run of taps has added up to."""

    counter: str
    by: int


class Sizes(NamedTuple):
    header: float
    god: float  # the heights of the two counters
    temple: float
    button: float  # widths
    middle: float


def sizes_in(tile: Tile, buttons: bool) -> Sizes:
    header = max(20, min(theme.TOUCH, tile.height * 0.24, tile.height - 2 * theme.TOUCH))
    below = tile.height - header
    temple = max(theme.TOUCH if buttons else 0, below * 0.4)
    button = max(theme.TOUCH, tile.width * 0.24)
    button = max(NARROW_BUTTON, min(button, (tile.width - LEAST_MIDDLE) / 2)) if buttons else 0
    return Sizes(header, below - temple, temple, button, tile.width - 2 * button)


def _run(ui: Ui, seat: SeatId) -> Run | None:
    line = next(iter(ui.sight.recent), None)
    if line is None or line.kind != "step" or line.notes[0].code != "sl.energy_changed":
        return None
    args = line.notes[0].args
    by = int(str(args["now"])) - int(str(args["was"]))
    return Run(str(args["counter"]).removeprefix("sl."), by) if args["who"] == seat and by else None


def draw(ui: Ui, view: View, seat: SeatView, tile: Tile) -> ft.Control:
    name, won = ui.name(seat.seat), seat.seat in view.winners
    lit = won if view.ending else seat.seat == view.turn
    live = ui.sight.acts and seat.status == "alive" and not view.ending
    sizes = sizes_in(tile, live)
    mark = (
        ft.Icons.EMOJI_EVENTS if won else ft.Icons.FLAG if lit else ft.Icons.OUTLINED_FLAG if live else None
    )
    counters = kit.row(
        live and _buttons(ui, seat.seat, name, -1, sizes),
        kit.keyed("numbers", _numbers(ui, seat, name, _run(ui, seat.seat), sizes)),
        live and _buttons(ui, seat.seat, name, 1, sizes),
        gap=0,
    )
    header = _header(ui, seat.seat, name, mark, lit, live and not lit, tile.width, sizes.header)
    return ft.Container(
        kit.column(header, counters, gap=0),
        bgcolor=NIGHT if seat.status == "alive" else theme.DESK,
        border_radius=RADIUS,
        shadow=ft.BoxShadow(spread_radius=2, color=GLOW) if lit else None,
    )


@part
def _header(
    ui: Ui,
    seat: SeatId,
    name: str,
    mark: ft.IconData | None,
    lit: bool,
    takes_turn: bool,
    width: float,
    height: float,
) -> ft.Control:
    size = min(22 * text_scale(ui), height * 0.55 * text_scale(ui) + 1)
    ink = "#ffffff" if lit else theme.TEXT
    words = kit.row(
        kit.fitted(
            name, size, ink, width - size - 20, height / size / kit.CLOSE_LINES, centre=False, expand=True
        ),
        mark and ft.Icon(mark, size=size + 2, color=theme.GOLD if lit else "#8477ad"),
        gap=2,
    )
    band = ft.Container(
        words,
        height=height,
        padding=ft.Padding.symmetric(horizontal=7),
        bgcolor=ACCENT if lit else None,
        border_radius=ft.BorderRadius(RADIUS, RADIUS, 0, 0),
    )
    if not takes_turn:
        return band
    says, give = ui.t("sl.give_turn", name=name), lambda: ui.send(SetTurn(seat=seat))
    asks = kit.confirmation(says, ui.t("sl.give_turn_detail"), ui.t("ok"), give)
    # It always asks, since a thumb that misses a counter lands here, and a new turn wipes the 费.
    return kit.pressable(kit.spoken(says, band), lambda: ui.open(asks), f"turn-{seat}", height=height)


@part
def _buttons(ui: Ui, seat: SeatId, name: str, by: int, sizes: Sizes) -> ft.Control:
    """They depend on no number, so they are never redrawn under a tapping thumb."""

    def button(counter: Counter, height: float) -> ft.Control:
        way = "up" if by > 0 else "down"
        says = ui.t(f"sl.{way}", name=name, counter=ui.t.term(f"sl.{counter}"))
        icon = ft.Icon(ft.Icons.ADD if by > 0 else ft.Icons.REMOVE, size=26, color=INKS[counter])
        face = ft.Container(icon, margin=3, bgcolor=DUSK, border_radius=RADIUS - 2, alignment=kit.CENTRE)
        command = ChangeEnergy(seat=seat, counter=counter, by=by)
        return kit.pressable(
            kit.spoken(says, face),
            lambda: ui.send(command, rapid=True),
            f"{seat}-{counter}-{way}",
            rapid=True,
            width=sizes.button,
            height=height,
        )

    return kit.column(button("god", sizes.god), button("temple", sizes.temple), gap=0, width=sizes.button)


@part
def _number(
    caption: str, value: int, by: int, colour: str, width: float, height: float, scale: float
) -> ft.Control:
    small = min(CAPTION, max(11, height / 5)) * scale
    change = signed(by) if by else ""
    room = width - 2 - kit.ems(change) * (small + 4)
    above = kit.row(
        kit.fitted(caption, small, theme.FADED, room, 1.3, max_lines=2, expand=True, expand_loose=True),
        bool(by) and kit.text(change, small + 4, theme.GREEN if by > 0 else theme.ALERT, style=SNUG),
        gap=3,
        centre=True,
        height=small + 7,
    )
    size = min(height * 0.92 - small - 7, width * 0.8)
    number = kit.title(str(value), size, colour, no_wrap=True, style=SNUG)
    # These digits sit low in their line.
    lift = ft.Padding.only(bottom=height * 0.08)
    return ft.Container(
        kit.column(above, number, gap=0, centre=True), width=width, height=height, padding=lift
    )


@part
def _numbers(ui: Ui, seat: SeatView, name: str, run: Run | None, sizes: Sizes) -> ft.Control:
    t = ui.t

    def number(counter: Counter, given: str, value: int, colour: str, height: float) -> ft.Control:
        by = run.by if run and run.counter == counter else 0
        return _number(
            given or t.term(f"sl.{counter}"), value, by, colour, sizes.middle, height, text_scale(ui)
        )

    if seat.status == "alive":
        state = t("sl.energies", god=seat.god, temple=seat.temple)
        colour = theme.ALERT if seat.god <= LOW_ENERGY else INKS["god"]
        face = kit.column(
            number("god", seat.god_name, seat.god, colour, sizes.god),
            number("temple", seat.temple_name, seat.temple, INKS["temple"], sizes.temple),
            gap=0,
        )
    else:
        state = t(f"sl.status.{seat.status}")
        face = kit.column(kit.stamp(state, 20, theme.FADED), centre=True)
    return kit.pressable(
        kit.spoken(t.listing([name, state]), face),
        lambda: ui.open(functools.partial(seat_sheet.sheet, seat.seat)),
        f"seat-{seat.seat}",
        width=sizes.middle,
        height=sizes.god + sizes.temple,
    )
