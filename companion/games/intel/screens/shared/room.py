"""How much room a panel has, for the few that place things by hand."""

from typing import NamedTuple

from companion.ui import panels, theme
from companion.ui.ui import Ui


class Room(NamedTuple):
    width: float
    height: float

    @property
    def column(self) -> float:
        """The width of a page's body."""
        return min(panels.PAGE_WIDTH, self.width - 2 * theme.MARGIN)


def room_of(ui: Ui) -> Room:
    return Room(*panels.room(ui))
