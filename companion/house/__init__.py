"""A group's own card edits and rulings, and the TOML file that carries them."""
