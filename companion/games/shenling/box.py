"""神灵战歌's box. It holds no cards, so there is nothing in it to edit or to look up."""

import functools

from companion import seeding
from rules.shenling.box import Box


@functools.cache
def printed_box() -> Box:
    return Box.model_validate(seeding.box_data("shenling"))
