"""The box that follows from a group's edits.

The engine can't read text. So new words for a mission or a skill switch off what it knew about
that one, unless the edit says what still holds: a wrong guess would reveal someone's identity.
Own words that name other cards than their condition are kept, but the card shows what is checked.
"""

from typing import Any

from companion.games.intel.house_rules import mission_words
from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.stored import (
    BY_HAND,
    Edits,
    MissionEdit,
    NewCard,
    NewCharacter,
    SkillEdit,
)
from companion.text import Text, reads_as
from rules.core.model import Words
from rules.intel.box import Box, Card, Character, Gender, Mission, Skill

GENDERS: dict[str, tuple[Gender, ...]] = {"man": ("man",), "woman": ("woman",), "both": ("man", "woman")}


def _both(text: str) -> Words:
    return Words(text, text)


def condition_text(t: Text, mission: MissionEdit) -> str:
    return t(f"mission_text.{mission.condition}", count=mission.count, red=mission.red, blue=mission.blue)


def disagrees(mission: MissionEdit) -> bool:
    checked = condition_text(Text("zh"), mission)
    return mission.condition != BY_HAND and mission_words.disagree(mission.text, checked)


def _words(text: str, printed: Words) -> Words:
    return printed if reads_as(text, printed) else _both(text)


def edited_mission(
    editable: EditableCards, edit: MissionEdit, printed: Mission | None = None
) -> Mission | None:
    if edit.condition not in editable.conditions:
        edit = edit.but(condition=BY_HAND)
    if printed and edit.text and reads_as(edit.text, printed.text):
        edit = edit.but(text="")
    if printed and edit == editable.as_edit(printed):
        return printed
    if edit.text and not disagrees(edit):
        return editable.mission(edit, _both(edit.text), None)
    if printed and edit.condition == BY_HAND:
        return editable.mission(edit, printed.text, printed)
    return editable.mission(
        edit, Words(condition_text(Text("zh"), edit), condition_text(Text("en"), edit)), None
    )


def _skill(editable: EditableCards, printed: Skill, edit: SkillEdit | None) -> Skill:
    if edit is None:
        return printed
    usual, text = editable.kind_of(printed), _words(edit.text, printed.text)
    kind = edit.kind if edit.kind in editable.kinds else usual
    if (text, kind) == (printed.text, usual):
        return printed
    if edit.same_effect:
        return printed.but(text=text, disputed=False)
    return editable.skill(printed.id, printed.name, text, kind)


def edited_character(editable: EditableCards, edits: Edits, printed: Character) -> Character:
    mission = edits.missions.get(printed.id)
    edited = printed.but(
        mission=edited_mission(editable, mission, printed.mission) if mission else printed.mission,
        skills=tuple(_skill(editable, skill, edits.skills.get(skill.id)) for skill in printed.skills),
    )
    return printed if edited == printed else edited.but(source="table")


def _added(editable: EditableCards, new: NewCharacter) -> Character:
    skills = (
        editable.skill(
            f"{new.id}_{number}",
            _both(skill.name),
            _both(skill.text),
            skill.kind if skill.kind in editable.kinds else "",
        )
        for number, skill in enumerate(new.skills, 1)
    )
    return Character(
        id=new.id,
        name=_both(new.name),
        genders=GENDERS.get(new.gender, ()),
        face_down=new.face_down,
        skills=tuple(skills),
        mission=edited_mission(editable, new.mission),
        source="table",
    )


def edited_card(edits: Edits, card: Any) -> Any:
    text = _words(edits.cards.get(card.id, card.text.zh), card.text)
    return card if text == card.text else card.but(text=text, source="table")


def _added_card(new: NewCard) -> Card:
    return Card(id=new.id, name=_both(new.name), text=_both(new.text), source="table")


def edited_box(editable: EditableCards, edits: Edits) -> Box:
    box = editable.printed()
    kept = (
        edited_character(editable, edits, each) for each in box.characters if each.id not in edits.left_out
    )
    cards = {
        name: tuple(edited_card(edits, each) for each in getattr(box, name)) for name in editable.card_fields
    }
    if cards:
        cards["own_cards"] = tuple(map(_added_card, edits.added_cards))
    return box.but(characters=(*kept, *(_added(editable, each) for each in edits.added)), **cards)
