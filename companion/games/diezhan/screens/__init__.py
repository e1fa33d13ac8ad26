"""谍战篇's screens. They show the view and send commands; they decide no rule."""

from dataclasses import replace

from companion.games.diezhan.box import GAME
from companion.games.diezhan.screens import options, parts
from companion.games.diezhan.screens.lesson import DiezhanTeacher
from companion.games.intel.editor import card_editor
from companion.games.intel.screens import record_screens
from companion.games.intel.sheets import choosing

SCREENS = replace(
    record_screens(parts.PARTS),
    options=options.draw,
    after_start=choosing.open_for_starter,
    suggestions=parts.suggestions,
    lesson=DiezhanTeacher(GAME),
    card_editor=card_editor.opener(GAME),
)
