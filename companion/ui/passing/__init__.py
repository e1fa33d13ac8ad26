"""One screen passed round the table, and the card that a player takes away from it."""
