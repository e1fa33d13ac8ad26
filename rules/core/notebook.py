"""What a game adds to `Game`, as a member named `notebook`, if its players may keep private notes."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol

from rules.core.model import Frozen, Note, SeatId


class Witness(Protocol):
    """One seat's experience of a game. A notebook's rules get this and never the state."""

    def views_around(self, count: Callable[[Any], int], reached: int) -> tuple[Any, Any] | None:
        """The seat's views before and after the step that brought a count so far, if they can be read.

        `count` takes a view, reads only what is public in it, and never falls in the course of a game.
        """

    def heard(self, *codes: str) -> Sequence[Note]:
        """What the log has said with these codes in this game, even of steps that were then undone."""


class NotebookRules(Protocol):
    blank: Frozen

    def is_kept(self, view: Any) -> bool:
        """Whether the seat with this view has a notebook."""

    def read(self, stored: str, seats: Collection[SeatId]) -> Frozen:
        """A notebook from its JSON, for a game with these seats. Raises `ValueError`."""

    def write(self, notebook: Any, entry: Any, view: Any, witness: Witness) -> Frozen:
        """The notebook with this entry made, or `Refusal` raised."""

    def shown(self, notebook: Any) -> object:
        """The part that everyone sees, if its owner agrees once the game is over."""
