"""Its lookup entries, what a group can edit on its cards, and its written cases."""

from collections.abc import Iterator
from typing import ClassVar

from companion.games.intel.entries import card_entry, character_entry
from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.stored import MissionEdit
from companion.games.intel.pack import edition_pack
from companion.games.zailin.cases import ZailinCases
from companion.packs.entry import Entry
from companion.text import Text
from rules.core.model import Words
from rules.intel.box import Box, Character, Mission, Skill
from rules.zailin.edition import Zailin

GAME = Zailin.id
INFORMED_DEATHS = 2


def entries(box: Box) -> Iterator[Entry]:
    yield from (card_entry(GAME, card) for card in (*box.cards, *box.own_cards))
    yield from map(_character, box.characters)


def _character(character: Character) -> Entry:
    mission = character.mission
    assert mission

    def lines(t: Text) -> Iterator[str]:
        yield from (t("entry.skill", name=skill.name, text=skill.text) for skill in character.skills)
        yield t("entry.agent_mission", text=mission.text)
        if mission.source == "community":
            yield t("entry.fan_mission")
        if character.face_down:
            yield t("entry.state_character")

    cards = [card for skill in character.skills for each in skill.triggers for card in each.cards]
    about = "unknown-mission" if mission.condition == "unknown" else "mission"
    return character_entry(GAME, character, lines, [*cards, about])


class Cards(EditableCards):
    has_genders = False
    kinds: ClassVar = {
        "plain": {"kind": "declared"},
        "up": {"kind": "declared", "costs": ["turn_up"]},
        "down": {"kind": "declared", "costs": ["turn_down"]},
    }
    own_conditions = ("kill_outside_employer", "spare")
    numbers: ClassVar = {
        "collect": ("red", "blue"),
        "true_before_any_death": ("count",),
        "die_informed": ("count",),
    }
    card_fields = ("cards",)

    def kind_of(self, skill: Skill) -> str:
        return "up" if "turn_up" in skill.costs else "down" if "turn_down" in skill.costs else "plain"

    def mission(self, edit: MissionEdit, text: Words, printed: Mission | None) -> Mission:
        count = INFORMED_DEATHS if edit.condition == "informed_deaths" else edit.count
        return Mission(
            text=text, condition=edit.condition, count=count, red=edit.red, blue=edit.blue, source="table"
        )

    def heading(self, character: Character) -> str:
        return (
            "fs.editor.unknown"
            if character.mission and self.is_unknown(character.mission)
            else "fs.editor.printed"
        )


PACK = edition_pack(Zailin(), entries, Cards, ZailinCases)
