"""What a box adds to the record's screens. Each part reads the box's own view from `ui.sight`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import flet as ft

from companion.ui import kit, theme
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import SeatId


class Badge(NamedTuple):
    text: str
    fill: str = theme.GOLD
    ink: str = theme.INK


@dataclass(frozen=True)
class BoxParts:
    # In the ring, during play
    badges: Callable[[Ui, SeatId], list[Badge]] = lambda ui, seat: []
    middle: Callable[[Ui, float], ft.Control | None] = lambda ui, height: None  # in place of the turn
    under_turn: Callable[[Ui], ft.Control | None] = lambda ui: None  # in place of the next phase's button
    notice: Callable[[Ui], ft.Control | None] = lambda ui: None  # shown while nothing is pending or claimed
    # In the dock
    tools: Callable[[Ui], list[ft.Control]] = lambda ui: []  # drawn once, so it may read only `ui.t`
    actions: Callable[[Ui], ft.Control | None] = lambda ui: None  # in place of the row that ends the turn
    side_button: Callable[[Ui], ft.Control | None] = lambda ui: None  # beside "end turn" or "open all"
    is_nudged: Callable[[Ui], bool] = lambda ui: False  # lights the skills button, on public facts alone
    # On sheets
    travelling_from: Callable[[Ui], SeatId | None] = lambda ui: None  # the sender of intel on its way
    setup_steps: tuple[str, ...] = ()  # catalogue keys, for what to do with the game cards
    skill_tags: Callable[[Ui, Any], list[kit.Maybe]] = lambda ui, skill: []
    skill_use: Callable[[Ui, Any], Action | None] = lambda ui, skill: None  # None while it can't be used
    question: Callable[[Ui], Panel | None] = lambda ui: None  # asked after the record's own


def parts_of(ui: Ui) -> BoxParts:
    parts: BoxParts = screens_of(ui).box_parts
    return parts
