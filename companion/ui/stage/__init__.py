"""The layout that every game's board shares: the table, the log with undo, and the dock."""

from companion.ui.ring import scrolling
from companion.ui.stage.layout import ANSWERS, STAGE, answers_width, draw, keys, notice, room_aside, strip

__all__ = ["ANSWERS", "STAGE", "answers_width", "draw", "keys", "notice", "room_aside", "scrolling", "strip"]
