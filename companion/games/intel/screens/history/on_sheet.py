"""What one seat sent and got, in two rows of a fixed height, so that the sheet's buttons stay in reach."""

import functools
from collections.abc import Sequence

import flet as ft

from companion.games.intel.screens.history import correcting, ink, words
from companion.games.intel.screens.history.page import History
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.shared.room import room_of
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.state import Delivery

SHOWN = 3  # in a row; its label opens the rest
LABEL_WIDTH = theme.TOUCH
ROOM_FOR_ROWS = 470  # a lower sheet gets one line


def _chip(ui: Ui, delivery: Delivery, other: str) -> ft.Control:
    t, room = ui.t, (min(room_of(ui).column, theme.PAGE_WIDTH) - LABEL_WIDTH) / SHOWN - 10
    token = ink.faded(0.5 if delivery.gone else 1, ink.token(delivery.intel, 8 + 8j, 14, ink.ON_DESK))
    when = t("fs.history.short_turn", number=delivery.turn or "?")
    below = kit.row(
        ink.image(16, 16, [token]),
        kit.text(when, 10.5, theme.FADED, no_wrap=True),
        delivery.guessed and kit.text(t("fs.history.short_guessed"), 10.5, theme.GOLD, no_wrap=True),
        gap=3,
        centre=True,
    )
    face = kit.column(kit.fitted(other, 13, theme.TEXT, room, 1.7), below, gap=1, centre=True)
    spoken = kit.spoken(words.sentence(t, delivery, ui.sight.names), face)
    if not correcting.is_allowed(ui):
        return ft.Container(spoken, expand=True)
    correct = functools.partial(correcting.start, ui, delivery)
    return kit.pressable(
        spoken, correct, f"delivery-{delivery.id}", tone="dim", height=theme.TOUCH, expand=True
    )


def _row(ui: Ui, seat: SeatId, way: str, deliveries: Sequence[Delivery]) -> ft.Control:
    t, names = ui.t, ui.sight.names
    chips = [
        _chip(ui, each, names[each.to] if way == "sent" else words.sender(t, each, names))
        for each in deliveries[-SHOWN:]
    ]
    label = t(f"fs.history.row_{way}", count=len(deliveries))
    whole = kit.button(
        label, harmless(lambda: ui.open(History(seat))), tone="quiet", size=12, key=way, width=LABEL_WIDTH
    )
    return kit.row(whole, *chips, *(ft.Container(expand=True) for _ in range(SHOWN - len(chips))), gap=4)


def rows(ui: Ui, seat: SeatId) -> ft.Control | None:
    deliveries = public_of(ui).deliveries or ()
    ways = {
        "sent": [each for each in deliveries if each.sender == seat],
        "got": [each for each in deliveries if each.to == seat],
    }
    if not any(ways.values()):
        return None
    if room_of(ui).height < ROOM_FOR_ROWS:
        label = ui.t("fs.history.tally", sent=len(ways["sent"]), got=len(ways["got"]))
        return kit.button(
            f"{label} →", harmless(lambda: ui.open(History(seat))), tone="dim", size=13, key="history"
        )
    return kit.column(
        *(_row(ui, seat, way, found) for way, found in ways.items() if found), gap=4, key="history"
    )
