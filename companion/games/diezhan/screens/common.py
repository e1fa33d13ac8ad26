"""The view, as this box has it."""

from companion.ui.ui import Ui
from rules.diezhan.view import Public


def public_of(ui: Ui) -> Public:
    public: Public = ui.sight.view.public
    return public
