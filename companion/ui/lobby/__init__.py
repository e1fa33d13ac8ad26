"""Before a game: the ring fills, and the host picks what to play."""

from companion.ui.lobby.board import draw
from companion.ui.lobby.settings import answer_options, change_options

__all__ = ["answer_options", "change_options", "draw"]
