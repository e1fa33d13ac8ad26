"""A tile's slots: a row for each colour, as long as it takes to win or to die."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.face import Face
from companion.games.intel.screens.shared.pieces import EDGE, FILL, shape
from companion.games.intel.screens.table_screen.geometry import Inside
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from rules.core.model import SeatId
from rules.intel.box import COLOURS, DECISIVE, Colour, Intel, has_colour

OUTLINE = {"red": "#70f08a7c", "blue": "#708db8e6", "black": "#50eadfc6"}
HOLLOW = "#26000000"


class Taps(NamedTuple):
    """What a tile does. These find their own screen in `CURRENT`."""

    name: Callable[[SeatId], object]
    empty: Callable[[SeatId, Colour], object] | None = None
    filled: Callable[[SeatId, Colour, int], object] | None = None  # with its place in the row


def in_row(intel: tuple[Intel, ...], colour: Colour) -> list[Intel]:
    """Oldest first. A card of two colours is in both rows."""
    return [each for each in intel if has_colour(each, colour)]


def _empty(colour: Colour, size: float) -> ft.Control:
    border = ft.Border.all(1.5, OUTLINE[colour])
    return ft.Container(
        width=size, height=size, bgcolor=HOLLOW, border=border, border_radius=shape(colour, size)
    )


def _deciding(t: Text, colour: Colour, size: float, ground: str) -> ft.Control:
    """The next slot, when filling it would kill or could win."""
    word, ink = (t("fs.slot.kills"), theme.PAPER) if colour == "black" else (t("fs.slot.wins"), EDGE[colour])
    return ft.Container(
        kit.name(word, theme.TITLE, theme.TEXT, size - 6, weight=ft.FontWeight.BOLD),
        width=size,
        height=size,
        alignment=kit.CENTRE,
        bgcolor=ground,
        border=ft.Border.all(3, ink),
        border_radius=shape(colour, size),
        shadow=ft.BoxShadow(blur_radius=12, color=ink),
    )


def _marked(intel: Intel, size: float, mark: str) -> ft.Control:
    figure = kit.close_set(mark, theme.TITLE, "#ffffff", no_wrap=True)
    return ft.Stack([tokens.token(intel, size), figure], alignment=kit.CENTRE)


def _filled(colour: Colour, intel: Intel, size: float) -> ft.Control:
    if intel != colour:
        return tokens.token(intel, size)
    border = ft.Border.all(2, EDGE[colour])
    return ft.Container(
        width=size, height=size, bgcolor=FILL[colour], border=border, border_radius=shape(colour, size)
    )


def _drawn(t: Text, face: Face, colour: Colour, index: int, size: float) -> ft.Control:
    held = in_row(face.seat.intel, colour)
    if index == DECISIVE - 1 and len(held) > DECISIVE:
        return _marked(held[-1], size, str(len(held)))
    if index < len(held):
        return _filled(colour, held[index], size)
    if index == len(held) and face.arriving and has_colour(face.arriving, colour):
        glow = ft.BoxShadow(blur_radius=10, spread_radius=3, color=theme.GOLD)
        return ft.Container(_marked(face.arriving, size, "?"), shadow=glow, border_radius=shape(colour, size))
    if index == len(held) and colour in face.one_short:
        return _deciding(t, colour, size, face.colour.deep)
    return _empty(colour, size)


def _tapped(
    t: Text, face: Face, colour: Colour, index: int, drawn: ft.Control, taps: Taps | None
) -> ft.Control:
    """A slot that fills is a new button, so a tap that was meant to fill it can't do anything else."""
    seat, held = face.seat.seat, in_row(face.seat.intel, colour)
    if index < len(held) and taps and taps.filled:
        place = len(held) - 1 if index == DECISIVE - 1 else index
        kind, intel, action = (
            "filled",
            held[place],
            harmless(functools.partial(taps.filled, seat, colour, place)),
        )
    elif index >= len(held) and taps and taps.empty:
        kind, intel, action = "empty", colour, functools.partial(taps.empty, seat, colour)
    else:
        return drawn
    says = t(f"fs.slot.{kind}", name=face.name, intel=t.term(intel))
    return kit.pressable(
        kit.spoken(says, drawn), action, f"{kind}-{seat}-{colour}-{index}", clip_behavior=ft.ClipBehavior.NONE
    )


def draw(t: Text, face: Face, inside: Inside, taps: Taps | None) -> list[ft.Control]:
    """For a tile's stack. Someone who is out has no empty slots."""
    is_alive = face.seat.status == "alive"
    return [
        kit.keyed(
            f"{colour}{index}",
            _tapped(t, face, colour, index, _centred(_drawn(t, face, colour, index, inside.slot_size)), taps),
            **inside.cell(colour, index)._asdict(),
        )
        for colour in COLOURS
        for index in range(DECISIVE if is_alive else min(DECISIVE, len(in_row(face.seat.intel, colour))))
    ]


def _centred(control: ft.Control) -> ft.Control:
    return ft.Container(control, alignment=kit.CENTRE)
