"""What a box puts on paper: the lesson before a game, and the picture after it."""
