"""Entering changes. One that could kill or win waits for a second person, and then for any rescue."""

from functools import reduce

from rules.core.game import Entry
from rules.core.model import Actor, Refusal, SeatId
from rules.core.turn_count import count_of
from rules.intel.box import DECISIVE, count
from rules.intel.commands import (
    AnswerOffer,
    Choose,
    Confirm,
    CorrectCharacter,
    IntelChange,
    RecordIntel,
    Reject,
    SetStatus,
    SkillFirst,
    TurnCharacter,
)
from rules.intel.state import Change, Pending, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import ledger, turns

MAX_ADDED = 12  # changes to one waiting entry
RECENT_SENDS = 3  # an older card is seldom entered again by mistake
AMENDABLE = ("gain", "accept", "move", "correct")


def record(builder: StepBuilder, command: RecordIntel) -> None:
    state = builder.state
    state.living_player(command.seat)
    named = command.sender and state.player(command.sender).seat
    change = Change(kind="gain", seat=command.seat, add=(command.intel,), how=command.how, sender=named)
    if command.how == "placed":
        return enter(builder, change)
    sender = named or (state.turn if state.what_if else turns.next_sender(state))
    # A late entry is not refused: it may be a second card, and if it is the same one it is an echo.
    is_late = turns.is_late(state, sender, command.turn_number)
    if sender != state.turn and not is_late:
        if builder.edition.holds_turn_end(builder, command.but(sender=sender)):
            return None
        turns.pass_to_sender(builder, sender)
    if not (is_late or state.what_if):
        builder.set(triggered=(), nudge=False)  # the last receipt's
    turn, ends_turn = turns.last_turn_of(builder.state, sender), not state.options.several_sends
    return enter(builder, change.but(sender=sender, turn=turn, ends_turn=ends_turn))


def set_status(builder: StepBuilder, command: SetStatus) -> None:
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
    enter(builder, Change(kind=command.status, seat=command.seat))


def correct_character(builder: StepBuilder, command: CorrectCharacter) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    character = builder.state.box.character(command.character)
    player = builder.state.player(command.seat)
    covered = character.face_down and builder.actor.seat == player.seat and not player.revealed
    enter(builder, Change(kind="recast", seat=player.seat, character=character.id, covered=covered))


def choose_late(builder: StepBuilder, command: Choose) -> None:
    """The host dealt while this seat was still choosing between its offers."""
    builder.actor.require_owner(command.seat)
    player = builder.state.player(command.seat)
    if not player.offered:
        raise Refusal("fs.not_while_playing")
    if command.character not in player.offered:
        raise Refusal("fs.not_offered")
    enter(builder, Change(kind="choose", seat=player.seat, character=command.character))


def turn_character(builder: StepBuilder, command: TurnCharacter) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    player = builder.state.player(command.seat)
    if player.character is None or player.face_up == command.face_up:
        raise Refusal("already_so")
    if command.face_up:
        builder.turn_up(command.seat)
    else:
        builder.turn_down(command.seat)


def _write(builder: StepBuilder, change: Change) -> None:
    turns.count_receipt(builder, change)
    ledger.write(builder, change)


def entry_of(state: State, change: Change) -> Entry | None:
    if change.turn is None:
        return None
    return Entry(
        card=f"{change.seat} {change.add[0]}", what=ledger.description(state, change), turn=change.turn
    )


def _mind_repeats(builder: StepBuilder, change: Change) -> None:
    """Both its receiver and a scorekeeper may enter a card, and they may not even agree on its colour."""
    sent = [each for each in builder.state.deliveries if each.how == "sent"][-RECENT_SENDS:]
    last = next((each for each in reversed(sent) if each.to == change.seat), None)
    builder.echoes, builder.entry = (f"sent to {change.seat}",), entry_of(builder.state, change)
    if last and last.intel == change.add[0] and not last.gone:
        builder.is_like_last = True
        builder.echoes += (f"forgotten {last.turn}",)  # another may have filled its gap


def enter(builder: StepBuilder, change: Change) -> None:
    state = builder.state
    state.require_settled(change.seat, change.giver)
    if change.how != "sent":  # which `record` has dated by its sender
        change = change.but(turn=turns.turn_for(state, change))
    if change.way == "sent":
        _mind_repeats(builder, change)
    if state.what_if or not ledger.needs_confirming(builder, change):
        _write(builder, change)
        builder.edition.settle(builder, [change])
        return
    actor = builder.actor
    as_host = actor.host or change.kind == "turn_end"  # which has no receiver, so anyone may second it
    pending = Pending(id=builder.next_serial(), change=change, author=actor.person, author_is_host=as_host)
    builder.set(pending=(*state.pending, pending))
    builder.notes.append(ledger.description(state, change).but(pending=True))


def may_confirm(actor: Actor, seat: SeatId, author: str, author_is_host: bool) -> bool:
    """The receiver or the host, but not whoever entered it, unless they have since been made a host.

    Anyone may second the host.
    """
    if actor.person == author:
        return actor.alone or (actor.host and not author_is_host)
    return actor.host or actor.seat == seat or author_is_host


def find_pending(state: State, pending_id: int, *, confirmed: bool | None = None) -> Pending:
    for pending in state.pending:
        if pending.id == pending_id and confirmed in (None, pending.confirmed):
            return pending
    raise Refusal("moved_on")


def _replace(builder: StepBuilder, old: Pending, new: Pending | None) -> None:
    others = tuple(each for each in builder.state.pending if each.id != old.id)
    builder.set(pending=(new, *others) if new else others)


def _change(added: IntelChange, turn: int | None) -> Change:
    if added.gained:
        return Change(kind="gain", seat=added.seat, add=(added.intel,), how="placed", turn=turn)
    return Change(kind="burn", seat=added.seat, remove=(added.intel,))


def skill_first(builder: StepBuilder, command: SkillFirst) -> None:
    """A waiting entry takes a skill's changes along with its own, and is checked only as a whole."""
    state, actor = builder.state, builder.actor
    old = find_pending(state, command.pending)
    if old.change.kind not in AMENDABLE or not command.changes:
        raise Refusal("already_so")
    if len(old.then) + len(command.changes) > MAX_ADDED:
        raise Refusal("fs.too_many_effects", limit=MAX_ADDED)
    others = state.but(pending=tuple(each for each in state.pending if each is not old))
    others.require_settled(*(state.living_player(each.seat).seat for each in command.changes))
    added = tuple(_change(each, old.change.turn) for each in command.changes)
    reduce(ledger.written, (*old.changes, *added), state)  # refuses to take a card that isn't there
    # Under a new id, so that nobody confirms the whole having seen only the first part.
    new = old.but(
        id=builder.next_serial(), then=(*old.then, *added), author=actor.person, author_is_host=actor.host
    )
    builder.set(pending=tuple(new if each is old else each for each in state.pending))
    builder.say("fs.skill_first", who=old.change.seat)
    builder.notes += [ledger.skill_note(each).but(pending=True) for each in added]


def _as_agreed(builder: StepBuilder, pending: Pending, command: Confirm) -> list[Change]:
    """Whoever confirms may name another sender, or another turn."""
    state, (first, *then) = builder.state, pending.changes
    if command.turn not in (None, state.turn):
        if command.turn not in turns.candidates(state):
            raise Refusal("fs.name_the_turn")
        turns.turn_to(builder, command.turn)
        builder.say("fs.turn_set", who=command.turn)
        first, *then = (each.but(turn=count_of(builder.state).number) for each in pending.changes)
        if first.way == "sent" and first.sender == state.turn:
            first = first.but(sender=command.turn)
    if command.sender and first.kind in ("gain", "accept"):
        first = first.but(sender=state.player(command.sender).seat)
    return [first, *then]


def confirm(builder: StepBuilder, command: Confirm) -> None:
    state, pending = builder.state, find_pending(builder.state, command.pending, confirmed=False)
    if not may_confirm(builder.actor, pending.change.seat, pending.author, pending.author_is_host):
        raise Refusal("fs.second_person")
    # The first card to land decides, not the first phone to answer.
    if pending is not state.pending[0]:
        raise Refusal("fs.confirm_first", who=state.pending[0].change.seat)
    _replace(builder, pending, None)
    builder.tells = True
    changes = builder.edition.answered(builder, _as_agreed(builder, pending, command), command)
    if offers := ledger.is_fatal(state, changes[0]) and builder.edition.offers(state, changes[0]):
        _replace(builder, pending, pending.but(change=changes[0], confirmed=True, offers=offers))
        builder.say("fs.about_to_die", "community", "death", who=changes[0].seat)
        return
    first_note = len(builder.notes)
    for change in changes:
        _write(builder, change)
    builder.notes.insert(0, builder.notes.pop(first_note))  # the entry names the step
    builder.edition.settle(builder, changes)


def answer_offer(builder: StepBuilder, command: AnswerOffer) -> None:
    pending = find_pending(builder.state, command.pending, confirmed=True)
    offer, change = pending.offers[0], pending.change
    if offer.seat != command.seat:
        raise Refusal("moved_on")
    builder.actor.require_owner(offer.seat, or_host=True)
    skill = builder.state.box.skill(offer.skill)
    builder.say("fs.skill_used" if command.use else "fs.offer_declined", who=offer.seat, name=skill.name)
    if not command.use and pending.offers[1:]:
        _replace(builder, pending, pending.but(offers=pending.offers[1:]))
        return
    _replace(builder, pending, None)
    builder.tells = True
    _write(builder, change)
    builder.edition.settle(builder, [change], offer if command.use else None)


def reject(builder: StepBuilder, command: Reject) -> None:
    pending = find_pending(builder.state, command.pending)
    if pending.confirmed:
        builder.actor.require_host()
    if pending.change.kind == "turn_end":
        builder.set(ending=False, carried=None)
    drop_pending(builder, pending)


def drop_pending(builder: StepBuilder, pending: Pending) -> None:
    _replace(builder, pending, None)
    builder.say("fs.entry_dropped", who=pending.change.seat)


def check_again(builder: StepBuilder, seat: SeatId) -> None:
    """Something other than intel may have brought a win. Any entry that is waiting will check it anyway."""
    if not builder.state.pending:
        enter(builder, Change(kind="check", seat=seat))
