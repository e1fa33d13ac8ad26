"""One seat in the ring."""

from typing import Any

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
OVERHANG = 70  # how far beyond a seat its rows are laid out, so that a long one is never cut
BADGE_EMS = 6  # more would reach the next seat's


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


@shared
def _strip(marks: tuple[Badge, ...]) -> ft.Control:
    """Plain text in a row that is always there, so that a new badge costs an update few bytes."""
    size = 12 if sum(kit.ems(mark.text) for mark in marks) <= BADGE_EMS else 10.5
    labels = (
        ft.Text(f"\xa0{mark.text}\xa0", size=size, color=mark.ink, bgcolor=mark.fill, no_wrap=True)
        for mark in marks
    )
    return kit.row(*labels, gap=2, centre=True, left=-OVERHANG, right=-OVERHANG, top=-6)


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
def _below(t: Text, seat: SeatView, choosing: bool, has_visitor: bool) -> ft.Control:
    place: dict[str, Any] = {"left": -OVERHANG, "right": -OVERHANG, "bottom": 4}
    if seat.status != "alive":
        ink = theme.ALERT if seat.status == "dead" else theme.FADED
        return kit.row(kit.stamp(t(f"fs.seat.{seat.status}"), 12, ink), centre=True, **place)
    if choosing:
        icon, ink = (ft.Icons.CHECK_CIRCLE, theme.GREEN) if seat.ready else (ft.Icons.MORE_HORIZ, theme.FADED)
        return kit.row(ft.Icon(icon, size=18, color=ink), centre=True, **place)
    return tokens.row(seat.intel, WIDTH - 6, has_visitor=has_visitor, **place)


@shared
def _face(
    t: Text, seat: SeatView, name: str, marks: tuple[Badge, ...], lit: bool, choosing: bool, has_visitor: bool
) -> ft.Control:
    alive = seat.status == "alive"
    fill = "#57441d" if lit else theme.RAISED if alive else theme.INK
    caption = _caption(name, _subtitle(t, seat, choosing), alive)
    inside = ft.Container(caption, bgcolor=fill, border_radius=7, padding=ft.Padding.only(top=6, bottom=20))
    edge = theme.GOLD if lit else theme.RULE  # as a colour, which is a fifth of a border's bytes
    card = ft.Container(inside, width=WIDTH, height=HEIGHT, padding=1, bgcolor=edge, border_radius=8)
    counts = {colour: count(seat.intel, colour) for colour in COLOURS}
    status = t("fs.seat.counts", **counts) if alive else t(f"fs.seat.{seat.status}")
    visitor = t("fs.intel.visitor") if has_visitor else ""
    facts = (name, _subtitle(t, seat, choosing), status, visitor, *(mark.text for mark in marks))
    layered = ft.Stack(
        [card, _below(t, seat, choosing, has_visitor), _strip(marks)], clip_behavior=ft.ClipBehavior.NONE
    )

    @harmless
    def tapped() -> None:
        CURRENT.get().open(seat_sheet.opened(seat.seat))

    spoken = kit.spoken(t.listing([each for each in facts if each]), layered)
    return kit.pressable(spoken, tapped, f"seat-{seat.seat}", clip_behavior=ft.ClipBehavior.NONE)
