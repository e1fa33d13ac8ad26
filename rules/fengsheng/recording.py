"""Making entries. One that could kill or win waits for a second person, and then for any rescue."""

from collections import Counter

from rules.core.model import Actor, Refusal, SeatId
from rules.fengsheng import ledger, missions, skills
from rules.fengsheng.box import DECISIVE, count, has_colour
from rules.fengsheng.commands import (
    Accept,
    AnswerOffer,
    Burn,
    Choose,
    Confirm,
    Correct,
    DoChore,
    Move,
    Place,
    Recast,
    Record,
    Reject,
    Reveal,
    SetStatus,
    TurnCharacter,
)
from rules.fengsheng.draft import Draft
from rules.fengsheng.resolution import resolve_stack
from rules.fengsheng.state import Chore, Entry, Offer, Pending, State
from rules.fengsheng.travel import landing, require_flight
from rules.fengsheng.triggers import is_usable
from rules.fengsheng.turns import require_empty_stack


def record(draft: Draft, command: Record) -> None:
    """While intel travels, this says where it landed, however many steps the table left out."""
    draft.state.living_player(command.seat)
    entry = Entry(kind="gain", seat=command.seat, add=(command.intel,))
    if draft.state.flight is None or landing(draft.state):
        return _enter(draft, entry)
    if draft.state.stack:
        draft.say("resolved_to_record", who=command.seat)
        resolve_stack(draft)
    flight = require_flight(draft.state)
    if flight.at != command.seat and (chore := _placing(draft.state, command)):
        return _enter(draft, entry.but(sender=chore.by, chore=chore.id))
    return _enter(draft, entry.but(kind="accept", sender=flight.sender))


def _placing(state: State, command: Record) -> Chore | None:
    """An effect that Guide is waiting on, and that would put just this card on this seat."""
    for chore in state.chores if state.guided else ():
        fits = chore.errand.do == "place" and has_colour(command.intel, chore.errand.colours)
        if fits and command.seat in skills.open_seats(state, chore):
            return chore
    return None


def place(draft: Draft, command: Place) -> None:
    require_empty_stack(draft.state)
    draft.state.living_player(command.seat)
    sender = command.by and draft.state.player(command.by).seat
    _enter(draft, Entry(kind="gain", seat=command.seat, add=(command.intel,), sender=sender))


def accept(draft: Draft, command: Accept) -> None:
    require_empty_stack(draft.state)
    flight = require_flight(draft.state)
    _enter(draft, Entry(kind="accept", seat=flight.at, add=(command.intel,), sender=flight.sender))


def burn(draft: Draft, command: Burn) -> None:
    _enter(draft, Entry(kind="burn", seat=command.seat, remove=(command.intel,)))


def move(draft: Draft, command: Move) -> None:
    draft.state.living_player(command.to)
    if command.to == command.seat:
        raise Refusal("already_so")
    intel = (command.intel,)
    _enter(draft, Entry(kind="move", seat=command.to, giver=command.seat, add=intel, remove=intel))


def correct(draft: Draft, command: Correct) -> None:
    was, now = Counter(command.was), Counter(command.now)
    if was != Counter(draft.state.player(command.seat).intel):
        raise Refusal("moved_on")
    if was == now:
        raise Refusal("already_so")
    add, remove = tuple((now - was).elements()), tuple((was - now).elements())
    _enter(draft, Entry(kind="correct", seat=command.seat, add=add, remove=remove))


def set_status(draft: Draft, command: SetStatus) -> None:
    player = draft.state.player(command.seat)
    if command.status == "revive":
        draft.actor.require_host()
        if player.alive:
            raise Refusal("already_so")
        if count(player.intel, "black") >= DECISIVE:
            raise Refusal("fs.correct_black_first", who=player.seat)
    else:
        draft.actor.require_owner(command.seat, or_host=True)
        draft.state.living_player(command.seat)
    _enter(draft, Entry(kind=command.status, seat=command.seat))


def recast(draft: Draft, command: Recast) -> None:
    draft.actor.require_owner(command.seat, or_host=True)
    character = draft.state.box.character(command.character)
    player = draft.state.player(command.seat)
    covered = character.face_down and draft.actor.seat == player.seat and not player.revealed
    _enter(draft, Entry(kind="recast", seat=player.seat, character=character.id, covered=covered))


def choose_late(draft: Draft, command: Choose) -> None:
    """The host dealt while this seat was still choosing between its offers."""
    draft.actor.require_owner(command.seat)
    player = draft.state.player(command.seat)
    if not player.offered:
        raise Refusal("fs.not_while_playing")
    if command.character not in player.offered:
        raise Refusal("fs.not_offered")
    _enter(draft, Entry(kind="choose", seat=player.seat, character=command.character))


def uncover(draft: Draft, command: TurnCharacter | Reveal) -> None:
    """败露 can't strike a face-down card, so it strikes when the card turns up."""
    if isinstance(command, Reveal):
        skills.reveal(draft, command)
    else:
        skills.turn_character(draft, command)
    state, seat = draft.state, command.seat
    if ledger.is_exposed(state, state.player(seat)) and not any(p.concerns(seat) for p in state.pending):
        _enter(draft, Entry(kind="out", seat=seat))


def do_chore(draft: Draft, command: DoChore) -> None:
    chore = skills.find_chore(draft.state, command.chore)
    if command.seat not in skills.open_seats(draft.state, chore):
        raise Refusal("moved_on")
    if not has_colour(command.intel, chore.errand.colours):
        raise Refusal("fs.wrong_colour", intel=command.intel)
    intel = (command.intel,)
    if chore.errand.do == "place":
        entry = Entry(kind="gain", seat=command.seat, add=intel, sender=chore.by)
    elif chore.errand.do == "remove":
        entry = Entry(kind="burn", seat=command.seat, remove=intel)
    else:
        draft.state.living_player(chore.by)
        entry = Entry(kind="move", seat=chore.by, giver=command.seat, add=intel, remove=intel)
    _enter(draft, entry.but(chore=chore.id))


def _enter(draft: Draft, entry: Entry) -> None:
    state = draft.state
    state.require_settled(entry.seat, entry.giver)
    if state.open_book or not ledger.could_decide(state, entry):
        ledger.write(draft, entry)
        ledger.settle(draft, entry)
        return
    actor = draft.actor
    pending = Pending(id=draft.next_serial(), entry=entry, author=actor.person, author_is_host=actor.host)
    draft.set(pending=(*state.pending, pending))
    draft.notes.append(ledger.description(state, entry).but(pending=True))


def may_confirm(actor: Actor, seat: SeatId, author: str, author_is_host: bool) -> bool:
    """The receiver or the host, but not whoever entered it. Anyone may second the host."""
    if actor.person == author:
        return actor.alone
    return actor.host or actor.seat == seat or author_is_host


def _find(state: State, pending_id: int, *, confirmed: bool | None = None) -> Pending:
    for pending in state.pending:
        if pending.id == pending_id and confirmed in (None, pending.confirmed):
            return pending
    raise Refusal("moved_on")


def _replace(draft: Draft, old: Pending, new: Pending | None) -> None:
    others = tuple(each for each in draft.state.pending if each.id != old.id)
    draft.set(pending=(new, *others) if new else others)


def confirm(draft: Draft, command: Confirm) -> None:
    state = draft.state
    pending = _find(state, command.pending, confirmed=False)
    entry = pending.entry
    if not may_confirm(draft.actor, entry.seat, pending.author, pending.author_is_host):
        raise Refusal("fs.second_person")
    # The first card to land decides, not the first phone to answer.
    if pending is not state.pending[0]:
        raise Refusal("fs.confirm_first", who=state.pending[0].entry.seat)
    draft.tells = True
    if ledger.is_fatal(state, entry):
        if command.killer is None:
            raise Refusal("fs.name_the_sender")
        entry = entry.but(sender=None if command.killer == "nobody" else state.player(command.killer).seat)
        if not ledger.wins_before_dying(state, entry) and (offers := _offers(state, entry.seat)):
            _replace(draft, pending, pending.but(entry=entry, confirmed=True, offers=offers))
            draft.say("about_to_die", "community", "death", who=entry.seat)
            return
    _replace(draft, pending, None)
    ledger.write(draft, entry)
    ledger.settle(draft, entry)


def _offers(state: State, dying: SeatId) -> tuple[Offer, ...]:
    """救美 comes first: if she lives there is no identity to take."""
    player = state.player(dying)
    possible = {"rescue": missions.has_gender(state, player, "woman"), "inherit": not player.revealed}
    return tuple(
        Offer(seat=seat, skill=skill.id)
        for power in filter(possible.get, possible)
        for seat in state.living_from(state.turn)
        for skill in state.shown_skills(state.player(seat))
        if seat != dying and skill.power == power and is_usable(skill, state.player(seat))
    )


def answer_offer(draft: Draft, command: AnswerOffer) -> None:
    pending = _find(draft.state, command.pending, confirmed=True)
    offer, entry = pending.offers[0], pending.entry
    if offer.seat != command.seat:
        raise Refusal("moved_on")
    draft.actor.require_owner(offer.seat, or_host=True)
    skill = draft.state.box.skill(offer.skill)
    draft.say("skill_used" if command.use else "offer_declined", who=offer.seat, name=skill.name)
    if not command.use and pending.offers[1:]:
        _replace(draft, pending, pending.but(offers=pending.offers[1:]))
        return
    _replace(draft, pending, None)
    draft.tells = True
    ledger.write(draft, entry)
    if command.use and skill.power == "rescue":
        draft.reveal(offer.seat)
        for seat in (entry.seat, offer.seat):
            intel = draft.state.player(seat).intel
            draft.edit(seat, intel=tuple(card for card in intel if not has_colour(card, "black")))
        draft.say("rescued", "community", "masked_man", who=offer.seat, whom=entry.seat)
        for stale in [each for each in draft.state.pending if each.concerns(offer.seat)]:
            _drop(draft, stale)
    inherits = command.use and skill.power == "inherit"
    if inherits:
        draft.say("inherited", "community", "perfume", who=offer.seat, whom=entry.seat)
    ledger.settle(draft, entry, heir=offer.seat if inherits else None)
    if inherits and draft.state.stage == "playing":
        skills.take_effect(draft, offer.seat, skill, None)


def reject(draft: Draft, command: Reject) -> None:
    pending = _find(draft.state, command.pending)
    if pending.confirmed:
        draft.actor.require_host()
    _drop(draft, pending)


def _drop(draft: Draft, pending: Pending) -> None:
    _replace(draft, pending, None)
    draft.say("entry_dropped", who=pending.entry.seat)
