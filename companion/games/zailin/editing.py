"""What a group can edit on this box's cards, and the missions that it can type in."""

from typing import ClassVar

from companion.games.intel.editing.design import Design
from companion.games.intel.editing.editor import editor_for
from companion.games.intel.editing.edits import Editing
from companion.games.intel.editing.stored import MissionEdit
from companion.games.zailin.box import GAME, printed_box
from rules.core.model import Words
from rules.zailin.model.box import CONDITIONS, Box, Character, Mission, Skill

INFORMED_DEATHS = 2


class Cards(Design):
    game = GAME
    character_type = Character
    has_genders = False
    kinds = ("plain", "up", "down")
    conditions = tuple(each for each in CONDITIONS if each != "unknown")
    own_conditions = ("kill_outside_employer", "spare")
    numbers: ClassVar = {
        "collect": ("red", "blue"),
        "true_before_any_death": ("count",),
        "die_informed": ("count",),
    }
    card_fields = ("cards",)

    def printed(self) -> Box:
        return printed_box()

    def kind_of(self, skill: Skill) -> str:
        return skill.turns or "plain"

    def skill(self, id: str, name: Words, text: Words, kind: str) -> Skill:
        return Skill(id=id, name=name, text=text, turns=kind if kind in ("up", "down") else None)

    def mission(self, edit: MissionEdit, text: Words, printed: Mission | None) -> Mission:
        count = INFORMED_DEATHS if edit.condition == "informed_deaths" else edit.count
        return Mission(
            text=text, condition=edit.condition, count=count, red=edit.red, blue=edit.blue, source="table"
        )

    def as_edit(self, mission: Mission) -> MissionEdit:
        return MissionEdit() if self.is_unknown(mission) else super().as_edit(mission)

    def is_unknown(self, mission: Mission) -> bool:
        return mission.condition == "unknown"

    def heading(self, character: Character) -> str:
        return "fs.editor.unknown" if self.is_unknown(character.mission) else "fs.editor.printed"


edits = Editing(Cards())
EDITOR = editor_for(edits)
