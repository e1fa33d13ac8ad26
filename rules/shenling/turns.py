"""Whose turn and which phase. Phases guide; they are never a toll."""

from rules.core.game import Step
from rules.core.model import Actor, Refusal, SeatId, note
from rules.core.ring import following
from rules.shenling.box import PHASES, PhaseId
from rules.shenling.commands import EndTurn, SetPhase, SetTurn
from rules.shenling.state import State


def _begun(state: State, seat: SeatId) -> State:
    return state.but(turn=seat, turn_number=state.turn_number + 1, phase="prepare", cost=0, recruited=())


def passed_on(state: State) -> State:
    seats = following(state.order, state.turn)
    return _begun(state, next(seat for seat in seats if state.player(seat).status == "alive"))


def caught_up(state: State, phase: PhaseId) -> State:
    """What a player does shows how far the turn has come."""
    return state.but(phase=max(state.phase, phase, key=PHASES.index))


def end_turn(state: State, command: EndTurn, actor: Actor) -> Step[State]:
    after = passed_on(state)
    notes = [note("sl.turn_ended", who=state.turn, whom=after.turn)]
    if state.cost:
        notes.append(note("sl.cost_lost", "reading", "cost", who=state.turn, amount=state.cost))
    return Step(after, tuple(notes))


def set_turn(state: State, command: SetTurn, actor: Actor) -> Step[State]:
    if state.living_player(command.seat).seat == state.turn:
        raise Refusal("already_so")
    return Step(_begun(state, command.seat), (note("sl.turn_set", who=command.seat),))


def set_phase(state: State, command: SetPhase, actor: Actor) -> Step[State]:
    if command.phase == state.phase:
        raise Refusal("already_so")
    phase = state.box.phase(command.phase)
    said = note("sl.phase_set", entry=f"phase-{phase.id}", who=state.turn, name=phase.name)
    return Step(state.but(phase=phase.id), (said,))
