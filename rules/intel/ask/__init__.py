"""Ask: what-ifs, judged by a box's own rules. The box subclasses `Referee` and `Question`."""
