"""Guide: the stack and the travelling intel, live, for a table that enters each card."""

import flet as ft

from companion.games.intel.screens.guide import picture
from companion.games.intel.screens.shared.pieces import explain, public_of
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.ask.scenes import scene_of
from rules.intel.referee import legality
from rules.intel.state import State
from rules.intel.view import Public

CARDS, WORDS = 6, 5  # their shares of a wide stage's middle


def _card_names(ui: Ui, public: Public, *seats: SeatId) -> str:
    cards = legality.playable(scene_of(public), *seats)
    return ui.t.listing([ui.t.of(public.box.card_names[card]) for card in cards]) or ui.t("fs.guide.no_cards")


def playable(ui: Ui, public: Public, *, is_large: bool = False, lines: int = 3) -> ft.Control:
    size, lesser = (theme.TITLE, theme.BODY) if is_large else (theme.LABEL, theme.SMALL)
    only_receiving = public.flight and public.flight.accepted and not public.stack
    if not public.priority and (only_receiving or not public.edition.has_stack):
        return kit.close_set(ui.t("fs.guide.nobody_left"), size, theme.GOLD, centre=True)
    t, waited_for = ui.t, public.flight.at if public.flight else public.turn
    first = public.priority[0] if public.priority else waited_for
    own = [seat for seat in public.living if seat == ui.sight.me]
    cards = _card_names(ui, public, *own or public.living)
    window = public.edition.window_term(scene_of(public))
    words = kit.column(
        window and not public.stack and kit.close_set(t.term(window), theme.SMALL, theme.FADED, centre=True),
        kit.close_set(t("fs.guide.priority", name=ui.short_name(first)), size, theme.GOLD, centre=True),
        kit.text(
            t("fs.guide.yours" if own else "fs.guide.playable", cards=cards),
            lesser,
            theme.FADED,
            centre=True,
            style=kit.CLOSE_SET if is_large else None,
            max_lines=lines,
            overflow=ft.TextOverflow.ELLIPSIS,
            key="preview",
        ),
        gap=2 * is_large,
    )
    return kit.pressable(words, harmless(lambda: ui.open(details)), "priority")


def under_turn(ui: Ui, public: Public) -> ft.Control:
    return (
        playable(ui, public, is_large=True, lines=1) if ui.is_stage and ui.is_wide else playable(ui, public)
    )


def _flight(ui: Ui, public: Public) -> str | None:
    if (flight := public.flight) is None:
        return None
    if flight.accepted:
        return ui.t("fs.guide.accepted", name=ui.short_name(flight.at))
    key = (
        "fs.guide.flight"
        if flight.direction == 1 or flight.method == public.edition.aimed_method
        else "fs.guide.flight_reversed"
    )
    return ui.t(
        key,
        sender=ui.short_name(flight.sender),
        method=ui.t.term(flight.method),
        name=ui.short_name(flight.at),
    )


def middle(ui: Ui, public: Public, width: float, height: float) -> ft.Control:
    """The cards, with the words under them, or beside them on a wide stage."""
    t, flight, countdown = ui.t, _flight(ui, public), ui.sight.countdown
    is_beside, just_resolved = ui.is_stage and ui.is_wide, not public.stack and bool(public.resolved)
    spare = height + picture.GAP - 20 * just_resolved if is_beside else height - 120
    room = max(1, int(spare // (picture.ROW + picture.GAP)))
    has_cards, below = bool(public.stack) or just_resolved, len(public.stack) - room
    is_large = is_beside and has_cards  # with no cards, the stage enlarges all of it
    size = theme.BODY if is_large else theme.SMALL
    across = (width - theme.GAP) * CARDS / (CARDS + WORDS) if is_large else 0
    table = ui, public.edition, public.box, ui.short_names
    cards = [
        bool(public.stack) and picture.draw(*table, public.stack, most=room, width=across),
        just_resolved and kit.close_set(t("fs.guide.resolved"), size, theme.GREEN, centre=True),
        just_resolved and picture.resolved(*table, public.resolved, most=room, width=across),
        not has_cards and ft.Icon(ft.Icons.MAIL_OUTLINE, size=80 if is_beside else 34, color=theme.PAPER),
    ]
    words = [
        below > 0 and kit.close_set(t("fs.guide.below", count=below), size, theme.FADED, centre=True),
        flight and kit.close_set(flight, size if has_cards else theme.LABEL, centre=True),
        kit.title(str(countdown), theme.DISPLAY, theme.GOLD, centre=True)
        if countdown
        else playable(ui, public, is_large=is_large, lines=1 + (below <= 0) if is_large else 3),
    ]
    if is_beside:
        left = kit.column(*cards, gap=2, expand=CARDS if has_cards else 2)
        return kit.row(left, kit.column(*words, gap=4, expand=WORDS))
    return kit.column(*cards, *words, gap=4)


def _with_passes(public: Public) -> State:
    scene = scene_of(public)
    return scene.but(passes=tuple(seat for seat in legality.priority(scene) if seat not in public.priority))


def details(ui: Ui) -> Panel:
    """The whole stack and the order of response; or the stack that resolved last."""
    t, public, names = ui.t, public_of(ui), ui.sight.names
    flight, why = _flight(ui, public), public.edition.priority_note(_with_passes(public))
    body = [
        bool(public.stack) and picture.draw(ui, public.edition, public.box, names, public.stack),
        not public.stack
        and bool(public.resolved)
        and picture.resolved(ui, public.edition, public.box, names, public.resolved),
        kit.text(flight, theme.LABEL) if flight else None,
        why and lookup.reason(ui, public.edition.id, why, names),
        bool(public.priority) and kit.heading(t("fs.guide.order")),
        *(
            kit.item(
                names[seat],
                explain(ui, public.edition.order_entry),
                detail=_card_names(ui, public, seat),
                key=seat,
            )
            for seat in public.priority
        ),
    ]
    return Panel(t("fs.guide.on"), kit.present(body))
