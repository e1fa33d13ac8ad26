"""What must be finished before play goes on, and switching Guide on and off."""

from rules.core.model import Refusal
from rules.fengsheng.model.commands import SetGuide
from rules.fengsheng.model.state import State
from rules.intel.builder import StepBuilder


def advance_moment(builder: StepBuilder[State]) -> None:
    """Taps aimed at the stack or the intel as they were no longer land."""
    builder.set(moment=builder.state.moment + 1)


def require_empty_stack(state: State) -> None:
    if state.stack:
        raise Refusal("fs.stack_first", "rules", "response")


def require_no_flight(state: State) -> None:
    if state.flight:
        raise Refusal("fs.flight_first", "reading", "sending", who=state.flight.at)


def set_guide(builder: StepBuilder[State], command: SetGuide) -> None:
    if command.on == builder.state.guided:
        raise Refusal("already_so")
    builder.set(guided=command.on)
    if not command.on:
        builder.set(stack=(), passes=(), flight=None, locked=(), lured=(), resolved=())
        advance_moment(builder)
    builder.say("guide_on" if command.on else "guide_off")
