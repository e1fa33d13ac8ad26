"""What the app adds to each game's rules: its box, lookup entries, card edits and screens."""
