"""Who sent what to whom. The intel that seats hold is the truth, and this list follows it."""

from collections import Counter

from rules.core.model import SeatId
from rules.core.turn_count import count_of
from rules.intel.box import Intel, has_colour
from rules.intel.state import Change, Delivery, State

MAX_DELIVERIES = 200  # more than nine seats can hold, so only intel that has gone is ever forgotten

Deliveries = tuple[Delivery, ...]


def _next_id(known: Deliveries) -> int:
    return max((each.id for each in known), default=0) + 1


def _newest(known: Deliveries, seat: SeatId, intel: Intel) -> Delivery:
    """Nobody says which of two like cards goes, so it is taken to be the later one."""
    return next(each for each in reversed(known) if (each.to, each.intel, each.gone) == (seat, intel, False))


def replaced(known: Deliveries, new: Delivery) -> Deliveries:
    return tuple(new if each.id == new.id else each for each in known)


def reconciled(state: State) -> State:
    """Intel that the list lacks gets an unknown sender and turn, and intel no longer held has gone."""
    known = state.deliveries
    held = Counter((player.seat, intel) for player in state.players for intel in player.intel)
    listed = Counter((each.to, each.intel) for each in known if not each.gone)
    if held == listed and len(known) <= MAX_DELIVERIES:
        return state
    for seat, intel in (listed - held).elements():
        known = replaced(known, _newest(known, seat, intel).but(gone=True))
    for seat, intel in (held - listed).elements():
        known = (*known, Delivery(id=_next_id(known), to=seat, intel=intel))
    forgotten = [each.id for each in known if each.gone][: max(0, len(known) - MAX_DELIVERIES)]
    return state.but(deliveries=tuple(each for each in known if each.id not in forgotten))


def after(state: State, change: Change) -> Deliveries:
    """The list once a change to this state is written."""
    known = reconciled(state).deliveries
    first_id = _next_id(known)
    for intel in change.remove:
        taken = _newest(known, change.giver or change.seat, intel)
        if change.kind == "correct":  # it was never there
            known = tuple(each for each in known if each is not taken)
        else:
            known = replaced(known, taken.but(gone=True))
    new = [
        _arrived(change, Delivery(id=number, to=change.seat, intel=intel))
        for number, intel in enumerate(change.add, first_id)
    ]
    if change.kind == "correct" and change.sender:  # the table has named who gave the fatal black
        new = list(replaced(tuple(new), _last_black(tuple(new), change.seat).but(sender=change.sender)))
    return (*known, *new)


def _arrived(change: Change, unknown: Delivery) -> Delivery:
    if change.kind == "correct":
        return unknown
    if change.kind == "move":
        return unknown.but(how="moved", sender=change.giver, turn=change.turn)
    return unknown.but(how=change.way, sender=change.sender, guessed=change.guessed, turn=change.turn)


def _last_black(known: Deliveries, seat: SeatId) -> Delivery:
    return next(
        each
        for each in reversed(known)
        if each.to == seat and not each.gone and has_colour(each.intel, "black")
    )


def with_fatal(state: State, seat: SeatId) -> Deliveries:
    known = reconciled(state).deliveries
    return replaced(known, _last_black(known, seat).but(fatal=True))


def without_fatal(state: State, seat: SeatId) -> Deliveries:
    return tuple(each.but(fatal=False) if each.to == seat else each for each in state.deliveries)


def has_sent(state: State) -> bool:
    """Whether intel from the current player has landed in this turn, or waits to be confirmed."""
    now = ("sent", state.turn, count_of(state).number)
    landed = ((each.how, each.sender, each.turn) for each in state.deliveries)
    waiting = ((each.change.way, each.change.sender, each.change.turn) for each in state.pending)
    return any(each == now for each in (*landed, *waiting))
