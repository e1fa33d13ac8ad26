"""The printed box, before any table's edits."""

import functools

from companion import seeding
from rules.diezhan.model.box import Box

GAME = "diezhan"


@functools.cache
def printed_box() -> Box:
    return Box.model_validate(seeding.box_data(GAME))
