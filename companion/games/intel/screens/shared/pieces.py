"""The view, and intel drawn so that shape and label tell the colours apart."""

import functools
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple

import flet as ft

from companion.text import Text
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import Action, Layer, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, DECISIVE, IDENTITIES, Colour, Intel, Split, has_colour
from rules.intel.view import Public, Secret

FILL = {"red": "#c43d2e", "blue": "#2f6fb5", "black": "#050505"}
EDGE = {"red": "#f08a7c", "blue": theme.BLUE, "black": "#b9ad98"}
IDENTITY_FILL = {"underground": "#c43d2e", "bureau": "#2f6fb5", "drifter": "#5d7a4a"}
tool_button = functools.partial(kit.button, expand=2, size=theme.LABEL)


def public_of(ui: Ui) -> Public:
    public: Public = ui.sight.view.public
    return public


def secret_of(ui: Ui) -> Secret | None:
    secret: Secret | None = ui.sight.view.secret
    return secret


def explain(ui: Ui, entry: str) -> Action:
    return harmless(lambda: lookup.open_entry(ui, ui.sight.game, entry))


@functools.cache
def shape(colour: Colour, size: float) -> ft.BorderRadius:
    """Red is round, blue is a leaf, black is square."""
    half = size / 2
    return {
        "red": ft.BorderRadius.all(half),
        "blue": ft.BorderRadius(half, 0, 0, half),
        "black": ft.BorderRadius.all(0),
    }[colour]


@shared
def counter(t: Text, colour: Colour, count: int) -> ft.Control:
    close = count >= DECISIVE - 1
    return ft.Container(
        ft.Text(
            f"{t(f'fs.short.{colour}')}{count}",
            size=theme.SMALL,
            color="#ffffff" if count else "#a39680",
            no_wrap=True,
            style=kit.CLOSE_SET,
        ),
        width=28,
        height=20,
        alignment=kit.CENTRE,
        bgcolor=FILL[colour] if count else None,
        border=ft.Border.all(
            2 if close else 1, "#ffffff" if close else EDGE[colour] if count else theme.RULE
        ),
        border_radius=shape(colour, 20),
    )


def intel_button(
    ui: Ui, intel: Intel, action: Action, *, says: str, height: float, key: str | None = None
) -> ft.Control:
    size = theme.SMALL if intel not in COLOURS else theme.BODY if height > theme.TOUCH else theme.LABEL
    halves = [
        ft.Container(
            kit.close_set(ui.t.term(colour), size, "#ffffff", no_wrap=True),
            expand=True,
            alignment=kit.CENTRE,
            bgcolor=FILL[colour],
            border=ft.Border.all(1.5, EDGE[colour]),
            border_radius=shape(colour, height),
        )
        for colour in COLOURS
        if has_colour(intel, colour)
    ]
    face: ft.Control = kit.row(*halves, gap=0, height=height)
    if len(halves) > 1:
        # One card, and not two buttons.
        face = ft.Container(face, padding=4, bgcolor=theme.RULE, border_radius=8)
    face = kit.spoken(says, face)
    return kit.pressable(face, action, key or intel, height=height, expand=True, radius=0)


def intel_row(
    ui: Ui, kinds: Collection[Intel], pick: Callable[[Intel], object], says: str, height: float = 56
) -> ft.Control:
    """`says` is the catalogue key of each button's spoken label."""
    buttons = [
        intel_button(
            ui, intel, functools.partial(pick, intel), says=ui.t(says, intel=ui.t.term(intel)), height=height
        )
        for intel in kinds
    ]
    is_narrow = ui.is_wide and not ui.is_stage and not set(kinds) & set(COLOURS)  # beside a sheet's keys
    return kit.grid(buttons, 2 if is_narrow else 3, gap=8)


def seat_choice(
    ui: Ui, seats: Sequence[SeatId], pick: Callable[[SeatId], object], chosen: SeatId | None = None
) -> ft.Control:
    return kit.choice([(seat, ui.name(seat)) for seat in seats], chosen, pick, across=3, fewest=3)


@functools.lru_cache(maxsize=64)  # every phone's bar has it in every frame
def split_label(t: Text, split: Split) -> str:
    return t.listing(
        [f"{t.term(identity)} {copies}" for identity, copies in zip(IDENTITIES, split, strict=True)]
    )


def notice_button(ui: Ui, label: str, opens: Layer) -> ft.Control:
    return kit.button(label, harmless(lambda: ui.open(opens)), tone="paper", size=theme.SMALL, key="notice")


def skills_button(ui: Ui, label: str, opens: Layer) -> ft.Control:
    """It lists as many as it has room for, and opens them all."""
    return kit.keyed("preview", notice_button(ui, label, opens))


def two_colour(ui: Ui) -> list[Intel]:
    return list(public_of(ui).box.two_colour)


class Remembered(NamedTuple):
    """An answer picked on this screen, which holds only for the question that it was picked for."""

    ui: Ui
    slot: str
    question: Hashable

    @property
    def answer(self) -> Any:
        asked, answer = self.ui.memory.get(self.slot, (None, None))
        return answer if asked == (self.ui.sight.round, self.question) else None

    @harmless
    def pick(self, answer: object) -> None:
        self.ui.memory[self.slot] = ((self.ui.sight.round, self.question), answer)
