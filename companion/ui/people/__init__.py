"""The people at the table: their seats, inviting them, and who is host."""

from companion.ui.people.players import lend_item, marks, page, sheet
from companion.ui.people.renaming import rename

__all__ = ["lend_item", "marks", "page", "rename", "sheet"]
