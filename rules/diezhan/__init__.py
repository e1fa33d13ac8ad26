"""风声·谍战篇: no stack, a contest for each intel, and the dead keep their secrets."""
