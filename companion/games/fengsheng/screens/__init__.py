"""风声再临's screens. They show the view and send commands; they decide no rule."""

from dataclasses import replace

from companion.games.fengsheng.box import GAME
from companion.games.fengsheng.judge import cases
from companion.games.fengsheng.screens import options, parts, suggestions
from companion.games.fengsheng.screens.lesson import FengshengTeacher
from companion.games.intel.ask.desk import Desk
from companion.games.intel.editor import card_editor
from companion.games.intel.guide.moves import Guide
from companion.games.intel.refereed import with_referee
from companion.games.intel.screens import record_screens
from companion.games.intel.sheets import choosing

SCREENS = replace(
    with_referee(record_screens(parts.PARTS), Desk(cases, options.for_a_receipt), Guide(cases.referee)),
    options=options.draw,
    before_first_game=options.before_first_game,
    after_start=choosing.open_for_starter,
    suggestions=suggestions.suggestions,
    lesson=FengshengTeacher(GAME),
    card_editor=card_editor.opener(GAME),
)
