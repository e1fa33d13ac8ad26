"""风声再临 in the app."""
