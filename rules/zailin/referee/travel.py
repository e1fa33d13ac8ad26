"""Intel on its way: announced, sent, declined, accepted and at last received."""

from typing import Literal

from rules.core.model import Refusal, SeatId, note
from rules.intel.box import Intel
from rules.intel.builder import StepBuilder
from rules.intel.referee import timing
from rules.intel.referee.commands import Accept, Decline, PutIntel, SayAccept, Send
from rules.intel.referee.steps import land
from rules.intel.state import RecordChange
from rules.zailin.model.state import Announce, Flight, State
from rules.zailin.referee import skills


def _require_flight(state: State) -> Flight:
    timing.require_empty_stack(state)
    timing.require_travelling(state)
    assert state.flight
    return state.flight


def _require_sendable(state: State, *, overrule: bool) -> None:
    state.living_player(state.turn)
    timing.require_empty_stack(state)
    timing.require_no_landing(state)
    timing.require_no_flight(state)
    if state.sends >= state.may_send and not overrule:
        raise Refusal("zl.one_send", "rules", "sends-per-turn", who=state.turn)


def _open_window(builder: StepBuilder[State]) -> None:
    builder.set(passes=(), spent=False)
    timing.advance_moment(builder)


def _move_on(builder: StepBuilder[State]) -> None:
    """The last stack and what it set off are old news."""
    builder.set(resolved=(), cues=())


def announce(builder: StepBuilder[State], command: Announce) -> None:
    if builder.state.announced:
        raise Refusal("already_so")
    _require_sendable(builder.state, overrule=command.overrule)
    builder.notes.append(note("zl.announced", "rules", "window-announce", who=builder.state.turn))
    builder.set(announced=True, phase="send")
    _move_on(builder)
    _open_window(builder)


def _flight(state: State, method: str, at: SeatId, *, reverse: bool) -> Flight:
    direction: Literal[1, -1] = -1 if reverse and method != "direct" else 1
    return Flight(sender=state.turn, method=method, at=at, direction=direction, face_up=method == "text")


def round_the_table(state: State, method: str, *, reverse: bool) -> Flight:
    first = state.living_after(state.turn, -1 if reverse else 1)[0]
    return _flight(state, method, first, reverse=reverse)


def send(builder: StepBuilder[State], command: Send) -> None:
    state = builder.state
    _require_sendable(state, overrule=command.overrule)
    flight = round_the_table(state, command.method, reverse=command.reverse)
    if command.method == "direct":
        if command.to is None or command.to == state.turn:
            raise Refusal("fs.direct_needs_another", "rules", "direct")
        flight = _flight(state, command.method, state.living_player(command.to).seat, reverse=False)
    builder.say("sent", "rules", command.method, who=state.turn, method=command.method, whom=flight.at)
    if flight.direction < 0:
        builder.notes.append(note("zl.reversed", "rules", "reverse-mark"))
    _launch(builder, flight)


def put_intel(builder: StepBuilder[State], command: PutIntel) -> None:
    state = builder.state
    state.living_player(command.at)
    timing.require_no_landing(state)
    if command.assumed:
        builder.say("intel_assumed", who=state.turn)
    else:
        builder.say("intel_put", who=state.turn, method=command.method, whom=command.at)
    flight = _flight(state, command.method, command.at, reverse=command.reverse)
    _launch(builder, flight.but(accepted=command.accepted))


def _launch(builder: StepBuilder[State], flight: Flight) -> None:
    state = builder.state
    builder.set(flight=flight, sends=state.sends + (state.flight is None), announced=False, phase="send")
    _move_on(builder)
    _open_window(builder)


def why_must_accept(state: State, flight: Flight) -> Refusal | None:
    if flight.at == flight.sender:
        return Refusal("fs.sender_must_accept", "rules", "unwanted-intel", who=flight.at)
    if flight.diverted_by:
        return Refusal(
            "zl.diverted_must_accept", "rules", "divert-must-accept", who=flight.at, whom=flight.diverted_by
        )
    if flight.at in state.locked:
        return Refusal("fs.locked_must_accept", "rules", "lock-must-accept", who=flight.at)
    return None


def arrive(builder: StepBuilder[State], flight: Flight) -> None:
    """Intel that moves opens fresh windows at its new seat."""
    builder.set(flight=flight)
    if not flight.taken and (reason := why_must_accept(builder.state, flight)):
        builder.notes.append(reason.note)
    _open_window(builder)


def moved_to(flight: Flight, seat: SeatId) -> Flight:
    return flight.but(at=seat, accepted=False, diverted_by=None, taken=False)


def pass_on(builder: StepBuilder[State], flight: Flight) -> None:
    is_direct = flight.method == "direct"
    seat = flight.sender if is_direct else builder.state.living_after(flight.at, flight.direction)[0]
    if seat != flight.sender:
        builder.say("reached", "rules", "sending", who=seat)
    arrive(builder, moved_to(flight, seat))


def decline(builder: StepBuilder[State], command: Decline) -> None:
    flight = _require_flight(builder.state)
    reason = why_must_accept(builder.state, flight)
    if flight.accepted:
        reason = Refusal("zl.no_taking_back", "rules", "accepting", who=flight.at)
    if reason and not command.overrule:
        raise reason
    builder.say("declined", who=flight.at)
    _move_on(builder)
    pass_on(builder, flight)


def say_accept(builder: StepBuilder[State], command: SayAccept) -> None:
    flight = _require_flight(builder.state)
    if flight.accepted:
        raise Refusal("zl.accepted_already", "rules", "accepting", who=flight.at)
    builder.notes.append(note("zl.accepts", "rules", "accepting", who=flight.at))
    builder.set(flight=flight.but(accepted=True))
    _move_on(builder)
    _open_window(builder)


def receipt(flight: Flight, seat: SeatId, intel: Intel) -> RecordChange:
    """If it kills, the card's owner shares that with whoever diverted it there."""
    diverter = flight.diverted_by if seat == flight.at and flight.diverted_by != flight.owner else None
    accomplices = (diverter,) if diverter else ()
    return RecordChange(kind="accept", seat=seat, add=(intel,), sender=flight.owner, accomplices=accomplices)


def receive(builder: StepBuilder[State], command: Accept) -> None:
    flight = _require_flight(builder.state)
    _move_on(builder)
    land(builder, receipt(flight, flight.at, command.intel), ends_turn=command.ends_turn)


def after_write(builder: StepBuilder[State], change: RecordChange) -> None:
    state = builder.state
    if state.guided and change.kind in ("gain", "accept", "move"):
        skills.after_receipt(builder, change)
    if change.kind == "accept":
        if state.sends >= state.may_send:
            builder.set(locked=(), phase="discard")
        builder.set(flight=None)
        _open_window(builder)
    elif state.guided and not state.flight and (change.way, change.sender) == ("sent", state.turn):
        builder.set(sends=state.sends + 1, announced=False)  # recorded by hand, with no steps between
        _open_window(builder)


def after_exit(builder: StepBuilder[State], seat: SeatId) -> None:
    flight = builder.state.flight
    if flight and seat == flight.sender:
        builder.say("intel_discarded", "reading", "mid-turn-death", who=seat)
        builder.set(flight=None)
    elif flight and seat == flight.at:
        builder.notes.append(note("zl.holder_gone", "reading", "mid-turn-death", who=seat))
        pass_on(builder, flight)
