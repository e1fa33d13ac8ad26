"""The intel that a seat holds, a line for each. Tapping one opens its own sheet."""

import functools

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.history import correcting, words
from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit, theme
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.box import DECISIVE, count
from rules.intel.commands import SetStatus
from rules.intel.deliveries import whole
from rules.intel.state import Delivery
from rules.intel.tracking.corrections import UNLISTED
from rules.intel.view import Public

FULL_LINES = 3  # more go two across, so that the sheet's buttons stay in reach


def _held(public: Public, seat: SeatId) -> dict[str, Delivery]:
    """By key, newest first. With the history off there are only colours, in an order that tells nothing."""
    if (known := public.deliveries) is None:
        cards = enumerate(sorted(public.seat(seat).intel, key=tokens.ORDER.index))
        return {f"held-{intel}-{at}": Delivery(id=UNLISTED, to=seat, intel=intel) for at, intel in cards}
    held = (whole(known, each.id) for each in reversed(known) if each.to == seat and not each.gone)
    return {f"delivery-{card.id}": card for card in held if card}


def _line(ui: Ui, key: str, card: Delivery, *, is_full: bool) -> ft.Control:
    t, names, can_correct = ui.t, ui.sight.names, correcting.is_allowed(ui)
    if card.id == UNLISTED:
        what = says = t("fs.intel.plain", intel=t.term(card.intel))
    else:
        what = t("fs.intel.from", name=names[card.sender]) if card.sender else t("fs.intel.from_unknown")
        says = words.story(t, public_of(ui).deliveries or (), card, names)
    when = card.turn and kit.close_set(words.turn(t, card), theme.SMALL, theme.FADED)
    parts = [
        kit.column(kit.line(what, theme.LABEL, style=kit.CLOSE_SET, key="preview"), when, gap=2, expand=True),
        is_full and can_correct and kit.text(t("fs.intel.change"), theme.SMALL, theme.FADED),
    ]
    row = kit.row(tokens.token(card.intel, 18), *parts, gap=10, height=theme.TOUCH)
    face = kit.spoken(says, ft.Container(row, padding=ft.Padding.symmetric(horizontal=10)))
    if not can_correct:
        return ft.Container(face, expand=True)
    return kit.pressable(face, functools.partial(correcting.start, ui, card), key, tone="plain", expand=True)


def _no_longer_fatal(ui: Ui, public: Public, seat: SeatId) -> list[kit.Maybe]:
    """A correction brings nobody back by itself, since another of their cards may be the black one."""
    was_killed = any((each.seat, each.cause) == (seat, "black") for each in public.exits)
    if not was_killed or public.stage != "playing" or count(public.seat(seat).intel, "black") >= DECISIVE:
        return []
    revive = functools.partial(ui.finish, SetStatus(seat=seat, status="revive"))
    return [
        kit.hint(ui.t("fs.intel.not_fatal", name=ui.name(seat))),
        ui.sight.actor.host and kit.button(ui.t("fs.revive"), revive, key="revive"),
    ]


def rows(ui: Ui, seat: SeatId) -> ft.Control | None:
    public = public_of(ui)
    if public.stage == "choosing":
        return None
    held = _held(public, seat)
    is_full = len(held) <= FULL_LINES
    lines = [_line(ui, key, card, is_full=is_full) for key, card in held.items()]
    listed = kit.grid(lines, 1 if is_full else 2, gap=4) if lines else kit.hint(ui.t("fs.record.holds_none"))
    return kit.column(listed, *_no_longer_fatal(ui, public, seat), key="held")
