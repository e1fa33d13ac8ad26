"""The view of a box that has a referee."""

from companion.ui.ui import Ui
from rules.intel.referee.view import RefereedPublic


def public_of(ui: Ui) -> RefereedPublic:
    public: RefereedPublic = ui.sight.view.public
    return public
