"""One counter: a number over its − and + halves, which take taps, holds and swipes."""

from typing import Any, NamedTuple

import flet as ft

from companion.games.shenling.screens.common import INKS, signed
from companion.ui import kit, theme
from companion.ui.events import HOLD, LongPress, part
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.shenling.commands import ChangeEnergy
from rules.shenling.state import Counter
from rules.shenling.view import SeatView, View

SWIPE = 5
NARROW = 130
ROOMY = 90  # a counter this tall has larger words
LOW_ENERGY = 3
LOW_INK = "#ffb4a3"
SHADE = "#47000000"
SNUG = ft.TextStyle(height=1, letter_spacing=0)
WAYS = {-1: "down", 1: "up"}


class Reading(NamedTuple):
    counter: Counter
    caption: str
    value: int
    change: int  # what the latest run, and the hold that is under way, add up to


def _key(seat: SeatId, counter: Counter, way: int) -> str:
    return f"{seat}-{counter}-{WAYS[way]}"


def _run(ui: Ui, seat: SeatId, counter: Counter) -> int:
    line = ui.latest_line
    if line is None or line.kind != "step" or line.notes[0].code != "sl.energy_changed":
        return 0
    args = line.notes[0].args
    is_this = (args["who"], args["counter"]) == (seat, f"sl.{counter}")
    return int(str(args["now"])) - int(str(args["was"])) if is_this else 0


def _reach(ui: Ui, seat: SeatId, counter: Counter, way: int) -> int:
    """The game may have been left while the finger was down."""
    view = ui.sight.view
    return view.reach(seat, counter, way) if isinstance(view, View) else 0


def reading(ui: Ui, seat: SeatView, counter: Counter) -> Reading:
    counted = ui.memory.get(HOLD, {})
    held = sum(
        way * min(counted.get(_key(seat.seat, counter, way), 0), _reach(ui, seat.seat, counter, way))
        for way in WAYS
        if counted
    )
    caption = getattr(seat, f"{counter}_name") or ui.t.term(f"sl.{counter}")
    return Reading(counter, caption, getattr(seat, counter) + held, held or _run(ui, seat.seat, counter))


def draw(
    ui: Ui, seat: SeatId, name: str, shown: Reading, width: float, height: float, *, live: bool
) -> ft.Control:
    face = _face(shown, width, height, kit.text_scale(ui))
    halves = live and _halves(ui, seat, name, shown.counter, width, height)
    return ft.Stack(kit.present([face, halves]), width=width, height=height)


@part
def _face(shown: Reading, width: float, height: float, scale: float) -> ft.Control:
    is_god, change = shown.counter == "god", shown.change
    ink = LOW_INK if is_god and shown.value <= LOW_ENERGY else INKS[shown.counter]
    small = theme.LABEL if height > ROOMY else theme.SMALL
    above = height - small * theme.LARGE_TEXT * kit.CLOSE_LINES
    # The number fills its room already, so Large text leaves it as it is.
    size = min(above * (0.96 if is_god else 0.86), width * (0.5 if is_god else 0.42)) / scale
    number = kit.title(str(shown.value), size, ink, no_wrap=True, style=SNUG)
    caption = kit.name(shown.caption, small, INKS[shown.counter], width - 8, opacity=0.75)
    # These digits sit low in their line.
    lifted = ft.Container(number, offset=ft.Offset(0, -0.1))
    both = kit.spoken(f"{shown.caption} {shown.value}", kit.column(lifted, caption, gap=0, centre=True))
    layers = [
        ft.Container(both, width=width, height=height, bgcolor=None if is_god else SHADE),
        bool(change) and _change(change, theme.TITLE if height > ROOMY else theme.LABEL, width < NARROW),
    ]
    return ft.Stack(kit.present(layers))


def _change(by: int, size: float, is_low: bool) -> ft.Control:
    """Over the half that made it. In a narrow counter it lies low, to leave the number whole."""
    corner: dict[str, Any] = {"right" if by > 0 else "left": 3, "bottom" if is_low else "top": 2}
    total = kit.text(signed(by), size, theme.INK, style=kit.CLOSE_SET, weight=ft.FontWeight.BOLD)
    return ft.Container(
        ft.Semantics(content=total, container=True),
        padding=ft.Padding(5, 0, 5, 1),
        bgcolor="#b9f0b4" if by > 0 else LOW_INK,
        border_radius=size,
        **corner,
    )


@part
def _halves(ui: Ui, seat: SeatId, name: str, counter: Counter, width: float, height: float) -> ft.Control:
    """They depend on no number, so they are never redrawn under a thumb."""

    def change(by: int) -> None:
        ui.send(ChangeEnergy(seat=seat, counter=counter, by=by), rapid=True)

    def half(way: int) -> ft.Control:
        says = ui.t(f"sl.{WAYS[way]}", name=name, counter=ui.t.term(f"sl.{counter}"))
        size, key = min(30, max(18, width / 8)), _key(seat, counter, way)
        sign = ft.Icon(ft.Icons.ADD if way > 0 else ft.Icons.REMOVE, size=size, color="#a6ffffff")
        face = ft.Container(sign, alignment=ft.Alignment(way, 0), padding=width * 0.04)
        press = LongPress(key, lambda times: change(way * times), lambda: _reach(ui, seat, counter, way))
        return kit.pressable(
            kit.spoken(says, face),
            lambda: change(way),
            key,
            rapid=True,
            radius=0,
            width=width / 2,
            height=height,
            on_long_press=press,
        )

    halves = kit.row(*map(half, WAYS), gap=0)
    return kit.swipeable(halves, lambda way: change(way * SWIPE), f"{seat}-{counter}-swipe")
