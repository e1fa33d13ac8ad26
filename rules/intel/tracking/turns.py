"""Whose turn and which phase. A receipt ends the turn; phases guide, and are never a toll."""

from itertools import dropwhile

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import TurnCount, advanced, count_of
from rules.intel import commands as c
from rules.intel.state import Change, LastTurn, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import unsettled

OUTLAST_THEIR_PLAYER = ("stack", "resolved", "triggered", "nudge", "open_effects")
MAX_PAST = 18  # two rounds of the largest table


def _require_turn(state: State, turn_number: int | None) -> None:
    if turn_number not in (None, state.turn_number):
        raise Refusal("turn_moved_on")


def _after_sending(state: State) -> list[str]:
    """The phases that are left then, or in a box that names none of them its last."""
    order = [each.id for each in state.box.phases]
    return list(dropwhile(lambda each: each != state.edition.phase_after_sending, order)) or order[-1:]


def _count_with(builder: StepBuilder, before: State, count: TurnCount) -> None:
    """Putting the marker right leaves the count, and so the turns before this one, as they were."""
    builder.set(turn_count=count)
    if count.number > count_of(before).number:
        last = LastTurn(
            seat=before.turn, sends=before.sends, may_send=before.may_send, this_turn=before.this_turn
        )
        builder.set(last_turn=last, past_turns=(*before.past_turns, before.turn)[-MAX_PAST:])
    elif count.number < count_of(before).number:
        builder.set(last_turn=None, past_turns=before.past_turns[:-1])
        builder.set(unsent_turns=tuple(each for each in before.unsent_turns if each < count.number))


def begin_turn(
    builder: StepBuilder, seat: SeatId, *, after_exit: bool = False, by_hand: bool = False
) -> None:
    before = builder.state
    builder.state = before.cleared().but(triggered=(), nudge=False, open_effects=())
    builder.set(turn=seat, turn_number=before.turn_number + 1, phase=before.box.phases[0].id)
    builder.set(phase_said=False, ending=False, sends=0, may_send=1, last_actor=None)
    count = advanced(count_of(before), before, builder.state, recorded=False, by_hand=by_hand)
    _count_with(builder, before, count)
    if after_exit and before.edition.has_stack:  # a death in the middle of a stack leaves it to resolve
        builder.set(**{name: getattr(before, name) for name in OUTLAST_THEIR_PLAYER})
    builder.advance_moment()


def pass_to_next(builder: StepBuilder) -> None:
    """What the last receipt set off can still be used."""
    before = builder.state
    begin_turn(builder, before.next_to_play(before.turn) or before.turn)
    if before.ending:
        builder.set(triggered=before.triggered, nudge=before.nudge)


def _take_up(builder: StepBuilder, last: LastTurn) -> None:
    before = builder.state
    begin_turn(builder, last.seat)
    builder.set(sends=last.sends, may_send=last.may_send, this_turn=last.this_turn)
    builder.set(triggered=before.triggered, nudge=before.nudge, open_effects=before.open_effects)
    if last.sends:
        builder.set(phase=_after_sending(before)[0])
    earlier = before.past_turns[-2] if before.past_turns[1:] else None
    _count_with(builder, before, TurnCount(number=count_of(before).number - 1, used=True, previous=earlier))


def resumable(state: State) -> LastTurn | None:
    """The last turn, unless this one has something under way."""
    last = state.last_turn
    if last is None or state.flight or state.stack or state.rescuing or state.sends or is_ending(state):
        return None
    player = state.player(last.seat)
    return last if player.alive or (state.edition.asks_whose_turn and not player.has_quit) else None


def _just_ended(state: State, seat: SeatId) -> LastTurn | None:
    """That seat's turn, if nothing has been recorded since it."""
    last = resumable(state)
    return last if last and last.seat == seat and not count_of(state).used else None


def candidates(state: State) -> tuple[SeatId, ...]:
    """Whose turn it may really be. Where a turn outlasts its player, they may have just died."""
    recent = (state.turn, count_of(state).previous) if state.edition.asks_whose_turn else ()
    return tuple(
        each.seat for each in state.players if each.alive or (each.status == "dead" and each.seat in recent)
    )


def is_ending(state: State) -> bool:
    """The turn's intel has landed, or waits to be confirmed."""
    return state.ending or any(_ends(state, each.change) for each in state.pending)


def _ends(state: State, change: Change) -> bool:
    is_last = state.sends + (change.kind == "gain") >= state.may_send
    is_due = change.ends_turn and is_last and change.turn == count_of(state).number
    return is_due or change.kind == "turn_end"


def next_sender(state: State) -> SeatId:
    """Whom the next intel that is recorded comes from, unless the table names another."""
    is_said_over = state.phase_said and state.phase in _after_sending(state)
    has_sent_all = is_said_over and state.sends >= state.may_send and not state.options.several_sends
    is_over = is_ending(state) or has_sent_all or not state.player(state.turn).alive
    is_sending = state.this_turn.sender or (state.flight and not unsettled.landing(state))
    return state.sender if is_sending or not is_over else state.next_to_play(state.turn) or state.turn


def count_receipt(builder: StepBuilder, change: Change) -> None:
    """A change is about to be written."""
    state, count = builder.state, count_of(builder.state)
    if change.turn != count.number or change.kind in ("turn_end", "correct"):
        return
    builder.set(turn_count=count.but(used=True), ending=state.ending or _ends(state, change))
    if change.kind == "gain" and change.way == "sent":
        builder.set(sends=state.sends + 1, announced=False, phase=_after_sending(state)[0])


def move_on_if_due(builder: StepBuilder, before: State) -> None:
    """After every step. This is the one place where a turn moves without being told to."""
    state = builder.state
    if state.stage != "playing" or state.what_if:
        return
    is_same_turn, count = state.turn_number == before.turn_number, count_of(state)
    if is_same_turn and not count.used:
        last = resumable(state)
        if last and unsettled.death_skill(state) and not unsettled.death_skill(before):
            _take_up(builder, last)  # its character was turned up a moment late
            builder.set(ending=True)
        elif state.phase != state.box.phases[0].id:
            builder.set(turn_count=count.but(used=True))
    if is_same_turn and before.player(state.turn).alive and not state.player(state.turn).alive:
        builder.set(ending=state.ending or not state.guided)
    state = builder.state
    if state.ending and not unsettled.holds_turn(state) and not builder.edition.holds_turn_end(builder, None):
        pass_to_next(builder)


def last_turn_of(state: State, seat: SeatId) -> int | None:
    """As people count turns. None if it is too long ago, or they have had none."""
    players = (state.turn, *reversed(state.past_turns))
    return count_of(state).number - players.index(seat) if seat in players else None


def turn_for(state: State, change: Change) -> int:
    """What a dead player's card or skill still places belongs to the turn that their death ended."""
    now = count_of(state).number
    died = (each.turn for each in state.deliveries if each.fatal and each.to == change.sender)
    return now - 1 if change.way == "placed" and not state.sends and now - 1 in died else now


def is_late(state: State, sender: SeatId, turn_number: int | None) -> bool:
    """Whether intel from this sender belongs to a turn that is past, and so moves nothing."""
    turn = last_turn_of(state, sender)
    if sender == state.turn or turn is None:
        return False
    is_last = turn == count_of(state).number - 1
    is_stale = turn_number is not None and turn_number < state.turn_number
    if sender == state.next_to_play(state.turn):
        return is_stale and is_last
    is_gap = not any(each.how == "sent" and each.turn == turn for each in state.deliveries)
    return is_stale or (not _just_ended(state, sender) if is_last else is_gap)


def turn_to(builder: StepBuilder, seat: SeatId, *, by_hand: bool = False) -> None:
    """The table is in this seat's turn: the last one again, or a later one with those between unrecorded."""
    state = builder.state
    last = resumable(state)
    ahead = state.living_after(state.turn)
    if last and last.seat == seat and (seat != ahead[0] or _just_ended(state, seat)):
        _take_up(builder, last)
    elif count_of(state) != TurnCount() and seat in ahead[: max(1, len(ahead) // 2)]:
        for each in ahead[: ahead.index(seat) + 1]:
            begin_turn(builder, each)
    else:  # the first player was wrong, or the marker had run ahead
        begin_turn(builder, seat, by_hand=by_hand)


def say_if_intel_is_lost(builder: StepBuilder) -> None:
    if (
        (flight := builder.state.flight)
        and not builder.state.what_if
        and not unsettled.landing(builder.state)
    ):
        builder.say("fs.intel_dropped", who=flight.at)


def pass_to_sender(builder: StepBuilder, sender: SeatId) -> None:
    """Intel from another sender must not lose something under way."""
    state = builder.state
    state.living_player(sender)
    if state.edition.has_stack and not unsettled.landing(state):
        unsettled.require_empty_stack(state)
        if state.guided:
            unsettled.require_no_flight(state)
    say_if_intel_is_lost(builder)
    turn_to(builder, sender)


def records_play(before: State, after: State) -> bool:
    """Whether a step that was stored with no count shows that its turn was really being played."""
    if after.phase != after.box.phases[0].id or after.exits != before.exits:
        return True
    return any(now.intel != before.player(now.seat).intel for now in after.players)


def _require_turn_can_end(state: State) -> None:
    unsettled.require_nobody_dying(state)
    if state.guided:
        unsettled.require_empty_stack(state)
    if state.guided or not unsettled.landing(state):
        unsettled.require_no_flight(state)
    has_sent = state.sends or is_ending(state) or not state.player(state.turn).alive
    if state.guided and state.edition.must_send(state) and (state.this_turn.sender or not has_sent):
        raise state.edition.citations.must_send.refusal(who=state.sender)


def end_turn(builder: StepBuilder, command: c.EndTurn) -> None:
    _require_turn(builder.state, command.turn_number)
    if not command.overrule:
        _require_turn_can_end(builder.state)
    builder.set(settling=(), ending=False)
    if not builder.edition.holds_turn_end(builder, None):
        finish_turn(builder)


def finish_turn(builder: StepBuilder) -> None:
    state = builder.state
    builder.say("fs.turn_ended", who=state.turn, whom=state.next_to_play(state.turn) or state.turn)
    say_if_intel_is_lost(builder)
    if not state.sends:
        builder.set(unsent_turns=(*state.unsent_turns, count_of(state).number)[-MAX_PAST:])
    pass_to_next(builder)


def resume_turn(builder: StepBuilder, command: c.ResumeTurn) -> None:
    _require_turn(builder.state, command.turn_number)
    if (last := resumable(builder.state)) is None:
        raise Refusal("moved_on")
    _take_up(builder, last)
    builder.say("fs.turn_resumed", who=last.seat)


def set_turn(builder: StepBuilder, command: c.SetTurn) -> None:
    state = builder.state
    if _just_ended(state, command.seat):
        return resume_turn(builder, c.ResumeTurn())
    if state.living_player(command.seat).seat == state.turn:
        raise Refusal("already_so")
    builder.say("fs.turn_set", who=command.seat)
    say_if_intel_is_lost(builder)
    return turn_to(builder, command.seat, by_hand=True)


def set_phase(builder: StepBuilder, command: c.SetPhase) -> None:
    state = builder.state
    _require_turn(state, command.turn_number)
    if command.phase == known_phase(state):
        raise Refusal("already_so")
    last, is_late_phase = resumable(state), command.phase in _after_sending(state)
    if last and last.sends and is_late_phase and not (known_phase(state) or count_of(state).used):
        _take_up(builder, last)  # a turn that has only just begun can't have got so far
    builder.set(phase=command.phase, phase_said=True)
    builder.say("fs.phase_set", who=builder.state.turn, name=state.box.phase(command.phase).name)


def known_phase(state: State) -> str | None:
    """A turn begins in its first phase, but only Guide is told when the table leaves it."""
    is_known = state.guided or state.phase_said or state.phase != state.box.phases[0].id
    return state.phase if is_known else None


def set_several_sends(builder: StepBuilder, command: c.SetSeveralSends) -> None:
    options = builder.state.options
    if options.several_sends == command.on:
        raise Refusal("already_so")
    builder.set(options=options.but(several_sends=command.on))
    builder.say("fs.several_sends_on" if command.on else "fs.several_sends_off")
