"""One seat, large enough to read from across a room."""

import functools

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

RADIUS, INSET = 16, 13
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
    words = kit.spoken(face.spoken(t), _caption(t, face, inside))
    if taps:
        opens = harmless(functools.partial(taps.name, face.seat.seat))
        words = kit.pressable(words, opens, f"seat-{face.seat.seat}", radius=RADIUS)
    if face.is_choosing:
        under, over = [_readiness(face, inside.slots)], []
    elif is_alive:
        under, over = [], slots.draw(t, face, inside, taps)
    else:
        held = ft.Stack(slots.draw(t, face, inside, None), opacity=0.3, **size._asdict())
        under, over = [held, _stamp(t, face, inside.slots)], []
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


def _stamp(t: Text, face: Face, place: Rect) -> ft.Control:
    """The identity, where the box shows it."""
    seat = face.seat
    word = t.term(seat.identity) if seat.identity else t(f"fs.seat.{seat.status}")
    ink = STAMP_INKS.get(seat.identity or "", theme.FADED)
    needed = (kit.longest_word(word) * theme.LARGE_TEXT + 1.1) / place.width
    size = max((each for each in theme.SIZES if each * needed <= 1.06), default=theme.SMALL)
    stamp = ft.Container(kit.stamp(word, size, ink), bgcolor=f"#b3{OUT[1:]}")
    wider = place.inset(-8)
    return kit.keyed(
        "stamp", ft.Semantics(content=stamp, exclude_semantics=True), alignment=kit.CENTRE, **wider._asdict()
    )


def _badges(t: Text, face: Face) -> list[Badge]:
    seat, visitor = face.seat, [Badge(t("fs.slot.visitor"), theme.PAPER)] * face.has_visitor
    if seat.status == "alive":
        return [*face.identity(t), *visitor, *face.badges]
    return [*[Badge(t(f"fs.seat.{seat.status}"), *MUTED)] * bool(seat.identity), *face.badges]


def _badge(badge: Badge, size: float) -> ft.Control:
    words = kit.close_set(badge.text, size, badge.ink)
    return ft.Container(words, bgcolor=badge.fill, padding=ft.Padding(5, 3, 5, 3), border_radius=5)


def _caption(t: Text, face: Face, inside: Inside) -> ft.Control:
    """The name is as large as the badges leave room for."""
    place, badges, subtitle = inside.caption, _badges(t, face), face.subtitle(t)
    width = place.width - INSET - (INSET if inside.is_stacked else 0)
    ink = face.colour.bright if face.seat.status == "alive" else theme.FADED
    is_crowded = len(badges) > (1 if inside.is_stacked else 2) or (place.height < 150 and len(badges) > 1)
    longest = max((kit.longest_word(each.text) for each in badges), default=0) * theme.LARGE_TEXT
    fits = longest * theme.TITLE + 10 <= width and not (is_crowded or inside.is_stacked)
    size = theme.TITLE if fits else theme.LABEL if is_crowded else theme.BODY
    marks = kit.row(*(_badge(each, size) for each in badges), gap=4, wrap=True)
    if inside.is_stacked:
        largest = theme.DISPLAY if place.height >= 85 else theme.HEADLINE
        share = min(0.42 * width, kit.ems(subtitle) * theme.TITLE * theme.LARGE_TEXT + 1)
        name = kit.name(face.name, largest, ink, width - share - 8, centre=False, expand=True)
        role = ft.Container(kit.name(subtitle, theme.TITLE, SUBTITLE, share, 2, centre=False), width=share)
        words = kit.column(kit.row(name, bool(subtitle) and role), bool(badges) and marks, gap=2)
    else:
        lines = 1 if is_crowded or kit.ems(face.name) <= 4 else 2
        largest = theme.HEADLINE if is_crowded or lines > 1 else theme.DISPLAY
        name = kit.name(face.name, largest, ink, width, lines, centre=False)
        role = kit.name(subtitle, theme.TITLE, SUBTITLE, width, 1 if badges[1:] else 2, centre=False)
        words = kit.column(name, bool(subtitle) and role, bool(badges) and marks, gap=6)
    top = 9 if inside.is_stacked else INSET
    inset = ft.Padding(INSET, top, place.width - INSET - width, 0)
    sized = ft.Container(words, width=place.width, padding=inset)
    return ft.Container(sized, alignment=ft.Alignment.TOP_LEFT)
