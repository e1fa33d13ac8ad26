"""Whose turn and which phase. Phases guide; they are never a toll."""

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import advanced, count_of
from rules.intel.commands import EndTurn, SetPhase, SetTurn
from rules.intel.deliveries import has_sent
from rules.intel.state import State
from rules.intel.step import StepBuilder
from rules.intel.tracking import unsettled

OUTLAST_THEIR_PLAYER = ("stack", "resolved", "triggered", "nudge", "open_effects")


def _require_turn(state: State, turn_number: int | None) -> None:
    if turn_number not in (None, state.turn_number):
        raise Refusal("turn_moved_on")


def begin_turn(builder: StepBuilder, seat: SeatId, *, after_exit: bool = False) -> None:
    state = builder.state
    first = state.box.phases[0].id
    builder.set(turn=seat, turn_number=state.turn_number + 1, phase=first, stepped=state.phase != first)
    builder.set(sends=0, may_send=1, last_actor=None)
    ended = builder.state
    builder.state = ended.cleared().but(triggered=(), nudge=False, open_effects=())
    if after_exit and ended.edition.has_stack:  # a death in the middle of a stack leaves it to resolve
        builder.set(**{name: getattr(ended, name) for name in OUTLAST_THEIR_PLAYER})
    builder.advance_moment()


def require_turn_can_pass(state: State) -> None:
    """Intel from another sender must not lose something under way."""
    if state.edition.has_stack:
        unsettled.require_empty_stack(state)
        unsettled.require_no_flight(state)


def _require_turn_can_end(state: State) -> None:
    unsettled.require_nobody_dying(state)
    if not state.guided:
        return
    unsettled.require_empty_stack(state)
    unsettled.require_no_flight(state)
    is_done = not state.this_turn.sender and (state.sends or not state.player(state.turn).alive)
    if state.edition.must_send(state) and not is_done and not has_sent(state):
        raise state.edition.citations.must_send.refusal(who=state.sender)


def pass_to_sender(builder: StepBuilder, sender: SeatId) -> None:
    """Counted at once, because the intel that follows in this step belongs to the new turn."""
    before = builder.state
    before.living_player(sender)
    require_turn_can_pass(before)
    begin_turn(builder, sender)
    count = advanced(count_of(before), before, builder.state, recorded=False)
    builder.set(turn_count=count.but(used=True), stepped=False)


def last_turn_of(state: State, seat: SeatId) -> int | None:
    """Known only for this turn's player and the one before."""
    count = count_of(state)
    return count.number if seat == state.turn else count.number - 1 if seat == count.previous else None


def records_play(before: State, after: State) -> bool:
    """Whether a step shows that its turn is really being played."""
    if after.phase != after.box.phases[0].id or after.exits != before.exits:
        return True
    return any(now.intel != before.player(now.seat).intel for now in after.players)


def end_turn(builder: StepBuilder, command: EndTurn) -> None:
    state = builder.state
    _require_turn(state, command.turn_number)
    if not command.overrule:
        _require_turn_can_end(state)
    if not builder.edition.holds_turn_end(builder, None):
        pass_to_next(builder)


def pass_to_next(builder: StepBuilder) -> None:
    state = builder.state
    following = next(iter(state.living_after(state.turn)), state.turn)
    begin_turn(builder, following)
    builder.say("fs.turn_ended", who=state.turn, whom=following)


def set_turn(builder: StepBuilder, command: SetTurn) -> None:
    builder.state.living_player(command.seat)
    if command.seat == builder.state.turn:
        raise Refusal("already_so")
    begin_turn(builder, command.seat)
    builder.say("fs.turn_set", who=command.seat)


def set_phase(builder: StepBuilder, command: SetPhase) -> None:
    _require_turn(builder.state, command.turn_number)
    if command.phase == builder.state.phase:
        raise Refusal("already_so")
    builder.set(phase=command.phase)
    builder.say("fs.phase_set", who=builder.state.turn, name=builder.state.box.phase(command.phase).name)
