"""Which tile is whose on one screen."""

from collections.abc import Sequence

from companion.games.intel.screens.table_screen import geometry
from companion.ui import panels, ring
from companion.ui.ui import Ui
from rules.core.model import SeatId


def on_page(ui: Ui, seats: Sequence[SeatId]) -> tuple[geometry.Plan, list[SeatId]]:
    """The board's plan, and the seat of each of its tiles. `seats` are in the order of play."""
    caption = panels.caption(ui)
    room = geometry.below_bar(ui.width, ui.height, caption.height if caption else 0)
    return geometry.plan(len(seats), room), ring.from_my_chair(seats, ui.sight.me)
