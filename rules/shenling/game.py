"""神灵战歌 as the app meets it."""

from collections.abc import Sequence

from rules.core.game import Result
from rules.core.model import SeatId
from rules.shenling import engine, recap, setup, view
from rules.shenling.box import Box
from rules.shenling.state import Options, State


class Shenling:
    id = "shenling"
    seats = setup.SEATS
    box_type = Box
    options_type = Options
    state_type = State

    start = staticmethod(setup.start)
    apply = staticmethod(engine.apply)
    view = staticmethod(view.view)
    recap = staticmethod(recap.recap)

    def reseat(self, state: State, order: Sequence[SeatId]) -> State:
        return state.but(players=tuple(map(state.player, sorted(state.order, key=order.index))))

    def rebox(self, state: State, box: Box) -> State:
        return state

    def result(self, state: State) -> Result | None:
        return Result(winners=state.winners) if state.ending else None
