"""One seat, large enough to read from across a room."""

import functools
import math

import flet as ft

from companion.games.intel.screens.face import Face
from companion.games.intel.screens.shared.parts import MUTED, Badge
from companion.games.intel.screens.shared.pieces import EDGE
from companion.games.intel.screens.table_screen import slots
from companion.games.intel.screens.table_screen.geometry import Inside, Plan, Rect
from companion.games.intel.screens.table_screen.slots import Taps
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared

RADIUS, INSET = 16, 12
LINE = kit.CLOSE_LINES * theme.LARGE_TEXT  # the most that a line takes, in font sizes
BOLD = ft.FontWeight.BOLD
OUT = "#1f1b17"
SUBTITLE = "#d9f1e8d5"
STAMP_INKS = {"underground": EDGE["red"], "bureau": EDGE["blue"], "drifter": theme.GREEN}
LIGHT = ft.BoxShadow(blur_radius=22, spread_radius=2, color="#99e2b04f")


def draw(t: Text, plan: Plan, face: Face, taps: Taps | None = None) -> ft.Control:
    """For `layout.draw`. With no `taps` it is only a picture."""
    size = Rect(0, 0, *plan.tiles[0][2:]).divided(plan.unit)
    return _tile(t, face, size, Inside(*(each.divided(plan.unit) for each in plan.inside)), taps)


@shared
def _tile(t: Text, face: Face, size: Rect, inside: Inside, taps: Taps | None) -> ft.Control:
    is_alive = face.seat.status == "alive"
    ground = ft.Container(
        bgcolor=face.colour.deep if is_alive else OUT,
        border=ft.Border.all(*_edge(face)),
        border_radius=RADIUS,
        shadow=LIGHT if face.is_lit else None,
        **size._asdict(),
    )
    words = kit.spoken(face.spoken(t), _caption(t, face, inside, size))
    if taps:
        opens = harmless(functools.partial(taps.name, face.seat.seat))
        words = kit.pressable(words, opens, f"seat-{face.seat.seat}", radius=RADIUS)
    if face.is_choosing:
        under, over = [_readiness(face, inside.slots)], []
    elif is_alive:
        under, over = [], slots.draw(t, face, inside, taps)
    else:
        held = ft.Stack(slots.draw(t, face, inside, None), opacity=0.3, **size._asdict())
        under, over = [held, _stamp(t, face, size)], []
    # Where it has no slots to tap, the whole tile is its name's button.
    name = kit.keyed("name", words, **(inside.caption if over else size)._asdict())
    return ft.Stack([ground, *under, name, *over], clip_behavior=ft.ClipBehavior.NONE)


def _edge(face: Face) -> tuple[float, str]:
    if face.is_lit:
        return 5, theme.GOLD
    if face.has_visitor:
        return 3, theme.PAPER
    return 1.5, f"#55{face.colour.bright[1:]}" if face.seat.status == "alive" else theme.RAISED


def _readiness(face: Face, place: Rect) -> ft.Control:
    is_ready = face.seat.ready
    icon = ft.Icon(
        ft.Icons.CHECK_CIRCLE if is_ready else ft.Icons.MORE_HORIZ,
        size=round(0.55 * min(place.width, place.height)),
        color=face.colour.bright if is_ready else theme.FADED,
    )
    return kit.keyed("ready", icon, alignment=kit.CENTRE, **place._asdict())


def _stamp(t: Text, face: Face, size: Rect) -> ft.Control:
    """Across the lower part of the tile: the identity, where the box shows it."""
    seat, place = face.seat, Rect(0, 0.42 * size.height, size.width, 0.56 * size.height)
    word = t.term(seat.identity) if seat.identity else t(f"fs.seat.{seat.status}")
    room = min(place.width / (kit.ems(word) * theme.LARGE_TEXT + 1.6), place.height / 2.1)
    largest = max((each for each in theme.SIZES if each <= room), default=theme.SMALL)
    stamp = kit.stamp(word, largest, STAMP_INKS.get(seat.identity or "", theme.FADED))
    unspoken = ft.Semantics(content=ft.Container(stamp, bgcolor=f"#b3{OUT[1:]}"), exclude_semantics=True)
    return kit.keyed("stamp", unspoken, alignment=kit.CENTRE, **place._asdict())


def _badges(t: Text, face: Face) -> list[Badge]:
    seat, visitor = face.seat, [Badge(t("fs.slot.visitor"), theme.PAPER)] * face.has_visitor
    if seat.status == "alive":
        return [*face.identity(t), *visitor, *face.badges]
    return [*[Badge(t(f"fs.seat.{seat.status}"), *MUTED)] * bool(seat.identity), *face.badges]


def _badge(badge: Badge, size: float) -> ft.Control:
    words = kit.close_set(badge.text, size, badge.ink)
    return ft.Container(words, bgcolor=badge.fill, padding=ft.Padding(5, 3, 5, 3), border_radius=5)


def _caption(t: Text, face: Face, inside: Inside, size: Rect) -> ft.Control:
    """Someone who is out has their stamp under it."""
    is_alive = face.seat.status == "alive"
    ink = face.colour.bright if is_alive else theme.FADED
    if is_alive and not inside.is_stacked:
        width = inside.caption.width - INSET
        words = _beside_slots(t, face, ink, width, size.height - INSET - 4)
    else:
        width = size.width - 2 * INSET
        words = _along_top(t, face, ink, width, size.height / 3)
    sized = ft.Container(words, width=width + INSET, padding=ft.Padding(INSET, INSET - 2, 0, 0))
    return ft.Container(sized, alignment=ft.Alignment.TOP_LEFT)


def _rows(badges: list[Badge], size: float, width: float) -> int:
    rows, left = 0, 0.0
    for badge in badges:
        needed = kit.ems(badge.text) * size * theme.LARGE_TEXT + 14
        if needed > left:
            rows, left = rows + math.ceil(needed / (width + 4)), width + 4
        left -= needed
    return rows


def _along_top(t: Text, face: Face, ink: str, width: float, height: float) -> ft.Control:
    """Two lines. The character gives way to badges that need its room."""
    badges, subtitle, is_tall = _badges(t, face), face.subtitle(t), height >= 90
    size = theme.TITLE if is_tall else theme.BODY
    has_room = _rows([Badge(subtitle), *badges], size, width) <= 1 or not badges
    role = has_room and bool(subtitle) and kit.name(subtitle, size, SUBTITLE, width, centre=False)
    size = size if _rows(badges, size, width) <= 1 else theme.SMALL
    name = kit.name(
        face.name, theme.DISPLAY if is_tall else theme.HEADLINE, ink, width, centre=False, weight=BOLD
    )
    return kit.column(name, kit.row(role, *(_badge(each, size) for each in badges), gap=4, wrap=True), gap=3)


def _beside_slots(t: Text, face: Face, ink: str, width: float, height: float) -> ft.Control:
    """The badges are as large as leaves the name a line, and the name as large as they leave room for."""
    badges, subtitle = _badges(t, face), face.subtitle(t)

    def left_over(size: float) -> float:
        return (
            height
            - _rows(badges, size, width) * (LINE * size + 10)
            - (LINE * theme.TITLE + 5) * bool(subtitle)
        )

    word = max((kit.longest_word(each.text) for each in badges), default=0) * theme.LARGE_TEXT
    sizes = (each for each in (theme.TITLE, theme.BODY, theme.LABEL) if each * word + 10 <= width)
    size = next((each for each in sizes if left_over(each) >= LINE * theme.HEADLINE), theme.SMALL)
    room = left_over(size)
    lines = 1 if kit.ems(face.name) <= 4 or room < 2 * LINE * theme.TITLE else 2
    largest = max(theme.TITLE, room / lines / LINE)
    return kit.column(
        kit.name(face.name, largest, ink, width, lines, centre=False, weight=BOLD),
        bool(subtitle) and room > 0 and kit.name(subtitle, theme.TITLE, SUBTITLE, width, centre=False),
        bool(badges) and kit.row(*(_badge(each, size) for each in badges), gap=4, wrap=True),
        gap=5,
    )
