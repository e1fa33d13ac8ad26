"""Running a list of steps through the game's own rules, with nothing hidden and nothing to confirm."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import Actor, Note, Refusal
from rules.fengsheng.game import Fengsheng
from rules.fengsheng.model.box import Box
from rules.fengsheng.model.commands import AskStep, Resolve
from rules.fengsheng.model.state import Cue, Resolved, State

GAME = Fengsheng()
ASKER = Actor(host=True, alone=True)


class Ruling(NamedTuple):
    state: State
    refused: int | None  # the index of the refused step
    refusal: Note | None
    notes: tuple[Note, ...]
    stacks: tuple[tuple[Resolved, ...], ...]  # each one that resolved, oldest first
    triggers: tuple[Cue, ...]  # set off by resolved cards

    @property
    def resolved(self) -> tuple[Resolved, ...]:
        return tuple(each for stack in self.stacks for each in stack)


def judge(scene: State, steps: Sequence[AskStep]) -> Ruling:
    """Run steps until one is refused."""
    state = scene
    notes: list[Note] = []
    stacks: list[tuple[Resolved, ...]] = []
    set_off: list[Cue] = []
    for index, command in enumerate(steps):
        try:
            step = GAME.run_rule(state, command, ASKER)
        except Refusal as refusal:
            return Ruling(state, index, refusal.note, tuple(notes), tuple(stacks), tuple(set_off))
        if isinstance(command, Resolve) and state.stack:
            stacks.append(step.state.resolved)
            set_off += [cue for cue in step.state.cues[len(state.cues) :] if _by_card(state.box, cue)]
        notes += step.notes
        state = step.state
    return Ruling(state, None, None, tuple(notes), tuple(stacks), tuple(set_off))


def _by_card(box: Box, cue: Cue) -> bool:
    trigger = box.skill(cue.skill).trigger
    return trigger is not None and trigger.on in ("card", "countered")
