"""The story of a finished game."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import SeatId
from rules.shenling.state import State
from rules.shenling.view import View, view


class Line(NamedTuple):
    """One seat's energy at the start (index 0) and after each turn, up to the turn in which it left play."""

    seat: SeatId
    god: tuple[int, ...]
    temple: tuple[int, ...]


class Recap(NamedTuple):
    end: View  # its `exits` are the order of elimination
    turns: tuple[SeatId, ...]  # whose turn each was, from the first
    lines: tuple[Line, ...]
    peak: int  # the top of a chart's scale


def recap(states: Sequence[State]) -> Recap:
    end = states[-1]
    if not end.ending:
        raise ValueError("only a finished game has a recap")
    closing = list({state.turn_number: state for state in states}.values())
    last_turns = {each.seat: each.turn_number for each in end.exits}
    lines = []
    for seat in end.order:
        last = last_turns.get(seat, end.turn_number)
        points = [state.player(seat) for state in (states[0], *closing) if state.turn_number <= last]
        lines.append(Line(seat, tuple(p.god for p in points), tuple(p.temple for p in points)))
    peak = max(max(line.god + line.temple) for line in lines)
    return Recap(view(end, None), tuple(state.turn for state in closing), tuple(lines), peak)
