"""Whose turn it is decides missions here, so the table agrees it before anything rests on it."""

from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.diezhan import victory
from rules.intel import commands as c
from rules.intel.state import Change
from rules.intel.step import StepBuilder
from rules.intel.tracking import recording, turns, unsettled
from rules.intel.tracking.victory import declare

TURN_IS_NOT_ASKED = ("leave", "forfeit")


def take_answer(builder: StepBuilder, seat: SeatId | None) -> None:
    if seat is None or seat not in turns.candidates(builder.state):
        raise Refusal("fs.name_the_turn")
    if seat != builder.state.turn:
        turns.turn_to(builder, seat)
        builder.say("fs.turn_set", who=seat)


def hold_end(builder: StepBuilder, carried: c.RecordIntel | None) -> bool:
    """Wherever public counts would suit a 搅局者 in the current seat, dealt or not."""
    state = builder.state
    unsettled.require_nobody_dying(state)
    unsettled.require_nothing_pending(state)
    is_possible = any(each.condition == "spoiler" for each in state.box.checked_missions)
    if not is_possible or not victory.suits_spoiler(state, state.turn):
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
        turns.finish_turn(builder)


def answered(builder: StepBuilder, changes: Sequence[Change], command: c.Confirm) -> Sequence[Change]:
    first = changes[0]
    if first.kind not in TURN_IS_NOT_ASKED:
        take_answer(builder, command.turn)
    return [first.but(seat=builder.state.turn)] if first.kind == "turn_end" else changes
