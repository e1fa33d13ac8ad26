"""Whose the recent turns were, and which of them have no intel on record."""

from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.ring import following
from rules.core.turn_count import count_of
from rules.intel.state import State

TURNS_LISTED = 18  # two rounds of the largest table
TURNS_OFFERED = 4  # a gap that nobody has filled by then is left in peace


class PastTurn(NamedTuple):
    number: int
    seat: SeatId
    is_empty: bool  # no intel was sent in it, as far as the record knows
    is_gap: bool  # and play went on to a later send so lately that the table may still want to fill it


def _senders(state: State) -> dict[int, SeatId | None]:
    """By turn, for intel that has landed or waits to be confirmed."""
    changes = [each.change for each in state.pending]
    known = (*state.deliveries, *(each.about for each in changes if each.about))
    senders = {each.turn: each.sender for each in changes if each.way == "sent" and each.turn}
    return senders | {each.turn: each.sender for each in known if each.how == "sent" and each.turn}


def past_turns(state: State) -> tuple[PastTurn, ...]:
    """Newest first. A turn with no sender was that of the seat before the next, among those then in play."""
    count, senders = count_of(state), _senders(state)
    died_in = {each.to: each.turn or 0 for each in state.deliveries if each.fatal}
    living, last_sent = {each.seat for each in state.living}, max(senders, default=0)
    seat, order, found = state.turn, state.order, []
    for number in range(count.number - 1, 0, -1)[:TURNS_LISTED]:
        before = (
            each for each in following(order, seat, -1) if each in living or died_in.get(each, 0) > number
        )
        seat = senders.get(number) or next(before, seat)
        is_empty, is_recent = number not in senders, count.number - number <= TURNS_OFFERED
        found.append(PastTurn(number, seat, is_empty, is_empty and is_recent and number < last_sent))
    return tuple(found)
