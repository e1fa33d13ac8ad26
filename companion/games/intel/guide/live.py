"""Guide: the stack and the travelling intel, live, for a table that enters each card."""

import functools
from typing import Any

import flet as ft

from companion.games.intel.guide import picture
from companion.games.intel.guide.common import public_of
from companion.games.intel.shared.pieces import explain
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.ask.referee import Referee
from rules.intel.referee.model import card_names
from rules.intel.referee.view import RefereedPublic

MIDDLE_WIDTH = 140


def _card_names(referee: Referee[Any], ui: Ui, public: RefereedPublic, *seats: SeatId) -> str:
    cards = referee.playable(referee.scene_of(public), *seats)
    return ui.t.listing([ui.t.of(card_names(public.box)[card]) for card in cards]) or ui.t(
        "fs.guide.no_cards"
    )


def playable(referee: Referee[Any], ui: Ui, public: RefereedPublic) -> ft.Control:
    only_receiving = public.flight and public.flight.accepted and not public.stack
    if not public.priority and (only_receiving or not referee.has_stack):
        return kit.fitted(ui.t("fs.guide.nobody_left"), 13.5, theme.GOLD, MIDDLE_WIDTH, 2)
    t, waited_for = ui.t, public.flight.at if public.flight else public.turn
    first = public.priority[0] if public.priority else waited_for
    own = [seat for seat in public.living if seat == ui.sight.me]
    cards = _card_names(referee, ui, public, *own or public.living)
    window = referee.window_term(referee.scene_of(public))
    words = kit.column(
        window and not public.stack and kit.fitted(t.term(window), 11.5, theme.FADED, MIDDLE_WIDTH),
        kit.fitted(t("fs.guide.priority", name=ui.name(first)), 13.5, theme.GOLD, MIDDLE_WIDTH),
        kit.text(
            t("fs.guide.yours" if own else "fs.guide.playable", cards=cards),
            11.5,
            theme.FADED,
            centre=True,
            max_lines=3,
        ),
        gap=0,
    )
    return kit.pressable(words, harmless(lambda: ui.open(functools.partial(details, referee))), "priority")


def _flight(referee: Referee[Any], ui: Ui, public: RefereedPublic) -> str | None:
    if (flight := public.flight) is None:
        return None
    if flight.accepted:
        return ui.t("fs.guide.accepted", name=ui.name(flight.at))
    key = (
        "fs.guide.flight"
        if flight.direction == 1 or flight.method == referee.aimed_method
        else "fs.guide.flight_reversed"
    )
    return ui.t(key, sender=ui.name(flight.sender), method=ui.t.term(flight.method), name=ui.name(flight.at))


def middle(referee: Referee[Any], ui: Ui, public: RefereedPublic, height: float) -> ft.Control:
    room = max(1, int((height - 120) // (picture.ROW + picture.GAP)))
    flight, countdown = _flight(referee, ui, public), ui.sight.countdown
    just_resolved = not public.stack and bool(public.resolved)
    return kit.column(
        bool(public.stack) and picture.draw(ui, referee, public.box, ui.sight.names, public.stack, most=room),
        just_resolved and kit.text(ui.t("fs.guide.resolved"), 11, theme.GREEN, centre=True),
        just_resolved
        and picture.resolved(ui, referee, public.box, ui.sight.names, public.resolved, most=room),
        len(public.stack) > room
        and kit.text(ui.t("fs.guide.below", count=len(public.stack) - room), 11, theme.FADED, centre=True),
        not public.stack and not just_resolved and ft.Icon(ft.Icons.MAIL_OUTLINE, size=34, color=theme.PAPER),
        kit.fitted(flight, 11.5 if public.stack or just_resolved else 14, theme.TEXT, MIDDLE_WIDTH, 3)
        if flight
        else None,
        kit.title(str(countdown), 40, theme.GOLD, centre=True)
        if countdown
        else playable(referee, ui, public),
        gap=4,
    )


def _with_passes(referee: Referee[Any], public: RefereedPublic) -> Any:
    scene = referee.scene_of(public)
    return scene.but(passes=tuple(seat for seat in referee.priority(scene) if seat not in public.priority))


def details(referee: Referee[Any], ui: Ui) -> Panel:
    """The whole stack and the order of response; or the stack that resolved last."""
    t, public, names = ui.t, public_of(ui), ui.sight.names
    flight, why = _flight(referee, ui, public), referee.priority_note(_with_passes(referee, public))
    body = [
        bool(public.stack) and picture.draw(ui, referee, public.box, names, public.stack),
        not public.stack
        and bool(public.resolved)
        and picture.resolved(ui, referee, public.box, names, public.resolved),
        kit.text(flight, 14) if flight else None,
        why and lookup.reason(ui, referee.game.id, why, names),
        bool(public.priority) and kit.heading(t("fs.guide.order")),
        *(
            kit.item(
                names[seat],
                explain(ui, referee.order_entry),
                detail=_card_names(referee, ui, public, seat),
                key=seat,
            )
            for seat in public.priority
        ),
    ]
    return Panel(t("fs.guide.on"), kit.present(body))
