"""A first game without the rulebook: the sheet of cards, the diagrams, and the page to print."""

from companion.ui.learning.page import open_lesson

__all__ = ["open_lesson"]
