"""Seat order. Seats are listed counter-clockwise, so the next seat is the right-hand neighbour."""

from collections.abc import Sequence

from rules.core.model import SeatId


def starting_at(order: Sequence[SeatId], seat: SeatId) -> list[SeatId]:
    index = order.index(seat)
    return [*order[index:], *order[:index]]


def following(order: Sequence[SeatId], seat: SeatId, direction: int = 1) -> list[SeatId]:
    """Once round the table from the neighbour of `seat`, ending with `seat` itself."""
    return [*starting_at(order, seat)[1:][::direction], seat]
