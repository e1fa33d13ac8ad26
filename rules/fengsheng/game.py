"""风声再临 as the app meets it."""

from collections.abc import Sequence

from rules.core.game import Result
from rules.core.model import SeatId
from rules.fengsheng import dealing, engine, recap, view
from rules.fengsheng.box import Box
from rules.fengsheng.state import Options, State


class Fengsheng:
    id = "fengsheng"
    seats = range(3, 10)
    box_type = Box
    options_type = Options
    state_type = State

    start = staticmethod(dealing.start)
    rebox = staticmethod(dealing.rebox)
    apply = staticmethod(engine.apply)
    view = staticmethod(view.view)
    recap = staticmethod(recap.recap)

    def reseat(self, state: State, order: Sequence[SeatId]) -> State:
        return state.but(players=tuple(sorted(state.players, key=lambda player: order.index(player.seat))))

    def result(self, state: State) -> Result | None:
        if state.stage != "over":
            return None
        sides = {player.seat: str(player.identity) for player in state.players if player.identity}
        return Result(winners=tuple(win.seat for win in state.wins), sides=sides)
