"""After and between games: scores, recaps, and the buttons under a finished game."""

from companion.ui.evening.dock import after_game_dock
from companion.ui.evening.past_games import page

__all__ = ["after_game_dock", "page"]
