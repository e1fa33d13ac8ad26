"""One seat in the ring."""

import functools

import flet as ft

from companion.games.fengsheng.screens import record
from companion.games.fengsheng.screens.common import counter
from companion.ui import kit, theme
from companion.ui.events import part
from companion.ui.ui import Ui
from rules.fengsheng.box import COLOURS, count
from rules.fengsheng.view import Public, SeatView

WIDTH, HEIGHT = 96, 66
BADGES = {
    "underground": "#c43d2e",
    "bureau": "#2f6fb5",
    "drifter": "#5d7a4a",
    "locked": "#7a4f9c",
    "lured": "#5a5246",
}
Badge = tuple[str, str]  # its kind and its text


def badges(ui: Ui, public: Public, seat: SeatView) -> tuple[Badge, ...]:
    t, playing = ui.t, public.stage == "playing"
    facts = {
        "won": any(win.seat == seat.seat for win in public.wins),
        "pending": any(each.seat == seat.seat for each in public.pending),
        "priority": playing and bool(public.stack) and public.priority[:1] == (seat.seat,),
        "intel": playing and public.flight is not None and public.flight.at == seat.seat,
        "locked": playing and seat.seat in public.locked,
        "lured": playing and seat.seat in public.lured,
    }
    identity = [(seat.identity, t.term(seat.identity))] if seat.identity else []
    return (*identity, *((kind, t(f"fs.badge.{kind}")) for kind, holds in facts.items() if holds))


def _badge(kind: str, text: str) -> ft.Control:
    fill = BADGES.get(kind)
    label = ft.Text(text, size=10.5, color="#ffffff" if fill else theme.INK, no_wrap=True)
    padding = ft.Padding.symmetric(horizontal=4)
    return ft.Container(
        label,
        bgcolor=fill or (theme.PAPER if kind == "intel" else theme.GOLD),
        padding=padding,
        border_radius=3,
    )


def _subtitle(ui: Ui, seat: SeatView, choosing: bool) -> str:
    if choosing:
        return ui.t("fs.seat.ready" if seat.ready else "fs.seat.choosing")
    if seat.character:
        return ui.t.of(seat.character.name)
    return ui.t("fs.seat.face_down") if seat.face_down else ""


@part
def _caption(name: str, subtitle: str, colour: str) -> ft.Control:
    lines = [kit.line(name, 14, colour), kit.line(subtitle, 11, theme.FADED) if subtitle else None]
    return kit.column(*lines, gap=0, centre=True, height=38)


@part
def face(
    ui: Ui, seat: SeatView, name: str, marks: tuple[Badge, ...], lit: bool, choosing: bool
) -> ft.Control:
    t, alive = ui.t, seat.status == "alive"
    counts = {colour: count(seat.intel, colour) for colour in COLOURS}
    subtitle = _subtitle(ui, seat, choosing)
    if not alive:
        below: ft.Control = kit.stamp(
            t(f"fs.seat.{seat.status}"), 12, theme.ALERT if seat.status == "dead" else theme.FADED
        )
    elif choosing:
        below = ft.Icon(
            ft.Icons.CHECK_CIRCLE if seat.ready else ft.Icons.MORE_HORIZ,
            size=18,
            color=theme.GREEN if seat.ready else theme.FADED,
        )
    else:
        below = kit.row(*(counter(ui, colour, counts[colour]) for colour in COLOURS), gap=2, centre=True)
    card = ft.Container(
        kit.column(
            _caption(name, subtitle, theme.GOLD if lit else theme.TEXT if alive else theme.FADED),
            below,
            gap=0,
            centre=True,
        ),
        width=WIDTH,
        height=HEIGHT,
        bgcolor=theme.RAISED if alive else theme.INK,
        border=ft.Border.all(2 if lit else 1, theme.GOLD if lit else theme.RULE),
        border_radius=8,
    )
    strip = (
        kit.row(*(_badge(*mark) for mark in marks), gap=2, centre=True, left=-30, right=-30, top=-10)
        if marks
        else None
    )
    status = t("fs.seat.counts", **counts) if alive else t(f"fs.seat.{seat.status}")
    says = t.listing([each for each in (name, subtitle, status, *(text for _, text in marks)) if each])
    layered = ft.Stack(kit.present([card, strip]), clip_behavior=ft.ClipBehavior.NONE)
    tapped = functools.partial(ui.open, functools.partial(record.sheet, seat.seat))
    return kit.pressable(
        kit.spoken(says, layered), tapped, f"seat-{seat.seat}", clip_behavior=ft.ClipBehavior.NONE
    )
