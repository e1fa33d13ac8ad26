"""What a group can edit on this box's cards."""

from companion.games.diezhan.box import GAME, printed_box
from companion.games.intel.editing.design import Design, Worded
from companion.games.intel.editing.editor import editor_for
from companion.games.intel.editing.edits import Editing
from rules.core.model import Words
from rules.diezhan.model.box import Box, Character, Mission, Skill


class Cards(Design):
    game = GAME
    character_type = Character
    kinds = ("plain", "flip", "automatic")
    card_fields = ("cards", "missions")

    def printed(self) -> Box:
        return printed_box()

    def kind_of(self, skill: Skill) -> str:
        return "flip" if skill.flip else "automatic" if skill.automatic else "plain"

    def skill(self, id: str, name: Words, text: Words, kind: str) -> Skill:
        return Skill(id=id, name=name, text=text, flip=kind == "flip", automatic=kind == "automatic")

    def is_mission(self, card: Worded) -> bool:
        return isinstance(card, Mission)

    def heading(self, character: Character) -> Words:
        return printed_box().packs[character.pack]


edits = Editing(Cards())
EDITOR = editor_for(edits)
