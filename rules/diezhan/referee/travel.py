"""Intel on its way: the three arrows and the lock, accepting, 争夺's passes, and receiving."""

from rules.core.model import Refusal, SeatId
from rules.core.ring import following
from rules.diezhan import settling
from rules.diezhan.model.referee import ARROWS, LEFT, UP, Bribed, Discard, Flight
from rules.diezhan.model.state import PassRescue, State
from rules.diezhan.referee import skills
from rules.diezhan.referee.order import mark, priority, said, sender_of, tell, window
from rules.intel import recording
from rules.intel.box import COLOURS, DECISIVE, Intel, count, has_colour
from rules.intel.builder import StepBuilder
from rules.intel.commands import EndTurn, Record
from rules.intel.deliveries import has_sent
from rules.intel.referee import commands as c
from rules.intel.referee.timing import advance_moment, landing, require_no_flight, require_no_landing
from rules.intel.state import RecordChange
from rules.intel.turns import end_turn

Builder = StepBuilder[State]


def _require_flight(state: State) -> Flight:
    settling.require_nobody_dying(state)
    if state.flight is None:
        raise Refusal("fs.nothing_travelling", "rules", "sending")
    require_no_landing(state)
    return state.flight


def _allow(refusal: Refusal | None, command: c.Refereed) -> None:
    if refusal and not command.overrule:
        raise refusal


def _moved(builder: Builder, flight: Flight | None, phase: str) -> None:
    builder.set(flight=flight, phase=phase, passes=(), resolved=())
    mark(builder, sender=None, face_up=False, bribe=None)
    advance_moment(builder)


def _launch(builder: Builder, method: str, at: SeatId, *, accepted: bool = False) -> None:
    state = builder.state
    if method not in ARROWS:
        raise Refusal("moved_on")
    flight = Flight(
        sender=sender_of(state),
        method=method,
        at=at,
        direction=-1 if method == LEFT else 1,
        accepted=accepted,
        face_up=state.this_turn.face_up,
    )
    builder.set(sends=1)
    _moved(builder, flight, "contest" if accepted else "send")


def send(builder: Builder, command: c.Send) -> None:
    state, sender = builder.state, sender_of(builder.state)
    settling.require_nobody_dying(state)
    require_no_landing(state)
    require_no_flight(state)
    state.living_player(sender)
    if window(state) == "done":
        _allow(Refusal("dz.one_send", "rules", "sends-per-turn", who=state.turn), command)
    first = state.living_after(sender, -1 if command.method == LEFT else 1)[0]
    if command.method == UP:
        if command.to in (None, sender):
            raise Refusal("dz.up_needs_another", "rules", "arrows")
        first = state.living_player(command.to or sender).seat
    locked = (state.living_player(command.lock).seat,) if command.lock else ()
    _launch(builder, command.method, first)
    tell(builder, f"sent_{command.method}", "rules", "arrows", who=sender, whom=first)
    builder.set(locked=locked)
    for seat in locked:
        tell(builder, "locked", "rules", "lock", who=seat)


def put_intel(builder: Builder, command: c.PutIntel) -> None:
    state, sender = builder.state, sender_of(builder.state)
    settling.require_nobody_dying(state)
    require_no_landing(state)
    state.living_player(command.at)
    if command.assumed:
        builder.say("intel_assumed", who=sender)
    else:
        builder.notes.append(said("intel_put", who=sender, whom=command.at))
    _launch(builder, command.method, command.at, accepted=command.accepted)


def why_must_accept(state: State, flight: Flight) -> Refusal | None:
    if flight.at == flight.sender:
        return Refusal("fs.sender_must_accept", "rules", "unwanted-intel", who=flight.at)
    if flight.at in state.locked:
        return Refusal("fs.locked_must_accept", "rules", "lock-must-accept", who=flight.at)
    return None


def _require_undecided(state: State) -> Flight:
    flight = _require_flight(state)
    if flight.accepted:
        raise Refusal("dz.already_pending", "rules", "pending", who=flight.at)
    return flight


def decline(builder: Builder, command: c.Decline) -> None:
    flight = _require_undecided(builder.state)
    _allow(why_must_accept(builder.state, flight), command)
    builder.say("declined", who=flight.at)
    _pass_on(builder, flight)


def _pass_on(builder: Builder, flight: Flight) -> None:
    state = builder.state
    onward = [flight.sender] if flight.method == UP else following(state.order, flight.at, flight.direction)
    seat = next(each for each in onward if each == flight.sender or state.player(each).alive)
    if not state.player(seat).alive:
        tell(builder, "back_at_dead_sender", "reading", "holder-dies", who=seat)
        return end_flight(builder)
    if seat == flight.sender:
        builder.say("came_back", "rules", "unwanted-intel", who=seat)
    else:
        builder.say("reached", "rules", "arrows", who=seat)
    return _moved(builder, flight.but(at=seat), "send")


def say_accept(builder: Builder, command: c.SayAccept) -> None:
    state, flight = builder.state, _require_undecided(builder.state)
    if flight.at in state.this_turn.barred and not why_must_accept(state, flight):
        _allow(Refusal("dz.may_not_accept", "community", "accepting", who=flight.at), command)
    tell(builder, "accepts", "rules", "pending", who=flight.at)
    if state.locked:
        tell(builder, "lock_is_spent", "rules", "lock-contest")
    builder.set(locked=())
    _moved(builder, flight.but(accepted=True), "contest")


def pass_priority(builder: Builder, command: c.Pass) -> None:
    state = builder.state
    if state.rescuing:
        return settling.pass_rescue(builder, PassRescue(seat=command.seat, dying=state.rescuing))
    flight = _require_flight(state)
    if not flight.accepted or priority(state)[:1] != [command.seat]:
        raise Refusal("moved_on")
    builder.say("passed", who=command.seat)
    builder.set(passes=(*state.passes, command.seat))
    return _close_if_all_passed(builder)


def _close_if_all_passed(builder: Builder) -> None:
    state, flight = builder.state, builder.state.flight
    if flight and flight.accepted and all(each.seat in state.passes for each in state.living):
        builder.set(flight=flight.but(closed=True), phase="receive")
        tell(builder, "all_passed", "rules", "contest-end", who=flight.at)


def end_flight(builder: Builder) -> None:
    builder.set(locked=(), sends=1)
    _moved(builder, None, "receive")


def discard(builder: Builder, command: Discard | c.Accept) -> None:
    flight = _require_flight(builder.state)
    if builder.state.player(flight.at).alive:
        raise Refusal("moved_on")
    tell(builder, "left_with_the_dead", "community", "holder-dies", who=flight.at)
    end_flight(builder)


def makes_three(held: tuple[Intel, ...], intel: Intel) -> bool:
    return any(has_colour(intel, each) and count(held, each) + 1 >= DECISIVE for each in COLOURS)


def receive(builder: Builder, command: c.Accept) -> None:
    """Naming the `holder` says that they have accepted it."""
    state, flight = builder.state, _require_flight(builder.state)
    if not flight.accepted and command.holder != flight.at:
        _allow(Refusal("dz.accept_first", "rules", "pending", who=flight.at), command)
    holder = state.player(flight.at)
    if not holder.alive:
        discard(builder, command)
    elif flight.capped and makes_three(holder.intel, command.intel):
        tell(builder, "capped", "community", "capped", who=flight.at, whom=flight.at, intel=command.intel)
        end_flight(builder)
    else:
        _land(builder, flight.sender, flight.at, command.intel)
    after = builder.state
    if command.ends_turn and after.stage == "playing" and not after.pending and window(after) == "done":
        end_turn(builder, EndTurn())


def _land(builder: Builder, sender: SeatId, seat: SeatId, intel: Intel) -> None:
    state, after_entry = builder.state, len(builder.notes) + 1
    recording.enter(builder, RecordChange(kind="accept", seat=seat, add=(intel,), sender=sender))
    # Skills come before any win or death, so they are told next.
    set_off = skills.on_receipt(state, sender, seat, intel)
    builder.notes[after_entry:after_entry] = [each.note(state) for each in set_off]


def record(builder: Builder, command: Record) -> None:
    """While intel travels, this says where it landed, however many steps the table left out."""
    state = builder.state
    is_under_way = state.flight is not None or state.this_turn.sender is not None
    is_this_intel = command.how == "sent" and command.sender in (None, state.turn, sender_of(state))
    if is_under_way and is_this_intel and not landing(state):
        _land(builder, sender_of(state), state.living_player(command.seat).seat, command.intel)
    elif command.how == "placed" and not command.sender and (dead := settling.last_word(state)):
        recording.record(builder, command.but(sender=dead, guessed=True))
    else:
        recording.record(builder, command)


def place(builder: Builder, command: c.Place) -> None:
    state, bribe = builder.state, builder.state.this_turn.bribe
    state.living_player(command.seat)
    if bribe and bribe.target == command.seat and command.by in (None, bribe.by):
        return bribed(builder, Bribed(seat=command.seat, intel=command.intel))
    return record(builder, Record(seat=command.seat, intel=command.intel, how="placed", sender=command.by))


def bribed(builder: Builder, command: Bribed) -> None:
    bribe, seat, intel = builder.state.this_turn.bribe, command.seat, command.intel
    if bribe is None or bribe.target != seat:
        raise Refusal("moved_on")
    mark(builder, bribe=None)
    advance_moment(builder)
    if makes_three(builder.state.living_player(seat).intel, intel):
        tell(builder, "capped", "community", "bribe", who=bribe.by, whom=seat, intel=intel)
    else:
        recording.record(builder, Record(seat=seat, intel=intel, how="placed", sender=bribe.by))


# The record's hooks


def after_write(builder: Builder, change: RecordChange) -> None:
    state = builder.state
    if change.kind == "accept":
        end_flight(builder)
    elif change.way == "sent" and change.sender == state.turn:
        builder.set(sends=1)
    elif state.this_turn.bribe and change.add:
        mark(builder, bribe=None)
    elif state.passes and (change.add or change.remove):  # a skill that was entered as its effect
        builder.set(passes=())


def after_exit(builder: Builder, seat: SeatId) -> None:
    state, flight = builder.state, builder.state.flight
    if state.this_turn.sender == seat:
        end_flight(builder)
    if flight is None:
        return
    if flight.accepted:
        if flight.at == seat:
            tell(builder, "holder_dead_in_contest", "community", "holder-dies", who=seat)
        _close_if_all_passed(builder)
    elif flight.at == flight.sender == seat:
        tell(builder, "sender_dead", "community", "holder-dies", who=seat)
        end_flight(builder)
    elif flight.at == seat:
        tell(builder, "holder_dead", "community", "holder-dies", who=seat)
        _pass_on(builder, flight)


def require_turn_can_end(state: State) -> None:
    """A what-if may leave the sending out."""
    if not state.guided:
        return
    require_no_flight(state)
    if not state.open_book and window(state) != "done" and not has_sent(state):
        raise Refusal("dz.must_send", "rules", "no-card-to-send", who=sender_of(state))
