"""One browser's way to a table: who it is, what it may see, and what it may do."""
