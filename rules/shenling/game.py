"""神灵战歌 as the app meets it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.game import Command, Result, Step
from rules.core.model import Actor, SeatId
from rules.core.turn_count import advanced, count_of
from rules.shenling import engine, recap, setup, view
from rules.shenling.box import Box
from rules.shenling.commands import SetTurn
from rules.shenling.state import Options, State


class Shenling:
    id = "shenling"
    seats = setup.SEATS
    box_type = Box
    options_type = Options
    state_type = State

    start = staticmethod(setup.start)
    view = staticmethod(view.view)
    recap = staticmethod(recap.recap)

    def apply(self, state: State, command: Command, actor: Actor) -> Step[State]:
        step = engine.apply(state, command, actor)
        recorded, by_hand = recap.records_play(state, step.state), isinstance(command, SetTurn)
        count = advanced(count_of(state), state, step.state, recorded=recorded, by_hand=by_hand)
        return replace(step, state=step.state.but(turn_count=count))

    def reseat(self, state: State, order: Sequence[SeatId]) -> State:
        return state.but(players=tuple(map(state.player, sorted(state.order, key=order.index))))

    def rebox(self, state: State, box: Box) -> State:
        return state

    def gone_home(self, state: State) -> set[SeatId]:
        return {player.seat for player in state.players if player.status == "left"}

    def result(self, state: State) -> Result | None:
        return Result(winners=state.winners) if state.ending else None
