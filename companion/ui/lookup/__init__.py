"""The lookup's screens."""

from companion.ui.lookup.search import SearchPage, open_entry, open_search, reason, search_page

__all__ = ["SearchPage", "open_entry", "open_search", "reason", "search_page"]
