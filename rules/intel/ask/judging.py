"""Running a list of steps through the game's own rules, with nothing hidden and nothing to confirm."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.core.game import Command
from rules.core.model import Actor, Note, Refusal
from rules.intel.ask.referee import Referee
from rules.intel.referee.commands import Declare, Resolve
from rules.intel.referee.model import Cue, RefereedState, Resolved

ASKER = Actor(host=True, alone=True)


class Ruling(NamedTuple):
    state: Any  # the box's own
    refused: int | None  # the index of the refused step
    refusal: Note | None
    notes: tuple[Note, ...]
    stacks: tuple[tuple[Resolved, ...], ...]  # each one that resolved, oldest first
    triggers: tuple[Cue, ...]  # set off by resolved cards

    @property
    def resolved(self) -> tuple[Resolved, ...]:
        return tuple(each for stack in self.stacks for each in stack)


def judge(referee: Referee[Any], scene: RefereedState, steps: Sequence[Command]) -> Ruling:
    """Run steps until one is refused."""
    state = scene
    notes: list[Note] = []
    stacks: list[tuple[Resolved, ...]] = []
    set_off: list[Cue] = []
    for index, command in enumerate(steps):
        try:
            step = referee.game.run_rule(state, command, ASKER)
        except Refusal as refusal:
            return Ruling(state, index, refusal.note, tuple(notes), tuple(stacks), tuple(set_off))
        if isinstance(command, Resolve) and state.stack:
            stacks.append(step.state.resolved)
            set_off += referee.set_off(state, step.state)
        elif isinstance(command, Declare) and not referee.has_stack:
            stacks = [_in_a_row(stacks[0] if stacks else (), step.state.resolved)]
            set_off += referee.set_off(state, step.state)
        notes += step.notes
        state = step.state
    return Ruling(state, None, None, tuple(notes), tuple(stacks), tuple(set_off))


def _in_a_row(earlier: tuple[Resolved, ...], new: tuple[Resolved, ...]) -> tuple[Resolved, ...]:
    """Plays that each resolved at once, numbered as one list."""
    numbered = enumerate(new, len(earlier))
    return (*earlier, *(each.but(index=index, play=each.play.but(batch=index)) for index, each in numbered))
