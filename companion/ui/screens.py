"""What a game gives the Flet app and the door page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import flet as ft

from companion.storage.records import PastGame
from companion.text import Text
from companion.ui.lesson import Lesson
from companion.ui.motion import Motion
from companion.ui.poster import Poster
from companion.ui.ui import Action, Layer, Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId


class DoorCard(NamedTuple):
    """A seat's secrets as plain text, for a browser that can't run Flet."""

    choosing: bool
    lines: Sequence[tuple[str, str]]  # headings and their text
    choices: Sequence[tuple[str, str]]  # values and their labels
    chosen: str | None = None  # the value that this seat has picked
    reads_differently: bool | None = None  # None when it can't be said


class Tab(NamedTuple):
    """One part of a recap on the table screen."""

    label: str  # a catalogue key
    draw: Callable[[float, float], ft.Control]  # in a given width and height


class Replays(NamedTuple):
    length: Callable[[Any], int]  # how many frames a recap has
    draw: Callable[
        [Ui, PastGame, Any, int, ft.Control], ft.Control
    ]  # one, in `panels.room`, with its buttons
    cues: Callable[[Ui, Any, int], list[dict[str, object]]]  # from the frame before that one, on the stage


@dataclass(frozen=True)
class Secrets:
    held: Callable[[Ui], ft.Control]  # shown while a finger is down
    loan: Callable[[Ui], list[ft.Control]]  # the controls for someone who has borrowed the screen
    door: Callable[[Any, Text], DoorCard]
    choose: Callable[[SeatId, str], Command]
    mark_different: Callable[[SeatId, bool], Command] | None = None  # "my card reads differently"
    passing: Callable[[Ui], Panel | None] = lambda ui: (
        None
    )  # in place of the board, while the screen goes round
    # A view with each secret that its seat might have had. A card taken away is padded to the longest.
    alternatives: Callable[[Any], Iterable[Any]] = lambda view: [view]


@dataclass(frozen=True)
class Screens:
    accent: str
    board: Callable[[Ui, float, float], ft.Control]  # the game, in a given width and height
    options: Callable[[Ui], list[ft.Control]]  # in the lobby; for the host they are buttons
    recap: Callable[[Ui, PastGame, Any], list[ft.Control]]
    suggestions: Callable[[Any], list[str]]  # lookup entries for a view
    before_first_game: Callable[[Ui, Action], Panel] | None = None  # asks, sets an option, and goes on
    question: Callable[[Ui], Panel | None] = lambda ui: (
        None
    )  # one that the game is waiting on this screen for
    menu: Callable[[Ui], list[ft.Control]] = lambda ui: []
    secrets: Secrets | None = None
    referee: Callable[[Ui, dict[str, Any] | None], Layer] | None = (
        None  # opened on a lookup entry's case, or empty
    )
    card_editor: Callable[[Ui], Layer] | None = None
    spotlight: Callable[[Ui, Any], Panel] | None = None  # draws what the game has put on every screen
    names_optional: bool = False  # the lobby offers to seat a number of unnamed players
    box_parts: Any = None  # for screens that several games share: what this one adds to them
    after_start: Callable[[Ui], None] = lambda ui: None  # on the screen that has just started a game
    lesson: Callable[[Ui], Lesson] | None = None  # its sheet of cards and its diagrams
    poster: Callable[[Text, PastGame, Any], Poster] | None = None  # its recap, as a picture
    recap_tabs: Callable[[Ui, PastGame, Any], list[Tab]] | None = None  # its recap on the table screen
    replays: Replays | None = None
    motion: Motion | None = None  # what its table screen plays
    demo: Callable[[], Any] | None = None  # its `ui.demo.script.Script`, read when it is first played
    subtitle: Callable[[Ui], str] = lambda ui: ""  # under the game's name, while its board shows


def screens_of(ui: Ui, game: str | None = None) -> Screens:
    """Those of the game at this table, unless another is named."""
    screens: Screens = ui.find_screens(game or ui.sight.game)
    return screens
