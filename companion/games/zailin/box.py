"""The printed box, before any table's edits."""

import functools

from companion import seeding
from rules.zailin.model.box import Box

GAME = "zailin"


@functools.cache
def printed_box() -> Box:
    return Box.model_validate(seeding.box_data(GAME))
