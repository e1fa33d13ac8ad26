"""The layout that every game's board shares: the table, the log with undo, and the dock."""

from companion.ui.stage.layout import ANSWERS, RING_ROOM, STAGE, WIDE_RING_ROOM, draw, keys, notice

__all__ = ["ANSWERS", "RING_ROOM", "STAGE", "WIDE_RING_ROOM", "draw", "keys", "notice"]
