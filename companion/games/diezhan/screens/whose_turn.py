"""Whose turn it is decides missions, so it is asked at every possible win or death, whoever holds them."""

from collections.abc import Hashable

from companion.games.intel.screens.shared.parts import Asked
from companion.games.intel.screens.shared.pieces import Remembered, public_of
from companion.games.intel.screens.sheets import questions
from companion.ui import kit
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.diezhan.turns import TURN_IS_NOT_ASKED
from rules.intel.commands import Confirm, JudgeClaim
from rules.intel.view import PendingView


def _ask(ui: Ui, key: str, subject: Hashable) -> tuple[list[kit.Maybe], SeatId | None]:
    """Nobody is preselected, since the marker is often a turn behind."""
    public, turn = public_of(ui), Remembered(ui, "whose-turn", subject)
    names = [(seat, ui.name(seat)) for seat in public.turn_candidates]
    choice = kit.choice(names, turn.answer, turn.pick, across=3 + (len(names) > 6), height=44)
    return [kit.hint(ui.t(f"dz.turn.{key}")), choice], turn.answer


def confirming(ui: Ui, pending: PendingView) -> Asked:
    if pending.kind in TURN_IS_NOT_ASKED:
        return questions.just_confirming(ui, pending)
    lines, turn = _ask(
        ui, "ending" if pending.kind == "turn_end" else "fatal" if pending.fatal else "decisive", pending.id
    )
    return Asked(lines, "fs.pending.confirm", Confirm(pending=pending.id, turn=turn))


def upholding(ui: Ui, seat: SeatId) -> Asked | None:
    public = public_of(ui)
    if public.stage != "playing":
        return None
    lines, turn = _ask(ui, "claim", (seat, public.turn_number))
    return Asked(lines, "fs.claim_stands", JudgeClaim(seat=seat, upheld=True, turn=turn))
