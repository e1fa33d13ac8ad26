"""The standings: by player, faction, character and pair, for tonight, this month and all time."""

from companion.ui.evening.standings.overview import open_tonight, page

__all__ = ["open_tonight", "page"]
