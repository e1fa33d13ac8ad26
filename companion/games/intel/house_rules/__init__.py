"""A group's edits to the cards: making them, applying them and carrying them in a file."""
