"""What the record adds for a box whose skills are played by hand, and where a win comes before a death."""
