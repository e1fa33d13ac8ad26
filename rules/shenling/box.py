"""What the app says at set-up and in each phase. It knows no card."""

from typing import Literal, Self, get_args

from pydantic import model_validator

from rules.core.model import Frozen, Words

PhaseId = Literal["prepare", "draw", "play", "recruit", "discard", "end"]
PHASES: tuple[PhaseId, ...] = get_args(PhaseId)


class SetupItem(Frozen):
    id: str
    name: Words
    text: Words


class Phase(Frozen):
    id: PhaseId
    name: Words
    prompt: Words
    prompt_drawing_twice: Words | None = None

    def prompt_when(self, drawing_twice: bool) -> Words:
        return (drawing_twice and self.prompt_drawing_twice) or self.prompt


class Box(Frozen):
    setup: tuple[SetupItem, ...]
    phases: tuple[Phase, ...]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if tuple(phase.id for phase in self.phases) != PHASES:
            raise ValueError(f"phases must be {PHASES}")
        return self

    def phase(self, phase: PhaseId) -> Phase:
        return self.phases[PHASES.index(phase)]
