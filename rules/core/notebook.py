"""What a game adds to `Game`, as a member named `notebook`, if its players may keep private notes."""

from collections.abc import Sequence
from typing import Any, Protocol

from rules.core.model import Frozen, Note


class Witness(Protocol):
    """One seat's experience of a game. A notebook's rules get this and never the state."""

    def views(self) -> Sequence[Any]:
        """The seat's view after every step so far, oldest first; or none, if a step can't be read."""

    def heard(self) -> Sequence[Note]:
        """All that the log has said in this game, even of steps that were then undone."""


class NotebookRules(Protocol):
    def is_kept(self, view: Any) -> bool:
        """Whether the seat with this view has a notebook."""

    def read(self, stored: str | None) -> Frozen:
        """A notebook from its JSON, or with None a blank one. Raises `ValueError`."""

    def write(self, notebook: Any, entry: Any, view: Any, witness: Witness) -> Frozen:
        """The notebook with this entry made, or `Refusal` raised."""

    def shown(self, notebook: Any) -> object:
        """The part that everyone sees, if its owner agrees once the game is over."""
