"""风声再临's screens. They show the view and send commands; they decide no rule."""

from companion.games.fengsheng.screens import (
    ask,
    board,
    card_editor,
    door_card,
    help,
    options,
    questions,
    recap,
    secrets,
)
from companion.ui import theme
from companion.ui.screens import Screens, Secrets
from rules.intel.commands import Choose, MarkDifferent

SCREENS = Screens(
    accent=theme.STAMP,
    board=board.draw,
    options=options.draw,
    before_first_game=options.before_first_game,
    recap=recap.draw,
    suggestions=help.suggestions,
    question=questions.waiting,
    menu=help.menu,
    secrets=Secrets(
        held=secrets.identity_card,
        loan=secrets.loan_controls,
        door=door_card.card,
        choose=lambda seat, character: Choose(seat=seat, character=character),
        mark_different=lambda seat, different: MarkDifferent(seat=seat, different=different),
    ),
    referee=ask.opened,
    spotlight=lambda ui, ruling: ruling(ui),
    card_editor=card_editor.opened,
)
