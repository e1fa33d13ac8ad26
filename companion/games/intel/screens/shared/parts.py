"""What a box adds to the record's screens. Each part reads the box's own view from `ui.sight`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.text import Text
from companion.ui import kit, theme
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.ask.question import Question
from rules.intel.box import Box, Character, Identity, Skill
from rules.intel.state import HeldMission
from rules.intel.view import PendingView, Public

MUTED = "#5a5246", "#ffffff"  # the fill and ink of a badge


class Badge(NamedTuple):
    text: str
    fill: str = theme.GOLD
    ink: str = theme.INK


class Asked(NamedTuple):
    """What the table must say before it agrees to something, and the button that then agrees."""

    lines: Sequence[kit.Maybe]
    label: str  # a catalogue key
    command: Command


@dataclass(frozen=True)
class BoxParts:
    # In the ring, during play
    badges: Callable[[Text, Public, SeatId], list[Badge]] = (
        lambda t, public, seat: []
    )  # the same for everyone
    # In place of the turn.
    middle: Callable[[Ui, float, float], ft.Control | None] = lambda ui, width, height: None
    under_turn: Callable[[Ui], ft.Control | None] = lambda ui: None  # in place of the way to another turn
    notice: Callable[[Ui], ft.Control | None] = lambda ui: None  # shown while nothing is pending or claimed
    # In the dock
    tools: Callable[[Ui], list[ft.Control]] = lambda ui: []  # drawn once, so it may read only `ui.t`
    actions: Callable[[Ui], ft.Control | None] = lambda ui: None  # in place of the colours
    is_nudged: Callable[[Ui], bool] = lambda ui: False  # lights the dossier's button, on public facts alone
    # On sheets
    setup_steps: tuple[str, ...] = ("fs.setup.hands", "fs.setup.deck")  # what to do with the game cards
    setup_notes: Callable[[Ui], list[str]] = lambda ui: []  # further steps, for this table's options
    skill_tags: Callable[[Ui, Skill], list[kit.Maybe]] = lambda ui, skill: []
    skill_use: Callable[[Ui, Skill], Action | None] = lambda ui, skill: None  # None while it can't be used
    question: Callable[[Ui], Panel | None] = lambda ui: None  # asked after the record's own
    changes_by_hand: bool = False  # its skills show identities, and change intel before anything is checked
    # The missions that a seat could hold apart from its character's
    missions_with: Callable[[Box, Character | None, Identity], Sequence[HeldMission]] = (
        lambda box, character, identity: ()
    )
    suggested: Callable[[Public], list[str]] = lambda public: []  # lookup entries that suit the moment
    # In a question
    confirming: Callable[[Ui, PendingView], Asked] | None = None  # in place of `agreeing.confirming`
    upholding: Callable[[Ui, SeatId], Asked | None] = lambda ui, claimant: None
    # For Ask with no table: the table options that decide what a receipt does
    receipt_options: Callable[[Ui, Question, Callable[[Question], object]], list[kit.Maybe]] = lambda *_: []


def parts_of(ui: Ui) -> BoxParts:
    parts: BoxParts = screens_of(ui).box_parts
    return parts
