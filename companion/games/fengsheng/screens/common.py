"""This box's own view, and its lookup entries."""

from companion.games.fengsheng.box import GAME
from companion.ui import lookup
from companion.ui.ui import Action, Ui
from rules.fengsheng.view import Public


def public_of(ui: Ui) -> Public:
    public: Public = ui.sight.view.public
    return public


def explain(ui: Ui, entry: str) -> Action:
    return lambda: lookup.open_entry(ui, GAME, entry)
