"""Rule lookup: the entries, and a search that takes a player's own words."""
