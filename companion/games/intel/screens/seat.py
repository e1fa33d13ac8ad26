"""One seat in the ring."""

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.shared.parts import Badge, BoxParts
from companion.games.intel.screens.shared.pieces import FILL, IDENTITY_FILL
from companion.games.intel.screens.sheets import seat_sheet
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import once_for_all, shared
from companion.ui.ui import CURRENT
from rules.core.model import SeatId
from rules.intel.box import COLOURS, count
from rules.intel.tracking.ledger import one_short
from rules.intel.view import Public, SeatView

WIDTH, HEIGHT = 96, 66
BADGE_EMS = 7  # more would reach the next seat's
LIT, UNLIT = ft.Border.all(1, theme.GOLD), ft.Border.all(1, theme.RULE)


@once_for_all
def faces(t: Text, parts: BoxParts, names: dict[SeatId, str], public: Public) -> dict[SeatId, ft.Control]:
    """In seat order."""
    lit = {"playing": {public.turn}, "declared": {each.seat for each in public.declarations}}.get(
        public.stage, {win.seat for win in public.wins}
    )
    return {
        each.seat: _face(
            t,
            each,
            names.get(each.seat) or t("someone"),
            _badges(t, parts, public, each),
            each.seat in lit,
            public.stage == "choosing",
            public.flight is not None and public.flight.at == each.seat,
        )
        for each in public.seats
    }


def _badges(t: Text, parts: BoxParts, public: Public, seat: SeatView) -> tuple[Badge, ...]:
    found = [Badge(t.term(seat.identity), IDENTITY_FILL[seat.identity], "#ffffff")] if seat.identity else []
    for kind, those in (("won", public.wins), ("pending", public.pending)):
        if those and any(each.seat == seat.seat for each in those):
            found.append(Badge(t(f"fs.badge.{kind}")))
    if public.stage == "playing":
        found += parts.badges(t, public, seat.seat)
        found += _one_short(t, seat) if seat.status == "alive" and len(found) < 2 else ()
    return tuple(found)


def _one_short(t: Text, seat: SeatView) -> list[Badge]:
    colours = one_short(seat.intel, seat.identity)
    winning = [each for each in colours if each != "black"]
    found = [Badge(t(f"fs.one_short.{each}"), FILL[each], "#ffffff") for each in winning]
    found = [Badge(t("fs.one_short.both"), theme.PAPER)] if found[1:] else found
    return found + [Badge(t("fs.one_short.black"), theme.ALERT)] * ("black" in colours)


def _badge(badge: Badge, size: float) -> ft.Control:
    label = ft.Text(badge.text, size=size, color=badge.ink, no_wrap=True)
    return ft.Container(
        label, bgcolor=badge.fill, padding=ft.Padding.symmetric(horizontal=4), border_radius=3
    )


def _subtitle(t: Text, seat: SeatView, choosing: bool) -> str:
    if choosing:
        return t("fs.seat.ready" if seat.ready else "fs.seat.choosing")
    if seat.character:
        return t.of(seat.character.name)
    return t("fs.seat.face_down") if seat.face_down else ""


@shared
def _caption(name: str, subtitle: str, alive: bool) -> ft.Control:
    title = kit.fitted(name, 14, theme.TEXT if alive else theme.FADED, WIDTH - 8, 1.5 if subtitle else 2)
    return kit.column(title, subtitle and kit.line(subtitle, 11, theme.FADED), gap=0, centre=True, height=38)


@shared
def _card(t: Text, seat: SeatView, name: str, choosing: bool, has_visitor: bool) -> ft.Control:
    below: ft.Control
    if seat.status != "alive":
        below = kit.stamp(
            t(f"fs.seat.{seat.status}"), 12, theme.ALERT if seat.status == "dead" else theme.FADED
        )
    elif choosing:
        icon, colour = (
            (ft.Icons.CHECK_CIRCLE, theme.GREEN) if seat.ready else (ft.Icons.MORE_HORIZ, theme.FADED)
        )
        below = ft.Icon(icon, size=18, color=colour)
    else:
        below = tokens.row(seat.intel, WIDTH - 6, has_visitor=has_visitor)
    caption = _caption(name, _subtitle(t, seat, choosing), seat.status == "alive")
    return kit.column(caption, below, gap=0, centre=True)


@shared
def _face(
    t: Text, seat: SeatView, name: str, marks: tuple[Badge, ...], lit: bool, choosing: bool, has_visitor: bool
) -> ft.Control:
    alive = seat.status == "alive"
    card = ft.Container(
        _card(t, seat, name, choosing, has_visitor),
        width=WIDTH,
        height=HEIGHT,
        bgcolor="#57441d" if lit else theme.RAISED if alive else theme.INK,
        border=LIT if lit else UNLIT,
        border_radius=8,
    )
    size = 10.5 if sum(kit.ems(mark.text) for mark in marks) <= BADGE_EMS else 9.5
    strip = marks and kit.row(
        *(_badge(mark, size) for mark in marks), gap=2, centre=True, left=-30, right=-30, top=-10
    )
    counts = {colour: count(seat.intel, colour) for colour in COLOURS}
    status = t("fs.seat.counts", **counts) if alive else t(f"fs.seat.{seat.status}")
    visitor = t("fs.intel.visitor") if has_visitor else ""
    facts = (name, _subtitle(t, seat, choosing), status, visitor, *(mark.text for mark in marks))
    layered = ft.Stack(kit.present([card, strip]), clip_behavior=ft.ClipBehavior.NONE)

    @harmless
    def tapped() -> None:
        CURRENT.get().open(seat_sheet.opened(seat.seat))

    spoken = kit.spoken(t.listing([each for each in facts if each]), layered)
    return kit.pressable(spoken, tapped, f"seat-{seat.seat}", clip_behavior=ft.ClipBehavior.NONE)
