"""A player's private notes, and what follows from them. All of it is worked out from one seat's views."""
