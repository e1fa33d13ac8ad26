"""What is seen to happen in a game of 风声, from the public view and the log alone."""

from collections.abc import Sequence

from companion.games.intel.screens.cues import board, ruling
from companion.games.intel.screens.cues.happenings import GAINS
from companion.games.intel.screens.shared.pieces import EDGE, FILL, public_of
from companion.ui import theme
from companion.ui.motion import Cue, Motion
from companion.ui.ui import Ui
from rules.core.model import Note
from rules.intel.box import COLOURS
from rules.intel.view import Public, View


def _on_a_phone(ui: Ui, before: Public, after: Public, notes: Sequence[Note]) -> list[Cue]:
    """Its edge glows when intel or the turn reaches its own seat, so most phones are sent nothing."""
    me = ui.sight.me
    for each in notes:
        if each.code in GAINS and me in (None, each.args["who"]):
            colour = next(colour for colour in COLOURS if colour in str(each.args["intel"]))
            return [{"kind": "glow", "ink": EDGE[colour]}]
    return [{"kind": "glow", "ink": theme.GOLD}] if after.turn == me != before.turn else []


def _step(ui: Ui, before: View, notes: Sequence[Note]) -> list[Cue]:
    draw = board.between if ui.is_stage else _on_a_phone
    return draw(ui, before.public, public_of(ui), notes)


MOTION = Motion(_step, ruling.cues, FILL | {f"{colour}-edge": ink for colour, ink in EDGE.items()})
