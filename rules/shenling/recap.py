"""The story of a finished game."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.turn_count import turn_numbers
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

    @property
    def ranked(self) -> list[Line]:
        """The winners, and then whoever lasted longest."""
        fallen = [each.seat for each in self.end.exits]

        def standing(line: Line) -> tuple[bool, int, int]:
            lasted = fallen.index(line.seat) if line.seat in fallen else len(fallen)
            return line.seat in self.end.winners, lasted, line.god[-1]

        return sorted(self.lines, key=standing, reverse=True)


def records_play(before: State, after: State) -> bool:
    """Whether a step shows that its turn is really being played."""
    if after.phase != "prepare" or after.exits != before.exits:
        return True
    pairs = ((before.player(now.seat), now) for now in after.players)
    return any((was.god, was.temple) != (now.god, now.temple) for was, now in pairs)


def recap(states: Sequence[State]) -> Recap:
    end = states[-1]
    if not end.ending:
        raise ValueError("only a finished game has a recap")
    numbers = turn_numbers(states, records_play)
    closing = {n: state for n, state in zip(numbers, states, strict=True) if n <= numbers[-1]}
    counted = {state.turn_number: n for n, state in zip(numbers, states, strict=True)}
    exits = tuple(each._replace(turn_number=counted[each.turn_number]) for each in end.exits)
    last_turns = {each.seat: each.turn_number for each in exits}
    lines = []
    for seat in end.order:
        in_play = [state for n, state in closing.items() if n <= last_turns.get(seat, n)]
        points = [state.player(seat) for state in (states[0], *in_play)]
        lines.append(Line(seat, tuple(p.god for p in points), tuple(p.temple for p in points)))
    peak = max(max(line.god + line.temple) for line in lines)
    turns = tuple(state.turn for state in closing.values())
    return Recap(view(end, None)._replace(exits=exits), turns, tuple(lines), peak)
