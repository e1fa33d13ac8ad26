"""One intel's sheet: put its colour, sender or holder right, or burn, move or delete it."""

import functools
from dataclasses import dataclass
from typing import Literal

import flet as ft

from companion.games.intel.screens.history import ink, words
from companion.games.intel.screens.shared.pieces import intel_button, public_of, seat_choice, two_colour
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.box import COLOURS, Intel
from rules.intel.commands import Burn, Move
from rules.intel.deliveries import whole
from rules.intel.state import Delivery
from rules.intel.tracking.corrections import UNLISTED, CorrectIntel, DeleteIntel

Question = Literal["sender", "holder", "move"]


def flight(delivery: Delivery) -> ft.Control:
    """The intel on a short arrow."""
    shaft = ink.arrow(delivery.intel, [3 + 12j, 9 + 12j, 30 + 12j, 44 + 12j], 1.6, ink.ON_DESK)
    drawn = shaft + ink.token(delivery.intel, 25 + 12j, 18, ink.ON_DESK)
    return ink.image(54, 24, [ink.faded(0.5 if delivery.gone else 1, drawn)])


def is_allowed(ui: Ui) -> bool:
    return ui.sight.acts and public_of(ui).stage in ("playing", "declared")


@harmless
def start(ui: Ui, delivery: Delivery, *, stays: bool = False) -> None:
    """With `stays`, what lies beneath it is still open afterwards."""
    ui.open(IntelSheet(delivery, stays))


@dataclass(eq=False)
class IntelSheet:
    tapped: Delivery
    stays: bool
    asking: Question | None = None
    is_placed: bool | None = None  # None until it is picked here

    def _card(self, ui: Ui) -> Delivery | None:
        public, tapped = public_of(ui), self.tapped
        if tapped.id == UNLISTED:
            return tapped if tapped.intel in public.seat(tapped.to).intel else None
        return whole(public.deliveries or (), tapped.id)

    def _send(self, ui: Ui, command: Command) -> None:
        ui.send(command)
        if self.stays and not ui.access.sight().view.public.pending:
            ui.dismiss(self)
        else:
            ui.close_all()

    def _correct(self, ui: Ui, card: Delivery, **mended: object) -> None:
        self._send(ui, CorrectIntel(was=card, now=card.but(**mended)))

    @harmless
    def _ask(self, question: Question) -> None:
        self.asking = question

    def __call__(self, ui: Ui) -> Panel | None:
        if not is_allowed(ui) or (card := self._card(ui)) is None:
            return None
        t, public = ui.t, public_of(ui)
        title = t("fs.intel.title", name=ui.name(card.to), intel=t.term(card.intel))
        lines: list[kit.Maybe]
        if self.asking == "sender":
            lines = self._senders(ui, card)
        elif self.asking == "holder":
            seats = [each.seat for each in public.seats]
            holders = seat_choice(ui, seats, lambda seat: self._correct(ui, card, to=seat), card.to)
            lines = [kit.heading(t("fs.intel.which_holder")), holders]
        elif self.asking == "move":
            move = functools.partial(Move, seat=card.to, intel=card.intel, delivery=card.id or None)
            others = [seat for seat in public.living if seat != card.to]
            takers = seat_choice(ui, others, lambda seat: self._send(ui, move(to=seat)))
            lines = [kit.heading(t("fs.intel.move_to", intel=t.term(card.intel))), takers]
        else:
            lines = self._overview(ui, card)
        story = card.id != UNLISTED and kit.hint(
            words.story(t, public.deliveries or (), card, ui.sight.names)
        )
        # A tap that was aimed at the intel as it was, before another phone changed it, is asked about.
        return Panel(title, kit.present([story, kit.keyed(ui.aim("intel", card), kit.column(*lines))]))

    def _colour(self, ui: Ui, card: Delivery, intel: Intel) -> ft.Control:
        """Its own colour keeps its place, so that the others are always where the thumb expects them."""
        if intel == card.intel:
            own = kit.hint(ui.t("fs.intel.recorded", intel=ui.t.term(intel)), centre=True)
            return ft.Container(own, expand=True, alignment=kit.CENTRE)
        recolour = functools.partial(self._correct, ui, card, intel=intel)
        says = ui.t("fs.intel.recolour_to", intel=ui.t.term(intel))
        return intel_button(ui, intel, recolour, says=says, height=theme.TOUCH)

    def _overview(self, ui: Ui, card: Delivery) -> list[kit.Maybe]:
        t = ui.t

        def fact(question: Question, value: str) -> ft.Control:
            ask = functools.partial(self._ask, question)
            return kit.item(f"{value} ›", ask, detail=t(f"fs.intel.{question}"), key=question, expand=True)

        sender = card.id != UNLISTED and fact("sender", words.sender(t, card, ui.short_names))
        if public_of(ui).stage != "playing":
            return [kit.row(sender)]
        deed = functools.partial(kit.button, size=theme.LABEL, expand=True)
        burn = Burn(seat=card.to, intel=card.intel, delivery=card.id or None)
        deeds = [
            deed(t("fs.intel.burn"), lambda: self._send(ui, burn), key="burn"),
            deed(t("fs.intel.move"), functools.partial(self._ask, "move"), key="move"),
        ]
        restore = deed(t("fs.intel.restore"), lambda: self._correct(ui, card, gone=False), key="restore")
        delete = deed(
            t("fs.intel.delete"), lambda: self._send(ui, DeleteIntel(was=card)), key="delete", tone="danger"
        )
        return [
            kit.heading(t("fs.intel.recolour")),
            kit.grid([self._colour(ui, card, each) for each in (*COLOURS, *two_colour(ui))], 3, gap=8),
            kit.row(sender, fact("holder", ui.name(card.to))),
            kit.row(*([restore] if card.gone else deeds), delete),
        ]

    def _senders(self, ui: Ui, card: Delivery) -> list[kit.Maybe]:
        t = ui.t
        is_placed = card.how == "placed" if self.is_placed is None else self.is_placed
        how = "placed" if is_placed else "sent"

        def name(sender: SeatId | None) -> None:
            self._correct(ui, card, sender=sender, how=how)

        hows = [(each, t(f"fs.history.how_{each}")) for each in ("sent", "placed")]
        senders = [(each.seat, ui.name(each.seat)) for each in public_of(ui).seats]
        return [
            kit.choice(hows, how, harmless(lambda picked: setattr(self, "is_placed", picked == "placed"))),
            kit.heading(t(f"fs.history.who_{how}")),
            kit.choice([*senders, (None, t("fs.history.unknown"))], card.sender, name, across=3),
        ]
