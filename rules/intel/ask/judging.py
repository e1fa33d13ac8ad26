"""Running a list of steps through the game's own rules, with nothing hidden and nothing to confirm."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.game import Command
from rules.core.model import Actor, Note, Refusal
from rules.intel.commands import Declare, Resolve
from rules.intel.game import run_rule
from rules.intel.play import Resolved, Triggered
from rules.intel.state import State

ASKER = Actor(host=True, alone=True)


class Ruling(NamedTuple):
    state: State
    refused: int | None  # the index of the refused step
    refusal: Note | None
    notes: tuple[Note, ...]
    stacks: tuple[tuple[Resolved, ...], ...]  # each one that resolved, oldest first
    triggers: tuple[Triggered, ...]  # set off by resolved cards

    @property
    def resolved(self) -> tuple[Resolved, ...]:
        return tuple(each for stack in self.stacks for each in stack)


def judge(scene: State, steps: Sequence[Command]) -> Ruling:
    """Run steps until one is refused."""
    state = scene
    notes: list[Note] = []
    stacks: list[tuple[Resolved, ...]] = []
    set_off: list[Triggered] = []
    for index, command in enumerate(steps):
        try:
            step = run_rule(state, command, ASKER)
        except Refusal as refusal:
            return Ruling(state, index, refusal.note, tuple(notes), tuple(stacks), tuple(set_off))
        if isinstance(command, Resolve) and state.stack:
            stacks.append(step.state.resolved)
            set_off += state.edition.set_off_by_plays(state, step.state)
        elif isinstance(command, Declare) and not state.edition.has_stack:
            stacks = [_in_a_row(stacks[0] if stacks else (), step.state)]
            set_off += state.edition.set_off_by_plays(state, step.state)
        notes += step.notes
        state = step.state
    return Ruling(state, None, None, tuple(notes), tuple(stacks), tuple(set_off))


def _in_a_row(earlier: tuple[Resolved, ...], state: State) -> tuple[Resolved, ...]:
    """Plays that each resolved at once, numbered as one list. A skill may void the card before it."""
    numbered = enumerate(state.resolved, len(earlier))
    new = [each.but(index=index, play=each.play.but(batch=index)) for index, each in numbered]
    recent = [*earlier[-1:], *new]
    void = state.edition.beaten(state.box, recent)
    return (
        *earlier[:-1],
        *(each.but(outcome="no_effect") if each.index in void else each for each in recent),
    )
