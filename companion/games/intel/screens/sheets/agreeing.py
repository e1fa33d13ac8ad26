"""What decides a game is said back: who gave the card, and in whose turn. Either can be changed here."""

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Literal

import flet as ft

from companion.games.intel.screens.shared.parts import Asked
from companion.games.intel.screens.shared.pieces import Remembered, public_of
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Action, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, DECISIVE, count
from rules.intel.commands import Confirm
from rules.intel.view import PendingView

Detail = Literal["sender", "turn"]
NOBODY = "nobody"
PHONE_WIDTH, WIDE_MIDDLE, UPRIGHT_MIDDLE = 340, 550, 236  # the middles are the stage's
KEY, LOW_KEY = 44, 38


class Agreement:
    """What this screen would agree to: the record, with anything that has been picked in its place."""

    def __init__(self, ui: Ui, subject: Hashable, pending: PendingView | None = None) -> None:
        self.ui, self.pending, self.public = ui, pending, public_of(ui)
        self.picked = {
            each: Remembered(ui, f"agreed-{each}", subject) for each in ("sender", "givers", "turn")
        }
        self.changing = Remembered(ui, "changing", subject)

    @property
    def turn(self) -> SeatId:
        return self.picked["turn"].answer or self.public.turn

    @property
    def sender(self) -> SeatId | None:
        """Sent intel follows the turn, unless its sender has been picked too."""
        entered = self.pending and self.pending.sender
        follows = self.pending and self.pending.is_sent and entered == self.public.turn
        return self.picked["sender"].answer or (self.turn if follows else entered or None)

    @property
    def givers(self) -> tuple[SeatId, ...]:
        """The sender and whoever shares a kill with them, in a box where it can be shared."""
        picked: tuple[SeatId, ...] | None = self.picked["givers"].answer
        if picked is not None or self.pending is None or not self.sender or self.sender == NOBODY:
            return picked or ()
        return self.sender, *self.pending.accomplices

    def _who(self, detail: Detail, name: Callable[[SeatId], str]) -> str:
        names = [name(each) for each in ((self.turn,) if detail == "turn" else self.givers)]
        return self.ui.t.listing(names) or self.ui.t("fs.pending.nobody")

    def headline(self, pending: PendingView) -> str:
        ui, t = self.ui, self.ui.t
        if pending.intel is None or not (self.givers or pending.sender):
            return ui.sentence(pending.what)
        held = self.public.seat(pending.seat).intel
        third = [
            each for each in COLOURS if count(held, each) < DECISIVE <= count((*held, pending.intel), each)
        ]
        names = {"sender": self._who("sender", ui.name), "name": ui.name(pending.seat)}
        if third == [pending.intel]:
            return t("fs.pending.third", colour=t.term(pending.intel), **names)
        words = t("fs.pending.sent", intel=t.term(pending.intel), **names)
        return t("fs.pending.makes", what=words, colours=t.listing([*map(t.term, third)])) if third else words

    def switches(self, *details: Detail) -> ft.Control:
        ui = self.ui

        def switch(detail: Detail) -> ft.Control:
            is_open = self.changing.answer == detail
            label = ui.t(f"fs.pending.{detail}", name=self._who(detail, ui.short_name))
            is_long = kit.ems(label) * theme.LABEL * theme.LARGE_TEXT > _width(ui) / len(details) - 12
            return kit.button(
                label,
                harmless(lambda: self.changing.pick(None if is_open else detail)),
                tone="chosen" if is_open else "dim",
                size=theme.SMALL if is_long else theme.LABEL,
                height=LOW_KEY if self.changing.answer and is_between_tiles(ui) else KEY,
                expand=True,
                key=f"change-{detail}",
            )

        return kit.row(*map(switch, details), gap=6)

    def names(self, detail: Detail | None) -> ft.Control | None:
        if detail is None:
            return None
        ui, pending = self.ui, self.pending
        seats = self.public.turn_candidates if detail == "turn" or not pending else pending.senders
        names = [(seat, ui.name(seat)) for seat in seats]
        if detail == "sender" and pending and pending.fatal and not self.public.edition.asks_whose_turn:
            names.append((NOBODY, ui.t("fs.pending.nobody")))

        @harmless
        def pick(seat: SeatId) -> None:
            self.picked[detail].pick(seat)
            self.changing.pick(None)

        keys = [
            (seat, name, seat == getattr(self, detail), functools.partial(pick, seat)) for seat, name in names
        ]
        return kit.keyed(detail, name_keys(ui, keys))


def is_between_tiles(ui: Ui) -> bool:
    """There a question is wide and low."""
    return ui.is_stage and ui.is_wide and not ui.layers


def _width(ui: Ui) -> float:
    """About how wide a question's words are. How far the stage enlarges them depends on what they are."""
    if ui.is_stage and not ui.layers:
        middle = min(WIDE_MIDDLE, ui.width / 2 - 18) if ui.is_wide else UPRIGHT_MIDDLE
        return middle - 2 * theme.MARGIN
    return min(ui.width, PHONE_WIDTH) - 2 * theme.MARGIN


def name_keys(ui: Ui, keys: Sequence[tuple[str, str, bool, Action]], share: float = 1) -> ft.Control:
    """Each is a key, a name, whether it is chosen, and its action. They take this `share` of the width."""
    width, is_low = _width(ui) * share, is_between_tiles(ui)
    rows = (1 if len(keys) <= 6 else 2) if is_low else math.ceil(len(keys) / (4 if width > 280 else 3))
    across = math.ceil(len(keys) / rows)
    room = (width + kit.KEY_GAP) / across - kit.KEY_GAP

    def button(key: str, name: str, is_on: bool, pick: Action) -> ft.Control:
        says = ui.t("chosen", what=name) if is_on else None
        size, lines = (theme.TITLE, 1) if is_low and share == 1 else (theme.LABEL, 2)
        words = kit.name(name, size, theme.INK if is_on else theme.TEXT, room, lines, semantics_label=says)
        tone: kit.Tone = "chosen" if is_on else "plain"
        return kit.pressable(words, pick, key, tone=tone, height=LOW_KEY if is_low else KEY, expand=True)

    return kit.grid([button(*each) for each in keys], across)


def confirming(ui: Ui, pending: PendingView) -> Asked:
    """One tap, unless a fatal card has no sender to name."""
    t, agreed = ui.t, Agreement(ui, pending.id, pending)
    turn_decides = agreed.public.edition.asks_whose_turn and pending.kind not in ("leave", "forfeit")
    names_killer = pending.fatal and not agreed.public.edition.asks_whose_turn
    is_unknown = names_killer and pending.sender is None
    details: list[Detail] = []
    if (pending.intel or names_killer) and pending.sender:
        details.append("sender")
    if pending.is_sent or turn_decides:
        details.append("turn")
    hint = "fs.pending.fatal" if is_unknown else "fs.pending.decisive"
    lines = [
        (is_unknown or not details) and kit.hint(t(hint)),
        bool(details) and agreed.switches(*details),
        agreed.names(agreed.changing.answer or ("sender" if is_unknown else None)),
    ]
    sender = None if agreed.sender == NOBODY else agreed.sender
    command = Confirm(pending=pending.id, sender=sender, turn=agreed.turn)
    if names_killer:
        return Asked(lines, "fs.pending.confirm_death", command.but(killer=agreed.sender))
    return Asked(lines, "fs.pending.confirm", command)


def headline(ui: Ui, pending: PendingView) -> ft.Control:
    agreed = Agreement(ui, pending.id, pending)
    words = agreed.headline(pending)
    room = _width(ui) / theme.LARGE_TEXT / kit.ems(words)  # the size that would fill one line
    if is_between_tiles(ui):
        sizes = (theme.TITLE,) if agreed.changing.answer else (theme.HEADLINE, theme.TITLE)
        size = next((each for each in sizes if each <= room), theme.BODY)
    else:
        size = theme.TITLE if room > 11 else theme.BODY
    return kit.close_set(words, size, theme.GOLD)
