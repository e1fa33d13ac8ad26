"""A question as plain data. It holds only public facts and the asker's own words."""

from typing import Self

from pydantic import JsonValue

from rules.core.model import Frozen, Refusal
from rules.intel.ask.question import Question
from rules.intel.box import Box
from rules.intel.edition import Edition
from rules.intel.game import RULES


class KeptQuestion(Frozen):
    told: dict[str, JsonValue]
    scene: dict[str, JsonValue]  # without the box, which is the game's
    steps: tuple[tuple[str, JsonValue], ...]  # named, since several have the same fields
    moment: int
    was_shared: bool
    game: str = ""  # the box, where no game is behind it

    @classmethod
    def of(cls, question: Question, moment: int, *, was_shared: bool) -> Self:
        return cls(
            told=question.model_dump(mode="json", exclude={"scene", "steps"}),
            scene=question.scene.model_dump(mode="json", exclude={"box"}),
            steps=tuple((type(step).__name__, step.model_dump(mode="json")) for step in question.steps),
            moment=moment,
            was_shared=was_shared,
        )

    def question(self, edition: Edition, box: Box) -> Question:
        kinds = {step.__name__: step for step in (*RULES["playing"], *edition.rules)}
        if any(name not in kinds for name, _ in self.steps):
            raise Refusal("moved_on")
        steps = tuple(kinds[name].model_validate(fields) for name, fields in self.steps)
        scene = edition.state_type.model_validate({**self.scene, "box": box})
        return Question.model_validate({**self.told, "scene": scene}).but(steps=steps)
