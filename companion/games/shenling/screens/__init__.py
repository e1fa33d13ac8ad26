"""神灵战歌's screens. They show the view and send commands; they decide no rule."""

import flet as ft

from companion.ui import stage
from companion.ui.screens import Screens

SCREENS = Screens(
    accent="#6a4bc4",
    board=lambda ui, width, height: stage.draw(ui, width, height, lambda *room: ft.Container(), []),
    options=lambda ui: [],
    recap=lambda ui, game, recap: [],
    suggestions=lambda view: ["how-to-play"],
)
