"""Saying afterwards who really sent an intel."""

import functools
from dataclasses import dataclass
from typing import Literal

import flet as ft

from companion.games.intel.screens.history import ink, words
from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel import commands
from rules.intel.state import Delivery


def flight(delivery: Delivery) -> ft.Control:
    """The intel on a short arrow."""
    shaft = ink.arrow(
        delivery.intel, [3 + 12j, 9 + 12j, 30 + 12j, 44 + 12j], 1.6, ink.ON_DESK, dashed=delivery.guessed
    )
    drawn = shaft + ink.token(delivery.intel, 25 + 12j, 18, ink.ON_DESK)
    return ink.image(54, 24, [ink.faded(0.5 if delivery.gone else 1, drawn)])


def is_allowed(ui: Ui) -> bool:
    return ui.sight.acts and public_of(ui).stage in ("playing", "declared")


def start(ui: Ui, delivery: Delivery) -> None:
    ui.open(WhoSent(delivery.id, "sent" if delivery.how == "unknown" else delivery.how))


@dataclass(eq=False)
class WhoSent:
    delivery: int
    how: Literal["sent", "placed", "moved"]

    def __call__(self, ui: Ui) -> Panel | None:
        t, public = ui.t, public_of(ui)
        delivery = next((each for each in public.deliveries or () if each.id == self.delivery), None)
        if delivery is None or not is_allowed(ui):
            return None

        def name(sender: SeatId | None) -> None:
            ui.send(
                commands.SetSender(delivery=delivery.id, was=delivery.sender, sender=sender, how=self.how)
            )
            ui.dismiss(self)

        hows = [(how, t(f"fs.history.how_{how}")) for how in ("sent", "placed", "moved")]
        senders = [
            *((each.seat, ui.name(each.seat)) for each in public.seats),
            (None, t("fs.history.unknown")),
        ]
        seats = kit.choice(senders, delivery.sender, name, across=3)
        body = [
            kit.hint(words.sentence(t, delivery, ui.sight.names)),
            kit.choice(hows, self.how, functools.partial(setattr, self, "how")),
            kit.heading(t(f"fs.history.who_{self.how}")),
            kit.keyed(ui.aim("senders", delivery), seats),
        ]
        return Panel(t("fs.history.correct"), body)
