"""A finished game with its secrets open."""

import flet as ft

from companion.tables.store import PastGame
from companion.ui.ui import Ui
from rules.fengsheng.recap import Recap


def draw(ui: Ui, game: PastGame, recap: Recap) -> list[ft.Control]:
    return []
