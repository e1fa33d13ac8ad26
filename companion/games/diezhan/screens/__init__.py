"""谍战篇's screens. They show the view and send commands; they decide no rule."""

from dataclasses import replace

from companion.games.diezhan.box import GAME
from companion.games.diezhan.judge import cases
from companion.games.diezhan.screens import guide, options, parts
from companion.games.diezhan.screens.lesson import DiezhanTeacher
from companion.games.intel.ask.desk import Desk
from companion.games.intel.editor import card_editor
from companion.games.intel.refereed import with_referee
from companion.games.intel.screens import record_screens
from companion.games.intel.sheets import choosing

SCREENS = replace(
    with_referee(record_screens(parts.PARTS), Desk(cases), guide.GUIDE),
    options=options.draw,
    after_start=choosing.open_for_starter,
    suggestions=parts.suggestions,
    lesson=DiezhanTeacher(GAME),
    card_editor=card_editor.opener(GAME),
)
