"""Intel on its way: sent, declined, accepted and at last received."""

from rules.core.model import Refusal, SeatId
from rules.core.ring import following
from rules.intel import commands as c
from rules.intel.box import Intel, makes_three
from rules.intel.play import Flight
from rules.intel.referee import triggers
from rules.intel.state import Change, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import recording, unsettled


def _allow(refusal: Refusal | None, command: c.Refereed) -> None:
    if refusal and not command.overrule:
        raise refusal


def open_window(builder: StepBuilder) -> None:
    """Everyone may act again."""
    builder.set(passes=(), window_spent=False)
    builder.advance_moment()


def move_on(builder: StepBuilder) -> None:
    """The last stack, and what it set off, are old news."""
    builder.set(resolved=())
    triggers.forget(builder)


def arrive(builder: StepBuilder, flight: Flight) -> None:
    builder.set(flight=flight)
    open_window(builder)
    triggers.announce(builder, triggers.Event("arrival", at=flight.at))


def end_flight(builder: StepBuilder) -> None:
    """The sending is over, whether or not anyone has received the intel."""
    builder.set(flight=None, locked=(), lured=(), resolved=(), phase=builder.edition.phase_after_sending)
    builder.set(sends=builder.state.sends or 1)
    builder.mark(sender=None, face_up=False)
    open_window(builder)


def require_sendable(state: State, command: c.Refereed) -> None:
    unsettled.require_nobody_dying(state)
    unsettled.require_empty_stack(state)
    unsettled.require_no_landing(state)
    unsettled.require_no_flight(state)
    state.living_player(state.sender)
    if state.edition.has_sent_enough(state):
        _allow(state.edition.citations.one_send.refusal(who=state.turn), command)


def flight_from(state: State, method: str, at: SeatId | None = None, *, reverse: bool = False) -> Flight:
    """With no seat, it is at the first one round the table."""
    if (way := state.edition.methods.get(method)) is None:
        raise Refusal("moved_on")
    direction = -way.direction if reverse and state.edition.reverses and not way.is_aimed else way.direction
    first = at or state.living_after(state.sender, direction)[0]
    face_up = way.face_up or state.this_turn.face_up
    return Flight(sender=state.sender, method=method, at=first, direction=direction, face_up=face_up)


def _launch(builder: StepBuilder, flight: Flight) -> None:
    state = builder.state
    phase = builder.edition.phase_once_accepted if flight.accepted else None
    builder.set(sends=state.sends + (state.flight is None), announced=False, phase=phase or "send")
    builder.mark(sender=None, face_up=False)
    move_on(builder)
    arrive(builder, flight)


def send(builder: StepBuilder, command: c.Send) -> None:
    state, edition = builder.state, builder.edition
    require_sendable(state, command)
    flight = flight_from(state, command.method, reverse=command.reverse)
    method = edition.methods[command.method]
    if method.is_aimed:
        if command.to is None or command.to == flight.sender:
            raise edition.citations.needs_another.refusal()
        flight = flight.but(at=state.living_player(command.to).seat)
    builder.cite(method.sent, who=flight.sender, method=command.method, whom=flight.at)
    if flight.direction != method.direction:
        builder.say("zl.reversed", "rules", "reverse-mark")
    if command.lock:
        builder.set(locked=(state.living_player(command.lock).seat,))
        builder.say("dz.locked", "rules", "lock", who=command.lock)
    _launch(builder, flight)


def put_intel(builder: StepBuilder, command: c.PutIntel) -> None:
    state, edition = builder.state, builder.edition
    unsettled.require_nobody_dying(state)
    state.living_player(command.at)
    unsettled.require_no_landing(state)
    if command.assumed:
        builder.say("fs.intel_assumed", who=state.sender)
    else:
        builder.cite(edition.citations.intel_put, who=state.sender, method=command.method, whom=command.at)
    flight = flight_from(state, command.method, command.at, reverse=command.reverse)
    _launch(builder, flight.but(accepted=command.accepted and edition.says_accept))


def why_must_accept(state: State, flight: Flight) -> Refusal | None:
    if flight.at == flight.interceptor:
        return Refusal("fs.interceptor_must_accept", "community", "intercept", who=flight.at)
    if flight.at == flight.sender:
        return Refusal("fs.sender_must_accept", "rules", "unwanted-intel", who=flight.at)
    if diverter := flight.diverted_by:
        return Refusal("zl.diverted_must_accept", "rules", "divert-must-accept", who=flight.at, whom=diverter)
    return state.edition.citations.locked.refusal(who=flight.at) if flight.at in state.locked else None


def decline(builder: StepBuilder, command: c.Decline) -> None:
    flight, citations = unsettled.require_flight(builder.state), builder.edition.citations
    if not flight.accepted:
        _allow(why_must_accept(builder.state, flight), command)
    elif citations.no_taking_back:
        _allow(citations.no_taking_back.refusal(who=flight.at), command)
    else:
        raise citations.accepted_already.refusal(who=flight.at)
    builder.say("fs.declined", who=flight.at)
    move_on(builder)
    pass_on(builder, flight)


def pass_on(builder: StepBuilder, flight: Flight) -> None:
    state, edition = builder.state, builder.edition
    is_aimed = edition.methods[flight.method].is_aimed
    for seat in [flight.sender] if is_aimed else following(state.order, flight.at, flight.direction):
        is_alive = state.player(seat).alive
        if seat == flight.sender or (is_alive and seat not in state.lured):
            break
        if is_alive:
            builder.say("fs.skipped", "community", "lure", who=seat)
    if not is_alive:
        builder.say("dz.back_at_dead_sender", "reading", "holder-dies", who=seat)
        end_flight(builder)
        return
    builder.cite(
        edition.citations.came_back if seat == flight.sender else edition.citations.reached, who=seat
    )
    arrive(builder, flight.moved_to(seat))
    edition.after_passing(builder)


def say_accept(builder: StepBuilder, command: c.SayAccept) -> None:
    state, edition, flight = builder.state, builder.edition, unsettled.require_flight(builder.state)
    if flight.accepted or not edition.says_accept:
        raise edition.citations.accepted_already.refusal(who=flight.at)
    if flight.at in state.this_turn.barred and not why_must_accept(state, flight):
        _allow(Refusal("fs.may_not_accept", "community", "accepting", who=flight.at), command)
    builder.cite(edition.citations.accepts, who=flight.at)
    builder.set(flight=flight.but(accepted=True), phase=edition.phase_once_accepted or state.phase)
    move_on(builder)
    open_window(builder)
    edition.after_accepting(builder)


def receipt(state: State, seat: SeatId, intel: Intel) -> Change:
    """If it kills, the card's owner shares that with whoever diverted it there."""
    flight = state.flight
    owner = flight.owner if flight else state.sender
    diverter = flight.diverted_by if flight and seat == flight.at else None
    accomplices = (diverter,) if diverter and diverter != owner else ()
    return Change(kind="accept", seat=seat, add=(intel,), sender=owner, accomplices=accomplices)


def land(builder: StepBuilder, seat: SeatId, intel: Intel, *, ends_turn: bool | None = None) -> None:
    """Unless `ends_turn` says, it does at any table that doesn't send several."""
    state, after_its_note = builder.state, len(builder.notes) + 1
    ends = not state.options.several_sends if ends_turn is None else ends_turn
    change = receipt(state, seat, intel).but(ends_turn=ends)
    recording.enter(builder, change)
    builder.notes[after_its_note:after_its_note] = builder.edition.skills_before_settling(state, change)


def discard(builder: StepBuilder, command: c.Discard | c.Accept) -> None:
    flight = unsettled.require_flight(builder.state)
    if builder.state.player(flight.at).alive:
        raise Refusal("moved_on")
    builder.say("dz.left_with_the_dead", "community", "holder-dies", who=flight.at)
    end_flight(builder)


def receive(builder: StepBuilder, command: c.Accept) -> None:
    state, flight, intel = builder.state, unsettled.require_flight(builder.state), command.intel
    builder.edition.before_receiving(builder, command)
    holder = state.player(flight.at)
    ends_turn = command.ends_turn or not (state.guided or state.options.several_sends)
    if holder.alive and not (flight.capped and makes_three(holder.intel, intel)):
        return land(builder, flight.at, intel, ends_turn=ends_turn)
    builder.set(ending=ends_turn)
    if not holder.alive:
        return discard(builder, command)
    builder.say("dz.capped", "community", "capped", who=flight.at, whom=flight.at, intel=intel)
    return end_flight(builder)


def set_guide(builder: StepBuilder, command: c.SetGuide) -> None:
    """Either way it is the same turn, and what was played in it stands: intel, locks, bans and the stack."""
    state = builder.state
    if command.on == state.guided:
        raise Refusal("already_so")
    builder.set(guided=command.on)
    if not command.on:
        sends_more = state.flight or state.this_turn.sender or state.options.several_sends
        builder.set(ending=state.ending or (state.sends >= state.may_send and not sends_more))
        builder.advance_moment()
    builder.say("fs.guide_on" if command.on else "fs.guide_off")
