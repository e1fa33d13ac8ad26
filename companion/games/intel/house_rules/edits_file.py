"""A box's part of the house rules file."""

from typing import Any

from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.edits import Editing, gender_names, names_of
from companion.games.intel.house_rules.stored import (
    BY_HAND,
    Edits,
    MissionEdit,
    NewCard,
    NewCharacter,
    NewSkill,
    SkillEdit,
)
from companion.packs.section import Section
from rules.core.model import Refusal, Words
from rules.intel.box import Character


def _character_names(editable: EditableCards) -> dict[str, tuple[str, ...]]:
    return {each.id: names_of(each) for each in editable.printed().characters}


def _character(editable: EditableCards, section: Section) -> Character:
    return editable.printed().character(
        section.choice("character", _character_names(editable), "edits.character")
    )


def _number_keys(editable: EditableCards) -> list[str]:
    return list(dict.fromkeys(name for names in editable.numbers.values() for name in names))


def _condition(e: Editing, section: Section, usual: str) -> tuple[str | None, dict[str, int]]:
    """The condition and numbers as given. `usual` is the condition that numbers alone would go with."""
    given = section.has("condition")
    condition = section.choice("condition", e.condition_names(), "edits.condition") if given else None
    numbers = {
        name: number for name in _number_keys(e.editable) if (number := section.number(name)) is not None
    }
    takes = e.editable.numbers.get(condition or usual, ())
    for name in numbers:
        with section.at(name):
            if name not in takes:
                code = "edits.other_numbers" if takes else "edits.not_counted"
                raise Refusal(code, condition=f"condition.{condition or usual}", text=", ".join(takes))
    return condition, numbers


def _require_once(seen: set[str], key: str, name: Words) -> None:
    if key in seen:
        raise Refusal("house.repeated", name=name)
    seen.add(key)


def _read_missions(e: Editing, edits: Edits, game: Section) -> Edits:
    seen: set[str] = set()
    for each in game.sections("missions", named_by="character"):
        each.allow("character", "text", "condition", *_number_keys(e.editable))
        with each.at():
            character = _character(e.editable, each)
            _require_once(seen, character.id, character.name)
            condition, numbers = _condition(
                e, each, e.editable.as_edit(character.mission).condition if character.mission else ""
            )
            text = each.text("text", "")
            if not text.strip() and condition is None and not numbers:
                raise Refusal("edits.no_change")
            edits = e.set_mission(edits, character.id, text, condition, **numbers)
    return edits


def _kind(e: Editing, section: Section) -> str:
    return section.choice("kind", e.kind_names(), "edits.kind") if section.has("kind") else ""


def _read_skills(e: Editing, edits: Edits, game: Section) -> Edits:
    seen: set[str] = set()
    for each in game.sections("skills", named_by="character"):
        each.allow("character", "name", "text", "same_effect", "kind")
        with each.at():
            names = {skill.id: (*skill.name, skill.id) for skill in _character(e.editable, each).skills}
            skill = e.editable.printed().skill(each.choice("name", names, "edits.skill"))
            _require_once(seen, skill.id, skill.name)
            edits = e.set_skill(edits, skill.id, each.text("text"), each.flag("same_effect"), _kind(e, each))
    return edits


def _read_cards(e: Editing, edits: Edits, game: Section) -> Edits:
    seen: set[str] = set()
    cards = {card.id: card for card in e.editable.cards()}
    names = {id: names_of(card) for id, card in cards.items()}
    for each in game.sections("cards", named_by="name"):
        each.allow("name", "text")
        with each.at():
            card = cards[each.choice("name", names, "edits.card")]
            _require_once(seen, card.id, card.name)
            edits = e.reword_card(edits, card, each.text("text"))
    for each in game.sections("added_cards", named_by="name"):
        each.allow("name", "text")
        with each.at():
            edits = e.put_card(edits, NewCard(name=each.text("name"), text=each.text("text")))
    return edits


def _new_skill(e: Editing, section: Section) -> NewSkill:
    section.allow("name", "text", "kind")
    with section.at():
        return e.new_skill(section.text("name"), section.text("text"), _kind(e, section))


def _new_character(e: Editing, section: Section) -> NewCharacter:
    editable = e.editable
    mission_keys = ["mission", "condition", *_number_keys(editable)] if editable.conditions else []
    section.allow("name", *["gender"] * editable.has_genders, "face_down", *mission_keys, "skills")
    condition, numbers = _condition(e, section, BY_HAND)
    return NewCharacter(
        name=section.text("name"),
        gender=section.choice("gender", gender_names(), "edits.gender") if editable.has_genders else "",
        face_down=section.flag("face_down"),
        skills=tuple(_new_skill(e, each) for each in section.sections("skills", named_by="name")),
        mission=MissionEdit(text=section.text("mission", ""), condition=condition or BY_HAND, **numbers),
    )


def read(e: Editing, game: Section) -> Edits:
    missions = ["missions"] if e.editable.conditions else []
    game.allow(
        "left_out", *missions, "skills", "added", *(["cards", "added_cards"] if e.editable.cards() else [])
    )
    edits = _read_skills(e, _read_missions(e, Edits(), game), game)
    for character in game.choices("left_out", _character_names(e.editable), "edits.character"):
        edits = e.leave_out(edits, character)
    for each in game.sections("added", named_by="name"):
        with each.at():
            edits = e.add_character(edits, _new_character(e, each))
    return _read_cards(e, edits, game)


def _mission_keys(editable: EditableCards, mission: MissionEdit, text_key: str) -> dict[str, Any]:
    if not editable.conditions:
        return {}
    numbers = {name: getattr(mission, name) for name in editable.numbers.get(mission.condition, ())}
    return {text_key: mission.text or None, "condition": mission.condition, **numbers}


def _skill_keys(skill: SkillEdit | NewSkill) -> dict[str, Any]:
    return {**skill.model_dump(), "kind": skill.kind or None}


def write(editable: EditableCards, edits: Edits) -> dict[str, Any]:
    printed = editable.printed().characters
    return {
        "left_out": [each.name.zh for each in printed if each.id in edits.left_out],
        "missions": [
            {"character": each.name.zh, **_mission_keys(editable, edits.missions[each.id], "text")}
            for each in printed
            if each.id in edits.missions
        ],
        "skills": [
            {"character": each.name.zh, "name": skill.name.zh, **_skill_keys(edits.skills[skill.id])}
            for each in printed
            for skill in each.skills
            if skill.id in edits.skills
        ],
        "added": [
            {
                "name": new.name,
                "gender": new.gender or None,
                "face_down": new.face_down,
                **_mission_keys(editable, new.mission, "mission"),
                "skills": [*map(_skill_keys, new.skills)],
            }
            for new in edits.added
        ],
        "cards": [
            {"name": each.name.zh, "text": edits.cards[each.id]}
            for each in editable.cards()
            if each.id in edits.cards
        ],
        "added_cards": [each.model_dump() for each in edits.added_cards],
    }
