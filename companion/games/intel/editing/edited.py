"""The box that follows from a group's edits.

The engine can't read text. So new words for a mission or a skill switch off what it knew about
that one, unless the edit says what still holds: a wrong guess would reveal someone's identity.
Own words that name other cards than their condition are kept, but the card shows what is checked.
"""

from typing import Any

from companion.games.intel.editing import mission_words
from companion.games.intel.editing.design import Design
from companion.games.intel.editing.stored import BY_HAND, Edits, MissionEdit, NewCard, NewCharacter, SkillEdit
from companion.text import Text, reads_as
from rules.core.model import Words
from rules.intel.box import BaseBox, BaseCard, BaseCharacter, BaseMission, BaseSkill, BaseUsage, Gender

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
    design: Design, edit: MissionEdit, printed: BaseMission | None = None
) -> BaseMission | None:
    if edit.condition not in design.conditions:
        edit = edit.but(condition=BY_HAND)
    if printed and edit.text and reads_as(edit.text, printed.text):
        edit = edit.but(text="")
    if printed and edit == design.as_edit(printed):
        return printed
    if edit.text and not disagrees(edit):
        return design.mission(edit, _both(edit.text), None)
    if printed and edit.condition == BY_HAND:
        return design.mission(edit, printed.text, printed)
    return design.mission(
        edit, Words(condition_text(Text("zh"), edit), condition_text(Text("en"), edit)), None
    )


def _skill(design: Design, printed: BaseSkill, edit: SkillEdit | None) -> BaseSkill:
    if edit is None:
        return printed
    usual, text = design.kind_of(printed), _words(edit.text, printed.text)
    kind = edit.kind if edit.kind in design.kinds else usual
    if (text, kind) == (printed.text, usual):
        return printed
    if edit.same_effect:
        return printed.but(text=text, disputed=False)
    return design.skill(printed.id, printed.name, text, kind)


def edited_character(design: Design, edits: Edits, printed: BaseCharacter) -> BaseCharacter:
    mission = edits.missions.get(printed.id)
    edited = printed.but(
        mission=edited_mission(design, mission, printed.mission) if mission else printed.mission,
        skills=tuple(_skill(design, skill, edits.skills.get(skill.id)) for skill in printed.skills),
    )
    return printed if edited == printed else edited.but(source="table")


def _added(design: Design, new: NewCharacter) -> BaseCharacter:
    skills = (
        design.skill(
            f"{new.id}_{number}",
            _both(skill.name),
            _both(skill.text),
            skill.kind if skill.kind in design.kinds else "",
        )
        for number, skill in enumerate(new.skills, 1)
    )
    return design.character_type(
        id=new.id,
        name=_both(new.name),
        genders=GENDERS.get(new.gender, ()),
        face_down=new.face_down,
        skills=tuple(skills),
        mission=edited_mission(design, new.mission),
        source="table",
    )


def edited_card(edits: Edits, card: Any) -> Any:
    text = _words(edits.cards.get(card.id, card.text.zh), card.text)
    return card if text == card.text else card.but(text=text, source="table")


def _added_card(new: NewCard) -> BaseCard:
    return BaseCard(id=new.id, name=_both(new.name), text=_both(new.text), usage=BaseUsage(), source="table")


def edited_box(design: Design, edits: Edits) -> BaseBox:
    box = design.printed()
    kept = (edited_character(design, edits, each) for each in box.characters if each.id not in edits.left_out)
    cards = {
        name: tuple(edited_card(edits, each) for each in getattr(box, name)) for name in design.card_fields
    }
    if cards:
        cards["own_cards"] = tuple(map(_added_card, edits.added_cards))
    return box.but(characters=(*kept, *(_added(design, each) for each in edits.added)), **cards)
