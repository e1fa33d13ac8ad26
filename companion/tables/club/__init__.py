"""What a club's finished games add up to: its standings, its regulars, and who is who."""
