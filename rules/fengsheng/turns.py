"""Whose turn and which phase. Phases guide; they are never a toll."""

from rules.core.model import Refusal, SeatId
from rules.fengsheng.commands import EndTurn, SetGuide, SetPhase, SetTurn
from rules.fengsheng.draft import Draft
from rules.fengsheng.state import State


def require_empty_stack(state: State) -> None:
    if state.stack:
        raise Refusal("fs.stack_first", "rules", "response")


def require_no_flight(state: State) -> None:
    if state.flight:
        raise Refusal("fs.flight_first", "reading", "sending", who=state.flight.at)


def _require_turn(state: State, turn_number: int | None) -> None:
    if turn_number not in (None, state.turn_number):
        raise Refusal("turn_moved_on")


def begin_turn(draft: Draft, seat: SeatId) -> None:
    number = draft.state.turn_number + 1
    draft.set(turn=seat, turn_number=number, phase="start", sends=0, last_actor=None, passes=())
    draft.set(flight=None, locked=(), lured=())
    draft.move_on()


def records_play(before: State, after: State) -> bool:
    """Whether a step shows that its turn is really being played."""
    if after.phase != "start" or after.exits != before.exits:
        return True
    return any(now.intel != before.player(now.seat).intel for now in after.players)


def _clear_table(draft: Draft) -> None:
    draft.set(stack=(), resolved=(), cues=(), nudge=False, chores=())


def end_turn(draft: Draft, command: EndTurn) -> None:
    state = draft.state
    _require_turn(state, command.turn_number)
    if state.guided and not command.overrule:
        require_empty_stack(state)
        require_no_flight(state)
        if state.options.sends == "one" and not state.sends:
            raise Refusal("fs.must_send", "table", "sends-per-turn", who=state.turn)
    following = next(iter(state.living_after(state.turn)), state.turn)
    _clear_table(draft)
    begin_turn(draft, following)
    draft.say("turn_ended", who=state.turn, whom=following)


def set_turn(draft: Draft, command: SetTurn) -> None:
    draft.state.living_player(command.seat)
    if command.seat == draft.state.turn:
        raise Refusal("already_so")
    _clear_table(draft)
    begin_turn(draft, command.seat)
    draft.say("turn_set", who=command.seat)


def set_phase(draft: Draft, command: SetPhase) -> None:
    _require_turn(draft.state, command.turn_number)
    if command.phase == draft.state.phase:
        raise Refusal("already_so")
    draft.set(phase=command.phase)
    draft.say("phase_set", who=draft.state.turn, name=draft.state.box.phase(command.phase).name)


def set_guide(draft: Draft, command: SetGuide) -> None:
    if command.on == draft.state.guided:
        raise Refusal("already_so")
    draft.set(guided=command.on)
    if not command.on:
        draft.set(stack=(), passes=(), flight=None, locked=(), lured=(), resolved=())
        draft.move_on()
    draft.say("guide_on" if command.on else "guide_off")
