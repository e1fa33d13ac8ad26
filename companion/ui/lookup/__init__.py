"""The lookup's screens."""

from companion.ui.lookup.search import open_entry, open_search, reason, search_page

__all__ = ["open_entry", "open_search", "reason", "search_page"]
