"""Entering changes. One that could kill or win waits for a second person, and then for any rescue."""

from collections import Counter

from rules.core.model import Actor, Refusal, SeatId
from rules.core.turn_count import count_of
from rules.intel import deliveries, ledger, turns
from rules.intel.box import DECISIVE, count
from rules.intel.builder import StepBuilder
from rules.intel.commands import (
    AnswerOffer,
    Burn,
    Choose,
    Confirm,
    Correct,
    Move,
    Recast,
    Record,
    Reject,
    Reveal,
    SetSender,
    SetStatus,
    TurnCharacter,
)
from rules.intel.state import Pending, RecordChange, RecordState, StateT


def record(builder: StepBuilder[StateT], command: Record) -> None:
    state = builder.state
    state.living_player(command.seat)
    named = command.sender and state.player(command.sender).seat
    change = RecordChange(kind="gain", seat=command.seat, add=(command.intel,), how=command.how, sender=named)
    if command.how == "placed":
        return enter(builder, change.but(guessed=command.guessed))
    sender = named or state.turn
    # A late entry is not refused: it may be a second card, and if it is the same one it is an echo.
    passes = sender != state.turn and command.turn_number in (None, state.turn_number)
    if passes:
        if builder.holds_turn_end(command):
            return None
        turns.pass_to_sender(builder, sender)
    turn = turns.last_turn_of(builder.state, sender)
    return enter(builder, change.but(sender=sender, guessed=command.guessed or not named, turn=turn))


def set_sender(builder: StepBuilder[StateT], command: SetSender) -> None:
    state = builder.state
    old = next((each for each in state.deliveries if each.id == command.delivery), None)
    if old is None or old.sender != command.was or not state.options.history:
        raise Refusal("moved_on")
    sender = command.sender and state.player(command.sender).seat
    new = old.but(sender=sender, how=command.how, guessed=False)
    if new == old:
        raise Refusal("already_so")
    # Two people named the killer, and missions have been judged on it.
    if old.fatal and not old.guessed and sender != old.sender:
        raise Refusal("fs.killer_is_settled", who=old.to)
    builder.set(deliveries=deliveries.replaced(state.deliveries, new))
    if sender:
        builder.say("sender_set", who=old.to, whom=sender, intel=old.intel)
    else:
        builder.say("sender_unknown", who=old.to, intel=old.intel)


def burn(builder: StepBuilder[StateT], command: Burn) -> None:
    enter(builder, RecordChange(kind="burn", seat=command.seat, remove=(command.intel,)))


def move(builder: StepBuilder[StateT], command: Move) -> None:
    builder.state.living_player(command.to)
    if command.to == command.seat:
        raise Refusal("already_so")
    intel = (command.intel,)
    enter(builder, RecordChange(kind="move", seat=command.to, giver=command.seat, add=intel, remove=intel))


def correct(builder: StepBuilder[StateT], command: Correct) -> None:
    was, now = Counter(command.was), Counter(command.now)
    if was != Counter(builder.state.player(command.seat).intel):
        raise Refusal("moved_on")
    if was == now:
        raise Refusal("already_so")
    add, remove = tuple((now - was).elements()), tuple((was - now).elements())
    enter(builder, RecordChange(kind="correct", seat=command.seat, add=add, remove=remove))


def set_status(builder: StepBuilder[StateT], command: SetStatus) -> None:
    player = builder.state.player(command.seat)
    if command.status == "revive":
        builder.actor.require_host()
        if player.alive:
            raise Refusal("already_so")
        if count(player.intel, "black") >= DECISIVE:
            raise Refusal("fs.correct_black_first", who=player.seat)
    else:
        builder.actor.require_owner(command.seat, or_host=True)
        builder.state.living_player(command.seat)
    enter(builder, RecordChange(kind=command.status, seat=command.seat))


def recast(builder: StepBuilder[StateT], command: Recast) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    character = builder.state.box.character(command.character)
    player = builder.state.player(command.seat)
    covered = character.face_down and builder.actor.seat == player.seat and not player.revealed
    enter(builder, RecordChange(kind="recast", seat=player.seat, character=character.id, covered=covered))


def choose_late(builder: StepBuilder[StateT], command: Choose) -> None:
    """The host dealt while this seat was still choosing between its offers."""
    builder.actor.require_owner(command.seat)
    player = builder.state.player(command.seat)
    if not player.offered:
        raise Refusal("fs.not_while_playing")
    if command.character not in player.offered:
        raise Refusal("fs.not_offered")
    enter(builder, RecordChange(kind="choose", seat=player.seat, character=command.character))


def turn_character(builder: StepBuilder[StateT], command: TurnCharacter) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    player = builder.state.player(command.seat)
    if player.character is None or player.face_up == command.face_up:
        raise Refusal("already_so")
    if command.face_up:
        builder.turn_up(command.seat)
    else:
        builder.turn_down(command.seat)


def reveal(builder: StepBuilder[StateT], command: Reveal) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    player = builder.state.player(command.seat)
    if player.revealed or player.identity is None:
        raise Refusal("already_so")
    builder.reveal(command.seat)


def enter(builder: StepBuilder[StateT], change: RecordChange) -> None:
    state = builder.state
    state.require_settled(change.seat, change.giver)
    if change.how != "sent":  # which `record` has dated by its sender
        change = change.but(turn=count_of(state).number)
    if state.open_book or not ledger.needs_confirming(builder, change):
        ledger.write(builder, change)
        builder.settle(change)
        return
    actor = builder.actor
    as_host = actor.host or change.kind == "turn_end"  # which has no receiver, so anyone may second it
    pending = Pending(id=builder.next_serial(), entry=change, author=actor.person, author_is_host=as_host)
    builder.set(pending=(*state.pending, pending))
    builder.notes.append(ledger.description(state, change).but(pending=True))


def may_confirm(actor: Actor, seat: SeatId, author: str, author_is_host: bool) -> bool:
    """The receiver or the host, but not whoever entered it, unless they have since been made a host.

    Anyone may second the host.
    """
    if actor.person == author:
        return actor.alone or (actor.host and not author_is_host)
    return actor.host or actor.seat == seat or author_is_host


def find_pending(state: RecordState, pending_id: int, *, confirmed: bool | None = None) -> Pending:
    for pending in state.pending:
        if pending.id == pending_id and confirmed in (None, pending.confirmed):
            return pending
    raise Refusal("moved_on")


def _replace(builder: StepBuilder[StateT], old: Pending, new: Pending | None) -> None:
    others = tuple(each for each in builder.state.pending if each.id != old.id)
    builder.set(pending=(new, *others) if new else others)


def confirmable(builder: StepBuilder[StateT], command: Confirm) -> Pending:
    state = builder.state
    pending = find_pending(state, command.pending, confirmed=False)
    if not may_confirm(builder.actor, pending.entry.seat, pending.author, pending.author_is_host):
        raise Refusal("fs.second_person")
    # The first card to land decides, not the first phone to answer.
    if pending is not state.pending[0]:
        raise Refusal("fs.confirm_first", who=state.pending[0].entry.seat)
    return pending


def confirm(builder: StepBuilder[StateT], command: Confirm) -> None:
    state, pending = builder.state, confirmable(builder, command)
    change = pending.entry
    builder.tells = True
    if ledger.is_fatal(state, change):
        if command.killer is None:
            raise Refusal("fs.name_the_sender")
        killer = None if command.killer == "nobody" else state.player(command.killer).seat
        change = change.but(sender=killer, guessed=False)
        if offers := builder.offers_before_death(change):
            _replace(builder, pending, pending.but(entry=change, confirmed=True, offers=offers))
            builder.say("about_to_die", "community", "death", who=change.seat)
            return
    _replace(builder, pending, None)
    ledger.write(builder, change)
    builder.settle(change)


def answer_offer(builder: StepBuilder[StateT], command: AnswerOffer) -> None:
    pending = find_pending(builder.state, command.pending, confirmed=True)
    offer, change = pending.offers[0], pending.entry
    if offer.seat != command.seat:
        raise Refusal("moved_on")
    builder.actor.require_owner(offer.seat, or_host=True)
    skill = builder.state.box.skill(offer.skill)
    builder.say("skill_used" if command.use else "offer_declined", who=offer.seat, name=skill.name)
    if not command.use and pending.offers[1:]:
        _replace(builder, pending, pending.but(offers=pending.offers[1:]))
        return
    _replace(builder, pending, None)
    builder.tells = True
    ledger.write(builder, change)
    if command.use:
        builder.settle_with_offer(change, offer)
    else:
        builder.settle(change)


def reject(builder: StepBuilder[StateT], command: Reject) -> None:
    pending = find_pending(builder.state, command.pending)
    if pending.confirmed:
        builder.actor.require_host()
    drop_pending(builder, pending)


def drop_pending(builder: StepBuilder[StateT], pending: Pending) -> None:
    _replace(builder, pending, None)
    builder.say("entry_dropped", who=pending.entry.seat)
