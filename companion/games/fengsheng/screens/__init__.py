"""风声再临's screens. They show the view and send commands; they decide no rule."""

from dataclasses import replace

from companion.games.fengsheng.screens import options, parts, suggestions
from companion.games.fengsheng.screens.ask import page, ruling
from companion.games.fengsheng.screens.editor import card_editor
from companion.games.intel.screens import record_screens
from companion.games.intel.sheets import choosing

SCREENS = replace(
    record_screens(parts.PARTS),
    options=options.draw,
    before_first_game=options.before_first_game,
    after_start=choosing.open_for_starter,
    suggestions=suggestions.suggestions,
    referee=page.opened,
    card_editor=card_editor.opened,
    spotlight=ruling.shared_panel,
)
