"""Pages that take work to fill in: house rules, and the drafts that keep such work."""
