"""A replay on a ring, with an arrow across it for each intel."""

import math

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.face import Face
from companion.games.intel.screens.history import ink
from companion.games.intel.screens.history.layout import Spot
from companion.games.intel.screens.replay.scene import Scene
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL
from companion.text import Text
from companion.ui import kit, panels, ring, spread, theme
from companion.ui.events import shared
from companion.ui.ui import Ui
from rules.core.model import SeatId

WIDTH, HEIGHT = 96, 62  # of a seat
BELOW, BESIDE = 164, 160  # the least room for the words and the buttons
WIDEST_RING = 460
TOKEN, LINE, REACH = 26, 3, 48


@shared
def _seat(t: Text, face: Face) -> ft.Control:
    seat, is_alive = face.seat, face.seat.status == "alive"
    identity = t.term(seat.identity) if seat.identity else t("fs.identity.none")
    band = ft.Container(
        kit.close_set(identity, theme.SMALL, "#ffffff", centre=True),
        bgcolor=IDENTITY_FILL.get(seat.identity or "", theme.RULE),
        padding=ft.Padding.symmetric(vertical=1),
    )
    name = kit.name(face.name, theme.LABEL, face.colour.bright if is_alive else theme.FADED, WIDTH - 8)
    state = (
        kit.close_set(t(f"fs.seat.{seat.status}"), theme.LABEL, theme.ALERT, centre=True)
        if not is_alive
        else None
    )
    card = ft.Container(
        kit.column(band, name, state or tokens.row(seat.intel, WIDTH - 6), gap=3),
        bgcolor=face.colour.deep if is_alive else theme.DESK,
        foreground_decoration=ft.BoxDecoration(
            border=ft.Border.all(*((3, theme.GOLD) if face.is_lit else (1, theme.RULE))), border_radius=8
        ),
        border_radius=8,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )
    return kit.spoken(face.spoken(t), card)


def _doorstep(shape: ring.Ring, place: complex) -> Spot:
    """The middle of the side of a seat that faces the table."""
    inward = complex(shape.width, shape.height) / 2 - place
    if abs(inward.imag) > shape.height / 2 - HEIGHT:
        return Spot(place, math.copysign(1, inward.imag) * 1j).inset(HEIGHT / 2)
    return Spot(place, complex(math.copysign(1, inward.real))).inset(WIDTH / 2)


def _arrows(shape: ring.Ring, order: list[SeatId], told: Scene) -> ft.Control:
    places = zip(order, shape.places(len(order)), strict=True)
    doorsteps, drawn = {seat: _doorstep(shape, complex(*at)) for seat, at in places}, []
    for beat in told.frame.beats:
        for intel, _, sender in beat.arrivals:
            at = doorsteps[beat.seat].inset(TOKEN / 2 + 4).at
            if sender and sender != beat.seat:
                start, end = doorsteps[sender].inset(6), doorsteps[beat.seat].inset(ink.head_length(LINE) + 3)
                one, other = start.inset(REACH).at, end.inset(REACH).at
                drawn.append(ink.arrow(intel, [start.at, one, other, end.at], LINE, ink.ON_DESK))
                at = (start.at + 3 * one + 3 * other + end.at) / 8
            drawn.append(ink.token(intel, at, TOKEN, ink.ON_DESK))
    return ink.image(shape.width, shape.height, drawn)


def _ring(ui: Ui, told: Scene, width: float, height: float) -> ft.Control:
    shape, order = ring.Ring(width, height, WIDTH, HEIGHT), ring.from_my_chair(list(told.faces), ui.sight.me)
    text, colour, _ = told.headline
    is_narrow = kit.longest_word(text) * theme.LARGE_TEXT * theme.BODY > shape.middle[0] - 24
    stamp = kit.stamp(text, theme.SMALL if is_narrow else theme.BODY, colour)
    seats = [_seat(ui.t, told.faces[seat]) for seat in order]
    return ring.draw(
        shape, seats, kit.column(told.frame.is_last and stamp, centre=True), _arrows(shape, order, told)
    )


def draw(ui: Ui, told: Scene, buttons: ft.Control) -> ft.Control:
    (width, height), (text, colour, _) = panels.room(ui), told.headline
    headline = not told.frame.is_last and kit.title(
        text, theme.BODY if ui.is_wide else theme.TITLE, colour, centre=True
    )
    size = theme.LABEL if ui.is_wide or told.lines[2:] else theme.BODY
    lines = (kit.text(each.text, size, each.ink, centre=True) for each in told.lines)
    words = spread.scrolling(headline, *lines, gap=0, alignment=ft.MainAxisAlignment.CENTER, expand=True)
    panel = ft.Column([words, buttons], spacing=4, horizontal_alignment=panels.STRETCH)
    rest = ft.Container(panel, padding=ft.Padding(4, 4, 4, 6), bgcolor=theme.DESK, expand=True)
    if ui.is_wide:
        table = _ring(ui, told, min(WIDEST_RING, width - BESIDE), height)
        return kit.row(table, rest, gap=0, vertical_alignment=panels.STRETCH)
    return ft.Column(
        [_ring(ui, told, width, height - BELOW), rest], spacing=0, horizontal_alignment=panels.STRETCH
    )
