"""After and between games: scores, recaps, and the buttons under a finished game."""

from companion.ui.evening.dock import after_game_dock
from companion.ui.evening.following import follow_replay
from companion.ui.evening.standings import page

__all__ = ["after_game_dock", "follow_replay", "page"]
