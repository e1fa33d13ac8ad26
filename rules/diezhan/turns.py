"""Whose turn it is decides missions here, so the table is asked before anything rests on the marker."""

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import count_of
from rules.diezhan import missions, victory
from rules.diezhan.model.state import State
from rules.intel import recording, turns
from rules.intel.builder import StepBuilder
from rules.intel.commands import Record
from rules.intel.state import RecordChange
from rules.intel.victory import declare

TURN_IS_NOT_ASKED = ("leave", "forfeit")


def candidates(state: State) -> tuple[SeatId, ...]:
    """A turn outlasts its player, so it may be that of someone who has just died."""
    recent = (state.turn, count_of(state).previous)
    return tuple(
        each.seat for each in state.players if each.alive or (each.status == "dead" and each.seat in recent)
    )


def take_answer(builder: StepBuilder[State], seat: SeatId | None) -> None:
    if seat is None or seat not in candidates(builder.state):
        raise Refusal("fs.name_the_turn")
    if seat != builder.state.turn:
        turns.begin_turn(builder, seat)
        builder.say("turn_set", who=seat)


def hold_end(builder: StepBuilder[State], carried: Record | None) -> bool:
    """Wherever public counts would suit a 搅局者, dealt or not, in any seat: the marker may be wrong."""
    state = builder.state
    if state.pending:
        raise Refusal("fs.confirm_first", who=state.pending[0].entry.seat)
    is_possible = any(each.id == "spoiler" for each in state.box.checked_missions)
    seats = {state.turn} if state.open_book else {state.turn, *(each.seat for each in state.living)}
    if not is_possible or not any(missions.suits_spoiler(state, seat) for seat in seats):
        return False
    if carried and carried.sender:
        state.living_player(carried.sender)
        builder.require_turn_can_pass()
    builder.set(carried=carried)
    recording.enter(builder, RecordChange(kind="turn_end", seat=state.turn))
    return True


def finish_end(builder: StepBuilder[State]) -> None:
    carried = builder.state.carried
    builder.set(carried=None)
    if found := victory.for_missions(missions.at_turn_end(builder.state)):
        declare(builder, found)
    elif carried and carried.sender:
        if carried.sender != builder.state.turn:
            turns.pass_to_sender(builder, carried.sender)
        recording.record(builder, carried)
    else:
        turns.pass_to_next(builder)
