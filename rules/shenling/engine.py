"""The one way a game changes: `apply`."""

from collections.abc import Callable
from typing import Any

from rules.core.game import Command, Step
from rules.core.model import Actor, Refusal
from rules.shenling import commands as c
from rules.shenling import cost, energy, setup, turns
from rules.shenling.state import State

RULES: dict[type[Command], Callable[[State, Any, Actor], Step[State]]] = {
    c.Tick: setup.tick,
    c.SetName: setup.set_name,
    c.SetNote: setup.set_note,
    c.EndTurn: turns.end_turn,
    c.SetTurn: turns.set_turn,
    c.SetPhase: turns.set_phase,
    c.AddCost: cost.add_cost,
    c.Recruit: cost.recruit,
    c.ChangeEnergy: energy.change_energy,
    c.ConfirmOut: energy.confirm_out,
    c.ConfirmWin: energy.confirm_win,
    c.Leave: energy.leave,
    c.Reinstate: energy.reinstate,
    c.EndByHand: energy.end_by_hand,
}


def apply(state: State, command: Command, actor: Actor) -> Step[State]:
    rule = RULES.get(type(command))
    if rule is None:  # a late tap from the screen of another game
        raise Refusal("moved_on")
    if state.ending and not isinstance(command, c.EndByHand):
        raise Refusal("sl.over")
    if isinstance(command, c.InTurn) and command.turn_number not in (None, state.turn_number):
        raise Refusal("turn_moved_on")
    return rule(state, command, actor)
