"""Whose turn it is decides missions here, so the table is asked before anything rests on the marker."""

from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import count_of
from rules.diezhan import victory
from rules.intel import commands as c
from rules.intel.state import Change, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import recording, turns, unsettled
from rules.intel.tracking.victory import declare

TURN_IS_NOT_ASKED = ("leave", "forfeit")


def candidates(state: State) -> tuple[SeatId, ...]:
    """A turn outlasts its player, so it may be that of someone who has just died."""
    recent = (state.turn, count_of(state).previous)
    return tuple(
        each.seat for each in state.players if each.alive or (each.status == "dead" and each.seat in recent)
    )


def take_answer(builder: StepBuilder, seat: SeatId | None) -> None:
    if seat is None or seat not in candidates(builder.state):
        raise Refusal("fs.name_the_turn")
    if seat != builder.state.turn:
        turns.begin_turn(builder, seat)
        builder.say("fs.turn_set", who=seat)


def hold_end(builder: StepBuilder, carried: c.RecordIntel | None) -> bool:
    """Wherever public counts would suit a 搅局者, dealt or not, in any seat: the marker may be wrong."""
    state = builder.state
    unsettled.require_nobody_dying(state)
    unsettled.require_nothing_pending(state)
    builder.set(settling=())
    is_possible = any(each.condition == "spoiler" for each in state.box.checked_missions)
    seats = {state.turn} if state.what_if else {state.turn, *(each.seat for each in state.living)}
    if not is_possible or not any(victory.suits_spoiler(state, seat) for seat in seats):
        return False
    if carried and carried.sender:
        state.living_player(carried.sender)
    builder.set(carried=carried)
    recording.enter(builder, Change(kind="turn_end", seat=state.turn))
    return True


def finish_end(builder: StepBuilder) -> None:
    carried = builder.state.carried
    builder.set(carried=None)
    if found := victory.for_missions(victory.at_turn_end(builder.state)):
        declare(builder, found)
    elif carried and carried.sender:
        if carried.sender != builder.state.turn:
            turns.pass_to_sender(builder, carried.sender)
        recording.record(builder, carried)
    else:
        turns.pass_to_next(builder)


def answered(builder: StepBuilder, changes: Sequence[Change], command: c.Confirm) -> Sequence[Change]:
    first = changes[0]
    if first.kind not in TURN_IS_NOT_ASKED:
        take_answer(builder, command.turn)
    return [first.but(seat=builder.state.turn)] if first.kind == "turn_end" else changes
