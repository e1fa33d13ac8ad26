"""Whose turn and which phase. Phases guide; they are never a toll."""

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import advanced, count_of
from rules.intel.builder import StepBuilder
from rules.intel.commands import EndTurn, SetPhase, SetTurn
from rules.intel.state import RecordState, StateT


def _require_turn(state: RecordState, turn_number: int | None) -> None:
    if turn_number not in (None, state.turn_number):
        raise Refusal("turn_moved_on")


def begin_turn(builder: StepBuilder[StateT], seat: SeatId, *, after_exit: bool = False) -> None:
    state = builder.state
    first = state.box.phases[0].id
    builder.set(turn=seat, turn_number=state.turn_number + 1, phase=first, stepped=state.phase != first)
    builder.reset_for_turn(after_exit=after_exit)


def pass_to_sender(builder: StepBuilder[StateT], sender: SeatId) -> None:
    """Counted at once, because the intel that follows in this step belongs to the new turn."""
    before = builder.state
    before.living_player(sender)
    builder.require_turn_can_pass()
    begin_turn(builder, sender)
    count = advanced(count_of(before), before, builder.state, recorded=False)
    builder.set(turn_count=count.but(used=True), stepped=False)


def last_turn_of(state: RecordState, seat: SeatId) -> int | None:
    """Known only for this turn's player and the one before."""
    count = count_of(state)
    return count.number if seat == state.turn else count.number - 1 if seat == count.previous else None


def records_play(before: RecordState, after: RecordState) -> bool:
    """Whether a step shows that its turn is really being played."""
    if after.phase != after.box.phases[0].id or after.exits != before.exits:
        return True
    return any(now.intel != before.player(now.seat).intel for now in after.players)


def end_turn(builder: StepBuilder[StateT], command: EndTurn) -> None:
    state = builder.state
    _require_turn(state, command.turn_number)
    if not command.overrule:
        builder.require_turn_can_end()
    if not builder.holds_turn_end(None):
        pass_to_next(builder)


def pass_to_next(builder: StepBuilder[StateT]) -> None:
    state = builder.state
    following = next(iter(state.living_after(state.turn)), state.turn)
    begin_turn(builder, following)
    builder.say("turn_ended", who=state.turn, whom=following)


def set_turn(builder: StepBuilder[StateT], command: SetTurn) -> None:
    builder.state.living_player(command.seat)
    if command.seat == builder.state.turn:
        raise Refusal("already_so")
    begin_turn(builder, command.seat)
    builder.say("turn_set", who=command.seat)


def set_phase(builder: StepBuilder[StateT], command: SetPhase) -> None:
    _require_turn(builder.state, command.turn_number)
    if command.phase == builder.state.phase:
        raise Refusal("already_so")
    builder.set(phase=command.phase)
    builder.say("phase_set", who=builder.state.turn, name=builder.state.box.phase(command.phase).name)
