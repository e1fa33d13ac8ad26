"""神灵战歌's screens. They show the view and send commands; they decide no rule."""

from companion.games.shenling import lesson, poster
from companion.games.shenling.screens import board, common, help, options, questions, recap
from companion.ui.screens import Screens

SCREENS = Screens(
    accent=common.ACCENT,
    board=board.draw,
    options=options.draw,
    recap=recap.draw,
    recap_tabs=recap.tabs,
    poster=poster.tell,
    lesson=lesson.lesson,
    suggestions=help.suggestions,
    question=questions.waiting,
    menu=help.menu,
    names_optional=True,
)
