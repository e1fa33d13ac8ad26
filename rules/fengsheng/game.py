"""风声再临 as the app meets it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.game import Command, Result, Step
from rules.core.model import Actor, SeatId
from rules.core.turn_count import advanced, count_of
from rules.fengsheng import dealing, engine, recap, turns, victory, view
from rules.fengsheng.box import Box
from rules.fengsheng.commands import SetTurn
from rules.fengsheng.state import Options, State


class Fengsheng:
    id = "fengsheng"
    seats = range(3, 10)
    box_type = Box
    options_type = Options
    state_type = State

    start = staticmethod(dealing.start)
    rebox = staticmethod(dealing.rebox)
    view = staticmethod(view.view)
    recap = staticmethod(recap.recap)

    def apply(self, state: State, command: Command, actor: Actor) -> Step[State]:
        step = engine.apply(state, command, actor)
        recorded, by_hand = turns.records_play(state, step.state), isinstance(command, SetTurn)
        count = advanced(count_of(state), state, step.state, recorded=recorded, by_hand=by_hand)
        return replace(step, state=step.state.but(turn_count=count))

    def reseat(self, state: State, order: Sequence[SeatId]) -> State:
        return state.but(players=tuple(sorted(state.players, key=lambda player: order.index(player.seat))))

    def result(self, state: State) -> Result | None:
        if state.stage != "over":
            return None
        sides = {player.seat: str(player.identity) for player in state.players if player.identity}
        winners = tuple(win.seat for win in state.wins)
        return Result(winners=winners, sides=sides, winning_sides=victory.winning_sides(state))
