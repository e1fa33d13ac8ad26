"""What a group can edit on this box's characters."""

from typing import ClassVar

from companion.games.fengsheng.box import GAME, printed_box
from companion.games.intel.editing.design import Design
from companion.games.intel.editing.editor import editor_for
from companion.games.intel.editing.edits import Editing
from companion.games.intel.editing.stored import MissionEdit
from rules.core.model import Words
from rules.fengsheng.missions import allows_dead
from rules.fengsheng.model.box import CONDITIONS, COUNTED, Box, Character, Mission, Skill


class Cards(Design):
    game = GAME
    character_type = Character
    kinds = ("passive", "automatic", "declared")
    conditions = CONDITIONS
    numbers: ClassVar = dict.fromkeys(COUNTED, ("count",))

    def printed(self) -> Box:
        return printed_box()

    def kind_of(self, skill: Skill) -> str:
        return skill.kind

    def skill(self, id: str, name: Words, text: Words, kind: str) -> Skill:
        return Skill(id=id, name=name, text=text, kind=kind or "unstated")

    def mission(self, edit: MissionEdit, text: Words, printed: Mission | None) -> Mission:
        # Where the words are the printed ones, so is whether a dead player may meet them.
        alive_only = printed is not None and not allows_dead(printed)
        return Mission(text=text, condition=edit.condition, count=edit.count, alive_only=alive_only)


edits = Editing(Cards())
EDITOR = editor_for(edits)
