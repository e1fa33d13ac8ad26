"""Entering an intel afterwards in its own turn: from its seat, or from the board's offer to fill a gap."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.shared.pieces import (
    Remembered,
    intel_row,
    public_of,
    seat_choice,
    two_colour,
)
from companion.text import Text
from companion.ui import kit, measure, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import CROWDED_NAME, CURRENT, Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS
from rules.intel.past_turns import PastTurn
from rules.intel.tracking.corrections import AddForgotten

KEY_WIDTH, OFFER_WIDTH = 91, 124  # inside their buttons, on the narrowest phone
RECENT_TURNS = 4  # the rest are a tap further


def _declined(ui: Ui) -> Remembered:
    """The turns in which, this screen has been told, nothing was sent."""
    return Remembered(ui, "none-sent", None)


def gaps(ui: Ui) -> list[PastTurn]:
    """Oldest first."""
    found = (each for each in reversed(public_of(ui).past_turns) if each.is_gap)
    return [each for each in found if each.number not in (_declined(ui).answer or ())]


def _gap(ui: Ui) -> PastTurn | None:
    return next(iter(gaps(ui)), None)


def offer(ui: Ui) -> ft.Control | None:
    gap = _gap(ui) if ui.sight.acts else None
    return _offer(ui.t, gap, ui.short_name(gap.seat, CROWDED_NAME)) if gap else None


@shared
def _offer(t: Text, gap: PastTurn, name: str) -> ft.Control:
    fill = harmless(lambda: CURRENT.get().open(FillGap(gap)))
    label = t("fs.forgotten.offer", name=name) + " ›"
    is_long = measure.lines(label, OFFER_WIDTH / theme.LABEL / theme.LARGE_TEXT) > 2
    words = kit.close_set(label, theme.SMALL if is_long else theme.LABEL, theme.FADED, centre=True)
    return kit.pressable(words, fill, "fill-gap", height=theme.TOUCH)


def button(ui: Ui, seat: SeatId) -> ft.Control:
    add = harmless(lambda: ui.replace(AddToSeat(seat, _gap(ui))))
    return kit.button(ui.t("fs.forgotten.open"), add, size=theme.LABEL, key="forgotten", expand=True)


def _colours(ui: Ui, seat: SeatId, turn: PastTurn | None) -> list[ft.Control]:
    add = functools.partial(AddForgotten, seat=seat, turn=turn and turn.number, sender=turn and turn.seat)
    kinds = (*COLOURS, *two_colour(ui))
    colours = intel_row(ui, kinds, lambda intel: ui.finish(add(intel=intel)), "fs.forgotten.add", 48)
    return [kit.heading(ui.t("fs.forgotten.colour", name=ui.name(seat))), colours]


@dataclass(eq=False)
class FillGap:
    gap: PastTurn
    seat: SeatId | None = None

    def __call__(self, ui: Ui) -> Panel | None:
        t, public, gap = ui.t, public_of(ui), self.gap
        if public.stage != "playing":
            return None

        @harmless
        def decline() -> None:
            _declined(ui).pick({*(_declined(ui).answer or ()), gap.number})
            ui.close()

        seats, pick = [each.seat for each in public.seats], harmless(lambda seat: setattr(self, "seat", seat))
        none_sent = kit.button(t("fs.forgotten.none_sent"), decline, tone="dim", key="none-sent")
        return Panel(
            t("fs.forgotten.gap_title", number=gap.number, name=ui.name(gap.seat)),
            [kit.heading(t("fs.forgotten.who_got")), seat_choice(ui, seats, pick, self.seat)],
            footer=_colours(ui, self.seat, gap) if self.seat else [none_sent],
        )


@dataclass(eq=False)
class AddToSeat:
    seat: SeatId
    turn: PastTurn | None
    shows_all: bool = False

    def __call__(self, ui: Ui) -> Panel | None:
        t, public = ui.t, public_of(ui)
        if public.stage != "playing":
            return None

        def option(key: str, label: str, is_chosen: bool, field: str, value: object) -> ft.Control:
            pick = harmless(lambda: setattr(self, field, value))
            tone: kit.Tone = "chosen" if is_chosen else "plain"
            return kit.button(
                label, pick, tone=tone, size=kit.key_size(label, KEY_WIDTH), key=key, expand=True
            )

        turns = public.past_turns if self.shows_all else public.past_turns[:RECENT_TURNS]
        options = []
        for turn in turns:
            words = "fs.forgotten.empty_turn" if turn.is_empty else "fs.forgotten.turn"
            label = t(words, number=turn.number, name=ui.short_name(turn.seat))
            is_chosen = self.turn is not None and self.turn.number == turn.number
            options.append(option(f"turn-{turn.number}", label, is_chosen, "turn", turn))
        if turns != public.past_turns:
            options.append(option("earlier", t("fs.forgotten.earlier"), False, "shows_all", True))
        options.append(option("turn-unknown", t("fs.forgotten.unknown"), self.turn is None, "turn", None))
        body = [kit.heading(t("fs.forgotten.which_turn")), kit.grid(options, 3)]
        return Panel(t("fs.forgotten.title"), body, footer=_colours(ui, self.seat, self.turn))
