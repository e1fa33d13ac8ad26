"""What a game gives the demo to play."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from companion.ui.ui import Ui
from rules.core.game import Command
from rules.core.model import SeatId

Send = Callable[[Command, SeatId | None], None]  # as a seat, or as the table screen


class Beat(NamedTuple):
    caption: str  # a catalogue key
    seconds: float
    play: Callable[[Ui, Send], None]  # given the first player's phone
    # What that phone shows. With one of these, a table screen shows the phone too.
    phone: Literal["held", "open"] | None = None


class Script(NamedTuple):
    game: str
    options: Mapping[str, Any]
    names: Sequence[str]  # catalogue keys, in seat order
    draws: tuple[int, ...]  # in place of chance
    beats: Sequence[Beat]
