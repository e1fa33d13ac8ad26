"""A finished game turn by turn, with its identities open."""

import flet as ft

from companion.games.intel.screens.replay import cues, on_phone, on_stage, scene
from companion.storage.records import PastGame
from companion.ui.screens import Replays
from companion.ui.ui import Ui
from rules.intel.recap import Recap
from rules.intel.replay import length


def _draw(ui: Ui, game: PastGame, recap: Recap, index: int, buttons: ft.Control) -> ft.Control:
    draw = on_stage.draw if ui.is_stage else on_phone.draw
    return draw(ui, scene.of(ui.t, game, recap, index), buttons)


REPLAYS = Replays(length, _draw, cues.leading_to)
