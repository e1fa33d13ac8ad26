"""Intel on its way: the three ways of sending, with lock, lure, return and interception."""

from rules.core.model import Refusal, SeatId
from rules.fengsheng.model.state import Flight, State
from rules.fengsheng.referee import triggers
from rules.intel.builder import StepBuilder
from rules.intel.referee.commands import Decline, PutIntel, Send
from rules.intel.referee.timing import (
    advance_moment,
    require_empty_stack,
    require_no_flight,
    require_no_landing,
    require_travelling,
)


def require_flight(state: State) -> Flight:
    require_travelling(state)
    assert state.flight
    return state.flight


def send(builder: StepBuilder[State], command: Send) -> None:
    state = builder.state
    state.living_player(state.turn)
    require_empty_stack(state)
    require_no_landing(state)
    require_no_flight(state)
    if state.options.sends == "one" and state.sends and not command.overrule:
        raise Refusal("fs.one_send", "table", "sends-per-turn", who=state.turn)
    first = state.living_after(state.turn)[0]
    if command.method == "direct":
        if command.to is None or command.to == state.turn:
            raise Refusal("fs.direct_needs_another", "community", "sending")
        first = state.living_player(command.to).seat
    builder.say("sent", "community", "sending", who=state.turn, method=command.method, whom=first)
    _launch(builder, Flight(sender=state.turn, method=command.method, at=first))


def put_intel(builder: StepBuilder[State], command: PutIntel) -> None:
    state = builder.state
    state.living_player(command.at)
    require_no_landing(state)
    if command.assumed:
        builder.say("intel_assumed", who=state.turn)
    else:
        builder.say("intel_put", who=state.turn, method=command.method, whom=command.at)
    _launch(builder, Flight(sender=state.turn, method=command.method, at=command.at))


def _launch(builder: StepBuilder[State], flight: Flight) -> None:
    sends = builder.state.sends + (builder.state.flight is None)
    builder.set(flight=flight, sends=sends, phase="send", resolved=())
    triggers.clear_cues(builder)
    _arrive(builder, flight.at)


def why_must_accept(state: State, flight: Flight) -> Refusal | None:
    if flight.at == flight.interceptor:
        return Refusal("fs.interceptor_must_accept", "community", "intercept", who=flight.at)
    if flight.at == flight.sender:
        return Refusal("fs.sender_must_accept", "rules", "unwanted-intel", who=flight.at)
    if flight.at in state.locked:
        return Refusal("fs.locked_must_accept", "community", "lock", who=flight.at)
    return None


def decline(builder: StepBuilder[State], command: Decline) -> None:
    require_empty_stack(builder.state)
    flight = require_flight(builder.state)
    if (refusal := why_must_accept(builder.state, flight)) and not command.overrule:
        raise refusal
    builder.say("declined", who=flight.at)
    builder.set(resolved=())
    triggers.clear_cues(builder)
    pass_on(builder, flight)


def pass_on(builder: StepBuilder[State], flight: Flight) -> None:
    state = builder.state
    onward = [flight.sender] if flight.method == "direct" else state.living_after(flight.at, flight.direction)
    for seat in onward:
        if seat not in state.lured or seat == flight.sender:
            break
        builder.say("skipped", "community", "lure", who=seat)
    builder.set(flight=flight.but(interceptor=None))
    if seat == flight.sender:
        builder.say("came_back", "rules", "unwanted-intel", who=seat)
    else:
        builder.say("reached", "community", "sending", who=seat)
    _arrive(builder, seat)


def _arrive(builder: StepBuilder[State], seat: SeatId) -> None:
    assert builder.state.flight
    builder.set(flight=builder.state.flight.but(at=seat), passes=())
    advance_moment(builder)
    triggers.announce(builder, triggers.Happening("arrival", at=seat))


def after_stack(builder: StepBuilder[State], *, intercepted: bool, sent_back: bool) -> None:
    """Intel moves only now that the stack is empty."""
    state, flight = builder.state, builder.state.flight
    if flight is None:
        return
    if flight.interceptor:
        taker = flight.interceptor
        builder.say(
            "goes_to_interceptor" if intercepted else "interceptor_must_accept",
            "community",
            "intercept",
            who=taker,
        )
        if flight.at != taker:
            _arrive(builder, taker)
    elif flight.at in state.locked:
        builder.say("stays_locked", "community", "lock", who=flight.at)
    elif sent_back or flight.at in state.lured:
        pass_on(builder, flight)
    else:
        builder.say("stays", "reading", "sending", who=flight.at)
