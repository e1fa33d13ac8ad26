"""Refereeing cards and skills: when they may be played, in what order they resolve, and where intel goes."""
