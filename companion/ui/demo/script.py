"""What a game gives the demo to play."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from companion.ui.ui import Ui


class Beat(NamedTuple):
    caption: str  # a catalogue key
    seconds: float
    play: Callable[[Ui], None]  # given the first player's phone
    # What that phone shows. With one of these, a table screen shows the phone too.
    phone: Literal["held", "open"] | None = None


class Script(NamedTuple):
    game: str
    options: Mapping[str, Any]
    names: Sequence[str]  # catalogue keys, in seat order
    draws: tuple[int, ...]  # in place of chance
    beats: Sequence[Beat]
