"""How much room a panel has, for the few that place things by hand."""

from typing import NamedTuple

from companion.ui import panels, theme
from companion.ui.theme import zoom
from companion.ui.ui import Ui


class Room(NamedTuple):
    width: float
    height: float

    @property
    def column(self) -> float:
        """The width of a page's body."""
        return min(panels.PAGE_WIDTH, self.width - 2 * theme.MARGIN)


def room_of(ui: Ui) -> Room:
    """Below the top bar, in the units that a page or sheet is laid out in."""
    factor = zoom(ui.width, ui.height)
    reading = factor * (theme.LARGE_TEXT if ui.large_text else 1)
    return Room(ui.width / reading, (ui.height - theme.BAR * factor) / reading)
