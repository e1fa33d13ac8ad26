"""Intel on its way: the three ways of sending, with lock, lure, return and interception."""

from rules.core.model import Refusal, SeatId
from rules.fengsheng import triggers
from rules.fengsheng.commands import Decline, PutIntel, Send
from rules.fengsheng.draft import Draft
from rules.fengsheng.state import Flight, State
from rules.fengsheng.turns import require_empty_stack, require_no_flight


def landing(state: State) -> list[SeatId]:
    """The seat, if any, whose taking of travelling intel waits to be confirmed."""
    return [pending.entry.seat for pending in state.pending if pending.entry.kind == "accept"]


def require_no_landing(state: State) -> None:
    state.require_settled(*landing(state))


def require_flight(state: State) -> Flight:
    if state.flight is None:
        raise Refusal("fs.nothing_travelling", "reading", "sending")
    require_no_landing(state)
    return state.flight


def send(draft: Draft, command: Send) -> None:
    state = draft.state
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
    draft.say("sent", "community", "sending", who=state.turn, method=command.method, whom=first)
    _launch(draft, Flight(sender=state.turn, method=command.method, at=first))


def put_intel(draft: Draft, command: PutIntel) -> None:
    state = draft.state
    state.living_player(command.at)
    require_no_landing(state)
    if command.assumed:
        draft.say("intel_assumed", who=state.turn)
    else:
        draft.say("intel_put", who=state.turn, method=command.method, whom=command.at)
    _launch(draft, Flight(sender=state.turn, method=command.method, at=command.at))


def _launch(draft: Draft, flight: Flight) -> None:
    sends = draft.state.sends + (draft.state.flight is None)
    draft.set(flight=flight, sends=sends, phase="send", resolved=())
    triggers.forget(draft)
    _arrive(draft, flight.at)


def why_must_accept(state: State, flight: Flight) -> Refusal | None:
    if flight.at == flight.interceptor:
        return Refusal("fs.interceptor_must_accept", "community", "intercept", who=flight.at)
    if flight.at == flight.sender:
        return Refusal("fs.sender_must_accept", "rules", "unwanted-intel", who=flight.at)
    if flight.at in state.locked:
        return Refusal("fs.locked_must_accept", "community", "lock", who=flight.at)
    return None


def decline(draft: Draft, command: Decline) -> None:
    require_empty_stack(draft.state)
    flight = require_flight(draft.state)
    if (refusal := why_must_accept(draft.state, flight)) and not command.overrule:
        raise refusal
    draft.say("declined", who=flight.at)
    draft.set(resolved=())
    triggers.forget(draft)
    pass_on(draft, flight)


def pass_on(draft: Draft, flight: Flight) -> None:
    state = draft.state
    onward = [flight.sender] if flight.method == "direct" else state.living_after(flight.at, flight.direction)
    for seat in onward:
        if seat not in state.lured or seat == flight.sender:
            break
        draft.say("skipped", "community", "lure", who=seat)
    draft.set(flight=flight.but(interceptor=None))
    if seat == flight.sender:
        draft.say("came_back", "rules", "unwanted-intel", who=seat)
    else:
        draft.say("reached", "community", "sending", who=seat)
    _arrive(draft, seat)


def _arrive(draft: Draft, seat: SeatId) -> None:
    assert draft.state.flight
    draft.set(flight=draft.state.flight.but(at=seat), passes=())
    draft.move_on()
    triggers.announce(draft, triggers.Happening("arrival", at=seat))


def after_stack(draft: Draft, *, intercepted: bool, sent_back: bool) -> None:
    """Intel moves only now that the stack is empty."""
    state, flight = draft.state, draft.state.flight
    if flight is None:
        return
    if flight.interceptor:
        taker = flight.interceptor
        draft.say(
            "goes_to_interceptor" if intercepted else "interceptor_must_accept",
            "community",
            "intercept",
            who=taker,
        )
        if flight.at != taker:
            _arrive(draft, taker)
    elif flight.at in state.locked:
        draft.say("stays_locked", "community", "lock", who=flight.at)
    elif sent_back or flight.at in state.lured:
        pass_on(draft, flight)
    else:
        draft.say("stays", "reading", "sending", who=flight.at)
