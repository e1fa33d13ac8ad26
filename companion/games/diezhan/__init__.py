"""风声·谍战篇 in the app."""
