"""The 87-card box's screens. They show the view and send commands; they decide no rule."""

import functools
from dataclasses import replace

from companion.games.intel.ask.desk import Desk
from companion.games.intel.by_hand.suggestions import suggestions
from companion.games.intel.editor import card_editor
from companion.games.intel.paper.lesson import Teacher
from companion.games.intel.refereed import with_referee
from companion.games.intel.screens import record_screens
from companion.games.intel.sheets import choosing
from companion.games.zailin.box import GAME
from companion.games.zailin.judge import cases
from companion.games.zailin.screens import guide, parts

SCREENS = replace(
    with_referee(
        record_screens(parts.PARTS), Desk(cases), guide.ZailinGuide(cases.referee, guide.Announcing)
    ),
    after_start=choosing.open_for_starter,
    suggestions=functools.partial(suggestions, ["windows", "intercept", "death-or-win"]),
    lesson=Teacher(GAME),
    card_editor=card_editor.opener(GAME),
)
