"""Who sent what to whom. The intel that seats hold is the truth, and this list follows it."""

from collections import Counter
from functools import reduce

from rules.core.model import SeatId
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


def _legs(known: Deliveries, card_id: int) -> list[Delivery]:
    """How one intel first arrived, and then each time that it was moved."""
    return [each for each in known if (each.origin or each.id) == card_id]


def whole(known: Deliveries, delivery_id: int) -> Delivery | None:
    """An intel as one thing, from any of its deliveries: how it first came, and where it is now."""
    card_id = next((each.origin or each.id for each in known if each.id == delivery_id), delivery_id)
    if not (legs := _legs(known, card_id)):
        return None
    return legs[0].but(id=card_id, origin=None, to=legs[-1].to, gone=legs[-1].gone, fatal=legs[-1].fatal)


def held_card(known: Deliveries, seat: SeatId, intel: Intel, delivery_id: int | None) -> Delivery | None:
    """The named intel if the seat still holds it, or with none named the latest of its kind."""
    alike = (each for each in reversed(known) if (each.to, each.intel, each.gone) == (seat, intel, False))
    found = next((each for each in alike if delivery_id in (None, each.id, each.origin)), None)
    return found and whole(known, found.id)


def _in_its_turn(known: Deliveries, new: Delivery) -> Deliveries:
    later = (at for at, each in enumerate(known) if new.turn and each.turn and each.turn > new.turn)
    at = next(later, len(known))
    return (*known[:at], new, *known[at:])


def deleted(known: Deliveries, card: Delivery) -> Deliveries:
    return tuple(each for each in known if (each.origin or each.id) != card.id)


def corrected(known: Deliveries, card: Delivery) -> Deliveries:
    """With this whole intel as it should have been recorded. One that is not in the list was forgotten."""
    legs = _legs(known, card.id)
    if not legs:
        return _in_its_turn(known, card.but(id=_next_id(known)))
    if not legs[1:] and legs[0].turn != card.turn:
        return _in_its_turn(deleted(known, card), card)
    if card.turn and card.turn < (legs[0].turn or 0):  # a later turn could put it after its own move
        legs[0] = legs[0].but(turn=card.turn)
        known = _in_its_turn(tuple(each for each in known if each.id != legs[0].id), legs[0])
    if legs[1:] and legs[-2].to == card.to:  # it was never moved
        never = legs.pop()
        known = tuple(each for each in known if each is not never)
    legs = [each.but(intel=card.intel) for each in legs]
    legs[0] = legs[0].but(sender=card.sender, how=card.how)
    legs[-1] = legs[-1].but(to=card.to, gone=card.gone, fatal=card.fatal)
    return reduce(replaced, legs, known)


def after(state: State, change: Change, *, is_fatal: bool = False) -> Deliveries:
    """The list once a change to this state is written."""
    known, card = reconciled(state).deliveries, change.about
    if change.kind == "correct" and card:
        known = corrected(known, card) if change.add or card.gone else deleted(known, card)
    else:
        known = _entered(known, change)
    if change.kind == "correct" and is_fatal and (black := last_black(known, change.seat)).how != "moved":
        return replaced(known, black.but(sender=change.sender))  # as the table has confirmed
    return known


def _entered(known: Deliveries, change: Change) -> Deliveries:
    arrived = Delivery(id=0, to=change.seat, intel="red")
    if change.kind != "correct":
        arrived = arrived.but(how=change.way, sender=change.sender, turn=change.turn)
    for intel in change.remove:
        seat = change.giver or change.seat
        taken = _legs(known, change.about.id)[-1] if change.about else _newest(known, seat, intel)
        known = replaced(known, taken.but(gone=True))
        if change.kind == "move":
            arrived = arrived.but(how="moved", sender=seat, origin=taken.origin or taken.id)
    for intel in change.add:
        known = _in_its_turn(known, arrived.but(id=_next_id(known), intel=intel))
    return known


def last_black(known: Deliveries, seat: SeatId) -> Delivery:
    return next(
        each
        for each in reversed(known)
        if each.to == seat and not each.gone and has_colour(each.intel, "black")
    )


def with_fatal(state: State, seat: SeatId) -> Deliveries:
    known = reconciled(state).deliveries
    return replaced(known, last_black(known, seat).but(fatal=True))


def without_fatal(state: State, seat: SeatId) -> Deliveries:
    return tuple(each.but(fatal=False) if each.to == seat else each for each in state.deliveries)
