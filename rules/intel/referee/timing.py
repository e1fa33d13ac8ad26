"""What must be finished before play goes on, and switching Guide on and off."""

from typing import TypeVar

from rules.core.model import Refusal, SeatId
from rules.intel.builder import StepBuilder
from rules.intel.deliveries import has_sent
from rules.intel.referee.commands import SetGuide
from rules.intel.referee.model import RefereedState

RefereedT = TypeVar("RefereedT", bound=RefereedState)


def advance_moment(builder: StepBuilder[RefereedT]) -> None:
    """Taps aimed at the stack or the intel as they were no longer land."""
    builder.set(moment=builder.state.moment + 1)


def require_empty_stack(state: RefereedState) -> None:
    if state.stack:
        raise Refusal("fs.stack_first", "rules", "response")


def require_no_flight(state: RefereedState) -> None:
    if state.flight:
        raise Refusal("fs.flight_first", "reading", "sending", who=state.flight.at)


def landing(state: RefereedState) -> list[SeatId]:
    """The seat, if any, whose taking of travelling intel waits to be confirmed."""
    return [pending.entry.seat for pending in state.pending if pending.entry.kind == "accept"]


def require_no_landing(state: RefereedState) -> None:
    state.require_settled(*landing(state))


def require_travelling(state: RefereedState) -> None:
    if state.flight is None:
        raise Refusal("fs.nothing_travelling", "reading", "sending")
    require_no_landing(state)


def set_guide(builder: StepBuilder[RefereedT], command: SetGuide) -> None:
    if command.on == builder.state.guided:
        raise Refusal("already_so")
    builder.set(guided=command.on)
    if not command.on:
        builder.state = builder.state.cleared()
        advance_moment(builder)
    builder.say("guide_on" if command.on else "guide_off")


def set_guide_and_sends(builder: StepBuilder[RefereedT], command: SetGuide) -> None:
    """Guide takes up the turn where Track has left it."""
    set_guide(builder, command)
    builder.set(sends=max(builder.state.sends, has_sent(builder.state)) if command.on else 0)
