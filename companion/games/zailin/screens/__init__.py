"""The 87-card box's screens. They show the view and send commands; they decide no rule."""

import functools
from dataclasses import replace

from companion.games.intel.by_hand.suggestions import suggestions
from companion.games.intel.editor import card_editor
from companion.games.intel.screens import record_screens
from companion.games.intel.sheets import choosing
from companion.games.zailin.box import GAME
from companion.games.zailin.screens import parts

SCREENS = replace(
    record_screens(parts.PARTS),
    after_start=choosing.open_for_starter,
    suggestions=functools.partial(suggestions, ["windows", "intercept", "death-or-win"]),
    card_editor=card_editor.opener(GAME),
)
