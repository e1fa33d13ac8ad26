"""Whose turn it is decides missions, so it is said back at every possible win or death."""

from companion.games.intel.screens.shared.parts import Asked
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.sheets import agreeing
from companion.ui import kit
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.commands import JudgeClaim
from rules.intel.view import PendingView


def confirming(ui: Ui, pending: PendingView) -> Asked:
    asked = agreeing.confirming(ui, pending)
    why = pending.kind == "turn_end" and kit.hint(ui.t("dz.turn.ending"))
    return asked._replace(lines=[why, *asked.lines])


def upholding(ui: Ui, seat: SeatId) -> Asked | None:
    public = public_of(ui)
    if public.stage != "playing":
        return None
    agreed = agreeing.Agreement(ui, (seat, public.turn_number))
    lines = [agreed.switches("turn"), agreed.names(agreed.changing.answer)]
    return Asked(lines, "fs.claim_stands", JudgeClaim(seat=seat, upheld=True, turn=agreed.turn))
