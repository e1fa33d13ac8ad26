"""One intel as one thing: burning it, moving it, putting it right, and entering one that was forgotten."""

from typing import TYPE_CHECKING

from rules.core.game import Command
from rules.core.model import Refusal, SeatId
from rules.core.turn_count import count_of
from rules.intel import deliveries
from rules.intel.box import Intel, has_colour
from rules.intel.commands import Burn, Move
from rules.intel.past_turns import past_turns
from rules.intel.state import Change, Delivery, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import ledger, recording, turns, unsettled

if TYPE_CHECKING:
    from rules.intel.edition import Rule

UNLISTED = 0  # the id of an intel that is yet to be entered, or whose history the screen may not see
ON_THE_TABLE, REMEMBERED = ("intel", "to", "gone"), ("sender", "how")


class CorrectIntel(Command):
    """Only what differs between the two changes, so two people can each mend one thing about an intel."""

    was: Delivery  # as its sender saw it
    now: Delivery


class DeleteIntel(Command):
    """It was entered by mistake, and leaves no trace in the history."""

    was: Delivery

    def echo(self) -> str:
        return f"delete {self.was.id} {self.was.to} {self.was.intel}"


class AddForgotten(Command):
    """Intel that was sent in an earlier turn, or nobody knows when."""

    seat: SeatId
    intel: Intel
    turn: int | None = None
    sender: SeatId | None = None

    def echo(self) -> str:
        return f"forgotten {self.turn}" if self.turn else f"record {self.seat} {self.intel}"


def _held(state: State, seat: SeatId, intel: Intel, delivery: int | None) -> Delivery:
    if card := deliveries.held_card(state.deliveries, state.player(seat).seat, intel, delivery):
        return card
    raise Refusal("fs.intel_changed") if delivery else Refusal("fs.no_such_intel", who=seat, intel=intel)


def burn(builder: StepBuilder, command: Burn) -> None:
    card = _held(builder.state, command.seat, command.intel, command.delivery)
    recording.enter(builder, Change(kind="burn", seat=card.to, remove=(card.intel,), about=card))


def move(builder: StepBuilder, command: Move) -> None:
    to = builder.state.living_player(command.to).seat
    if to == command.seat:
        raise Refusal("already_so")
    card, intel = _held(builder.state, command.seat, command.intel, command.delivery), (command.intel,)
    recording.enter(builder, Change(kind="move", seat=to, giver=card.to, add=intel, remove=intel, about=card))


def _find(state: State, seen: Delivery) -> Delivery:
    if seen.id == UNLISTED:
        return _held(state, seen.to, seen.intel, None)
    if card := deliveries.whole(state.deliveries, seen.id):
        return card
    raise Refusal("fs.intel_changed")


def _enter(builder: StepBuilder, change: Change) -> None:
    state = builder.state
    if state.stage != "playing":
        raise Refusal("fs.not_while_declared")
    if ledger.is_fatal(state, change):  # the third black is the last that came, and maybe not this one
        black = deliveries.last_black(deliveries.after(state, change), change.seat)
        change = change.but(sender=None if black.how == "moved" else black.sender)
    recording.enter(builder, change)


def _turn_sent_in(state: State, card: Delivery) -> int | None:
    """Intel goes with its sender to their nearest turn, if that is next to its own or has no intel."""
    if card.how != "sent" or (turn := card.turn) is None:
        return card.turn
    theirs = (
        each.number
        for each in past_turns(state)
        if each.seat == card.sender and abs(each.number - turn) < (len(state.players) if each.is_empty else 2)
    )
    return min(theirs, key=lambda number: abs(number - turn), default=turn)


def _ended_last_turn(state: State, card: Delivery) -> bool:
    """Its entry is what moved the marker to where it is, and no other intel has been sent since."""
    is_quiet = not (state.guided or state.sends or unsettled.holds_turn(state))
    is_last = card.how == "sent" and card.turn == count_of(state).number - 1
    return state.stage == "playing" and is_quiet and is_last


def _as_this_turns(builder: StepBuilder, card: Delivery) -> Delivery:
    """The last turn's intel was never entered, so this one was taken for it."""
    turn, ends_turn = count_of(builder.state).number, not builder.state.options.several_sends
    sent = Change(kind="gain", seat=card.to, sender=card.sender, turn=turn, ends_turn=ends_turn)
    turns.count_receipt(builder, sent)
    return card.but(turn=turn)


def _take_turn_back(builder: StepBuilder, was: Delivery) -> None:
    """A turn that was ended by an intel which proves not to be its own is still being played."""
    state = builder.state
    last = turns.resumable(state)
    is_empty = all(each.is_empty for each in past_turns(state)[:1])
    if last and is_empty and _ended_last_turn(state, was) and not count_of(state).used:
        turns.turn_to(builder, last.seat)
        builder.set(sends=0, phase=state.box.phases[0].id, triggered=(), nudge=False)
        builder.say("fs.turn_resumed", who=last.seat)


def correct_intel(builder: StepBuilder, command: CorrectIntel) -> None:
    state, seen, wanted = builder.state, dict(command.was), dict(command.now)
    was = _find(state, command.was)
    fields = (*ON_THE_TABLE, *REMEMBERED) if state.options.history else ON_THE_TABLE
    mended = {field: wanted[field] for field in fields if wanted[field] != seen[field]}
    now = was.but(**mended)
    if now == was:
        raise Refusal("already_so")
    if any(getattr(was, field) not in (seen[field], value) for field, value in mended.items()):
        raise Refusal("fs.intel_changed")
    state.require_settled(was.to, state.player(now.to).seat)
    if now.sender != was.sender:
        now = now.but(sender=now.sender and state.player(now.sender).seat, turn=_turn_sent_in(state, now))
    now = now.but(fatal=was.fatal and now.to == was.to and has_colour(now.intel, "black"))
    remove, add = (() if each.gone else (each.intel,) for each in (was, now))
    names_killer = now.fatal and now.sender != was.sender
    if names_killer and state.stage != "playing":
        raise Refusal("fs.killer_is_settled", who=now.to)
    if names_killer or remove != add or (add and now.to != was.to):
        giver = was.to if was.to != now.to else None
        _enter(builder, Change(kind="correct", seat=now.to, giver=giver, add=add, remove=remove, about=now))
    else:  # only the history changes
        builder.notes.append(ledger.correction_note(state, now, deletes=False))
        if was.sender != now.sender == state.turn and _ended_last_turn(state, now):
            now = _as_this_turns(builder, now)
        builder.set(deliveries=deliveries.corrected(state.deliveries, now))
        _take_turn_back(builder, was)


def delete_intel(builder: StepBuilder, command: DeleteIntel) -> None:
    state = builder.state
    card = _find(state, command.was)
    if any(getattr(card, field) != getattr(command.was, field) for field in ON_THE_TABLE):
        raise Refusal("fs.intel_changed")
    state.require_settled(card.to)
    if card.gone:
        builder.notes.append(ledger.correction_note(state, card, deletes=True))
        builder.set(deliveries=deliveries.deleted(state.deliveries, card))
    else:
        _enter(builder, Change(kind="correct", seat=card.to, remove=(card.intel,), about=card))
    _take_turn_back(builder, card)


def add_forgotten(builder: StepBuilder, command: AddForgotten) -> None:
    state, turn = builder.state, command.turn
    if turn is not None and not 0 < turn <= count_of(state).number:
        raise Refusal("moved_on")
    seat, sender = state.player(command.seat).seat, command.sender and state.player(command.sender).seat
    card = Delivery(
        id=UNLISTED,
        to=seat,
        intel=command.intel,
        how="sent" if sender else "unknown",
        sender=sender,
        turn=turn,
    )
    change = Change(kind="correct", seat=seat, add=(card.intel,), about=card)
    builder.entry = recording.entry_of(state, change.but(turn=turn))
    _enter(builder, change)


UNTIL_OPENED: dict[type[Command], "Rule"] = {CorrectIntel: correct_intel, DeleteIntel: delete_intel}
IN_PLAY: dict[type[Command], "Rule"] = {Burn: burn, Move: move, AddForgotten: add_forgotten}
