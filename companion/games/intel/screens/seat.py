"""One seat in a phone's ring."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.face import Face, faces
from companion.games.intel.screens.shared.parts import MUTED, Badge, BoxParts
from companion.games.intel.screens.shared.pieces import FILL
from companion.games.intel.screens.sheets import seat_sheet
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import once_for_all, shared
from companion.ui.ui import CURRENT
from rules.core.model import SeatId
from rules.intel.view import Public, SeatView

WIDTH, HEIGHT = 96, 66
OVERHANG = 70  # how far beyond a seat its rows are laid out, so that a long one is never cut
LIT = "#6b5220"
WARNINGS = {
    "red": (FILL["red"], "#ffffff"),
    "blue": (FILL["blue"], "#ffffff"),
    "both": (theme.PAPER, theme.INK),
    "black": (theme.ALERT, theme.INK),
}
Row = tuple[Badge, ...]


@once_for_all
def drawn(
    t: Text, parts: BoxParts, names: Mapping[SeatId, str], public: Public, width: float
) -> dict[SeatId, ft.Control]:
    """In seat order."""
    return {seat: _seat(t, face, width) for seat, face in faces(t, parts, names, public).items()}


def _badges(t: Text, face: Face) -> list[Badge]:
    found = [*face.identity(t), *face.badges]
    warnings = face.warnings(t) if len(found) < 2 else {}
    return found + [Badge(text, *WARNINGS[kind]) for kind, text in warnings.items()]


def _fitting(badges: Sequence[Badge], width: float) -> int:
    """How many go in a row that doesn't reach the next seat's. One always does."""
    widths = (kit.ems(each.text) * theme.SMALL * theme.LARGE_TEXT + 8 for each in badges)
    return max(1, sum(upto <= width + 6 for upto in itertools.accumulate(widths)))


def in_two_rows(badges: Sequence[Badge], width: float) -> tuple[Row, Row]:
    """Along the seat's top edge, and in place of its character. Any more are counted."""
    first = _fitting(badges, width)
    rest = badges[first:]
    if len(rest) > _fitting(rest, width):
        shown = _fitting(rest, width - 26)
        rest = [*rest[:shown], Badge(f"+{len(rest) - shown}", *MUTED)]
    return tuple(badges[:first]), tuple(rest)


@shared
def _strip(marks: Row, top: float) -> ft.Control:
    """Plain text in a row that is always there, so that a new badge costs an update few bytes."""
    labels = (
        ft.Text(
            f"\xa0{mark.text}\xa0", size=theme.SMALL, color=mark.ink, bgcolor=mark.fill, style=kit.CLOSE_SET
        )
        for mark in marks
    )
    return kit.row(*labels, gap=2, centre=True, left=-OVERHANG, right=-OVERHANG, top=top)


@shared
def _caption(name: str, ink: str, subtitle: str | None, width: float) -> ft.Control:
    """With no subtitle at all the name may take two lines. An empty one leaves its line for badges."""
    title = kit.name(name, theme.LABEL, ink, width - 6, 2 if subtitle is None else 1)
    below = subtitle and kit.name(subtitle, theme.SMALL, theme.FADED, width - 6, key="preview")
    blank = subtitle == "" and ft.Container(height=18)
    return kit.column(title, blank or below, gap=2, centre=True, height=38)


@shared
def _below(t: Text, seat: SeatView, choosing: bool, has_visitor: bool, width: float) -> ft.Control:
    place: dict[str, Any] = {"left": -OVERHANG, "right": -OVERHANG, "bottom": 4}
    if seat.status != "alive":
        ink = theme.ALERT if seat.status == "dead" else theme.FADED
        stamp = kit.stamp(t(f"fs.seat.{seat.status}"), theme.SMALL, ink)
        return kit.row(stamp, centre=True, **{**place, "bottom": 0})
    if choosing:
        icon, ink = (ft.Icons.CHECK_CIRCLE, theme.GREEN) if seat.ready else (ft.Icons.MORE_HORIZ, theme.FADED)
        return kit.row(ft.Icon(icon, size=18, color=ink), centre=True, **place)
    return tokens.row(seat.intel, width - 6, has_visitor=has_visitor, **place)


@shared
def _seat(t: Text, face: Face, width: float) -> ft.Control:
    """Only the seat that is lit has a ground and an edge of gold. A player's colour is in their name."""
    seat, alive = face.seat, face.seat.status == "alive"
    first, second = in_two_rows(_badges(t, face), width)
    subtitle = "" if second else face.subtitle(t) or None
    caption = _caption(face.name, face.colour.bright if alive else theme.FADED, subtitle, width)
    fill = LIT if face.is_lit else theme.RAISED if alive else theme.INK
    top = 4 if second else 5  # so that the name stands clear of the badges under it
    inset = ft.Padding.only(top=top, bottom=24 - top)
    inside = ft.Container(caption, bgcolor=fill, border_radius=7, padding=inset)
    # The edge is a colour behind it, which is a fifth of a border's bytes.
    edge = theme.GOLD if face.is_lit else face.colour.deep if alive else theme.RULE
    card = ft.Container(inside, width=width, height=HEIGHT, padding=2, bgcolor=edge, border_radius=9)
    layers = [card, _below(t, seat, face.is_choosing, face.has_visitor, width), _strip(first, -7)]
    layered = ft.Stack(
        [*layers, *([_strip(second, 29)] if second else [])], clip_behavior=ft.ClipBehavior.NONE
    )
    spoken = kit.spoken(face.spoken(t), layered)
    opens = harmless(functools.partial(open_sheet, seat.seat))
    return kit.pressable(spoken, opens, f"seat-{seat.seat}", clip_behavior=ft.ClipBehavior.NONE)


def open_sheet(seat: SeatId) -> None:
    CURRENT.get().open(seat_sheet.opened(seat))
