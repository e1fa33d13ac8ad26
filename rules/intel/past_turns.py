"""Whose the recent turns were, and which of them have no intel on record."""

from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.turn_count import count_of
from rules.intel.state import State

TURNS_OFFERED = 4  # a gap that nobody has filled by then is left in peace


class PastTurn(NamedTuple):
    number: int
    seat: SeatId
    is_empty: bool  # no intel was sent in it, as far as the record knows
    is_gap: bool  # and play went on to a later send so lately that the table may still want to fill it


def _sent_in(state: State) -> set[int]:
    """The turns whose intel has landed, or waits to be confirmed."""
    changes = [each.change for each in state.pending]
    known = (*state.deliveries, *(each.about for each in changes if each.about))
    waiting = {each.turn for each in changes if each.way == "sent" and each.turn}
    return waiting | {each.turn for each in known if each.how == "sent" and each.turn}


def past_turns(state: State) -> tuple[PastTurn, ...]:
    """Newest first."""
    now, sent = count_of(state).number, _sent_in(state)
    offered = set(range(max(1, now - TURNS_OFFERED), max(sent, default=0))) - set(state.unsent_turns)
    died_in = {(each.to, each.turn) for each in state.deliveries if each.fatal}  # perhaps before sending
    turns = zip(range(now - 1, 0, -1), reversed(state.past_turns), strict=False)
    return tuple(
        PastTurn(
            number,
            seat,
            is_empty=number not in sent,
            is_gap=number in offered and number not in sent and (seat, number) not in died_in,
        )
        for number, seat in turns
    )
