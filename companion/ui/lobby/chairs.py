"""Who has sat down, each in their own colour. A host swaps two by tapping one and then the other."""

import functools
from typing import NamedTuple

import flet as ft

from companion import seating
from companion.access.sight import Chair
from companion.ui import kit, people, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.player_colours import PlayerColour, player_colours
from companion.ui.ui import Ui
from rules.core.model import SeatId

PADDING, WIDEST_NAME = 4, 220
MOST_MARKS = 2


class Size(NamedTuple):
    width: float
    height: float
    name: float = theme.LABEL
    has_marks: bool = True


def playing(ui: Ui) -> dict[SeatId, Chair]:
    return {chair.seat: chair for chair in ui.sight.chairs if not chair.sitting_out}


def is_empty(ui: Ui) -> bool:
    """But for this screen's own seat."""
    return not playing(ui).keys() - {ui.sight.me}


def moving(ui: Ui) -> SeatId | None:
    if not ui.sight.actor.host or ui.memory.get("moving") not in playing(ui):
        ui.memory.pop("moving", None)
    return ui.memory.get("moving")


def swap_prompt(ui: Ui, seat: SeatId) -> tuple[ft.Text, ft.Control]:
    words = kit.text(ui.t("lobby.swap_with", name=ui.name(seat)), theme.LABEL, theme.GOLD, centre=True)
    return words, kit.button(ui.t("cancel"), lambda: ui.memory.pop("moving", None))


def drawn(ui: Ui, seat: SeatId, size: Size) -> ft.Control:
    sight, chairs = ui.sight, playing(ui)
    colour = player_colours(chairs)[seat]
    return _chair(ui, chairs[seat], colour, size, seat == sight.me, seat == sight.first, moving(ui))


@part
def _chair(
    ui: Ui, chair: Chair, colour: PlayerColour, size: Size, mine: bool, first: bool, mover: SeatId | None
) -> ft.Control:
    def tapped() -> None:
        if mover is None:
            ui.open(functools.partial(people.sheet, chair.seat))
        elif mover != chair.seat:
            ui.act(seating.swap, mover, chair.seat)
        ui.memory.pop("moving", None)

    # The last are the most pressing, and the chair's sheet has them all.
    facts = people.marks(ui, chair, mine=mine, first=first).split(" · ")
    marks = " · ".join(facts[-MOST_MARKS:]) if size.has_marks else ""
    room = size.width - 2 * PADDING - 4
    lines = 1 if marks and size.height < 2.6 * size.name + 22 else 2
    face = kit.column(
        kit.name(chair.name, size.name, colour.bright, room, lines),
        marks and kit.close_set(marks, theme.SMALL, theme.TEXT, centre=True),
        gap=1,
        centre=True,
    )
    edge = theme.GOLD if mover == chair.seat else colour.bright if mine else colour.deep
    tile = ft.Container(
        face,
        height=size.height,
        alignment=kit.CENTRE,
        padding=ft.Padding.symmetric(horizontal=PADDING),
        bgcolor=colour.deep,
        border=ft.Border.all(2, edge),
        border_radius=8,
    )
    # A tap that was meant to swap must not open a sheet, nor the other way round.
    key = f"{chair.seat}#swap-{mover}" if mover else chair.seat
    return kit.pressable(tile, tapped if mover else harmless(tapped), key)


def in_rows(ui: Ui, width: float) -> ft.Control:
    """For a screen with no room for a ring."""
    across = max(3, int(width // 100))
    size = Size((width + 4) / across - 4, 58)
    chairs = [kit.keyed(f"at-{seat}", drawn(ui, seat, size), expand=True) for seat in playing(ui)]
    return kit.grid(chairs, across, 4)


def names_only(ui: Ui) -> ft.Control:
    """Each as wide as it needs, so that they take little room from what is below."""
    chips = []
    for seat, chair in playing(ui).items():
        width = min(WIDEST_NAME, max(2, kit.ems(chair.name)) * theme.LABEL * theme.LARGE_TEXT + 4 * PADDING)
        chips.append(kit.keyed(f"at-{seat}", drawn(ui, seat, Size(width, 40, has_marks=False)), width=width))
    return kit.row(*chips, gap=4, wrap=True)
