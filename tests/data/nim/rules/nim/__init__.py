"""Whoever takes the last stone wins. Written against the first release, so it is never updated."""

from rules.core.game import Command, Result, Step
from rules.core.model import Frozen, Refusal, note


class Box(Frozen):
    most: int


class Options(Frozen):
    stones: int = 3


class State(Frozen):
    box: Box
    stones: int
    last: str | None = None


class Take(Command):
    stones: int = 1

    def joined(self, earlier):
        return Take(stones=earlier.stones + self.stones)


class Nim:
    id, seats = "nim", range(2, 11)
    box_type, options_type, state_type = Box, Options, State

    def start(self, box, options, seats, first, draws):
        return Step(State(box=box, stones=options.stones), (note("nim.started"),), final=True)

    def apply(self, state, command, actor):
        if not isinstance(command, Take) or command.stones > min(state.box.most, state.stones):
            raise Refusal("moved_on")
        after = state.but(stones=state.stones - command.stones, last=actor.seat)
        return Step(after, (note("nim.took", who=actor.seat),))

    def view(self, state, viewer):
        return state.stones

    def reseat(self, state, order):
        return state

    def rebox(self, state, box):
        return state

    def result(self, state):
        return None if state.stones else Result(winners=(state.last,))

    def recap(self, states):
        return [state.stones for state in states]
