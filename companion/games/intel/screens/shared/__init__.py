"""What the record's screens all use: a box's own parts, and intel as it is drawn."""
