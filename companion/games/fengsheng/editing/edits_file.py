"""风声再临's part of the house rules file."""

from collections.abc import Iterator
from typing import Any

from companion.games.fengsheng.box import printed_box
from companion.games.fengsheng.editing import edits as e
from companion.games.fengsheng.editing import mission_words
from companion.games.fengsheng.editing.edited import (
    Edits,
    MissionEdit,
    NewCharacter,
    NewSkill,
    SkillEdit,
    edited_box,
    edited_character,
)
from companion.packs.pack import Editor
from companion.packs.section import Section
from rules.core.model import Note, Refusal, Words, note
from rules.fengsheng.model.box import COUNTED, Character


def _character_names() -> dict[str, tuple[str, ...]]:
    return {each.id: e.names_of(each) for each in printed_box().characters}


def _character(section: Section) -> Character:
    return printed_box().character(section.choice("character", _character_names(), "edits.character"))


def _condition(section: Section, usual: str) -> tuple[str | None, int | None]:
    """The condition and count as given. `usual` is the condition that a count alone would go with."""
    given = section.has("condition")
    condition = section.choice("condition", e.condition_names(), "edits.condition") if given else None
    count = section.number("count")
    with section.at("count"):
        if count is not None and (condition or usual) not in COUNTED:
            raise Refusal("edits.not_counted", condition=f"condition.{condition or usual}")
    return condition, count


def _require_once(seen: set[str], key: str, name: Words) -> None:
    if key in seen:
        raise Refusal("house.repeated", name=name)
    seen.add(key)


def _read_missions(edits: Edits, game: Section) -> Edits:
    seen: set[str] = set()
    for each in game.sections("missions", named_by="character"):
        each.allow("character", "text", "condition", "count")
        with each.at():
            character = _character(each)
            _require_once(seen, character.id, character.name)
            condition, count = _condition(each, character.mission.condition)
            text = each.text("text", "")
            if not text.strip() and condition is None and count is None:
                raise Refusal("edits.no_change")
            edits = e.set_mission(edits, character.id, text, condition, count)
    return edits


def _kind(section: Section) -> str:
    return section.choice("kind", e.kind_names(), "edits.kind") if section.has("kind") else ""


def _read_skills(edits: Edits, game: Section) -> Edits:
    seen: set[str] = set()
    for each in game.sections("skills", named_by="character"):
        each.allow("character", "name", "text", "same_effect", "kind")
        with each.at():
            names = {skill.id: (*skill.name, skill.id) for skill in _character(each).skills}
            skill = printed_box().skill(each.choice("name", names, "edits.skill"))
            _require_once(seen, skill.id, skill.name)
            edits = e.set_skill(edits, skill.id, each.text("text"), each.flag("same_effect"), _kind(each))
    return edits


def _new_skill(section: Section) -> NewSkill:
    section.allow("name", "text", "kind")
    with section.at():
        return e.new_skill(section.text("name"), section.text("text"), _kind(section))


def _new_character(section: Section) -> NewCharacter:
    section.allow("name", "gender", "face_down", "mission", "condition", "count", "skills")
    condition, count = _condition(section, "by_hand")
    return NewCharacter(
        name=section.text("name"),
        gender=section.choice("gender", e.gender_names(), "edits.gender"),
        face_down=section.flag("face_down"),
        skills=tuple(map(_new_skill, section.sections("skills", named_by="name"))),
        mission=MissionEdit(
            text=section.text("mission", ""),
            condition=condition or "by_hand",
            count=e.USUAL_COUNT if count is None else count,
        ),
    )


def read(game: Section) -> Edits:
    game.allow("left_out", "missions", "skills", "added")
    edits = _read_skills(_read_missions(Edits(), game), game)
    for character in game.choices("left_out", _character_names(), "edits.character"):
        edits = e.leave_out(edits, character)
    for each in game.sections("added", named_by="name"):
        with each.at():
            edits = e.add_character(edits, _new_character(each))
    return edits


def _mission_keys(mission: MissionEdit, text_key: str) -> dict[str, Any]:
    count = mission.count if mission.condition in COUNTED else None
    return {text_key: mission.text or None, "condition": mission.condition, "count": count}


def _skill_keys(skill: SkillEdit | NewSkill) -> dict[str, Any]:
    return {**skill.model_dump(), "kind": skill.kind or None}


def write(edits: Edits) -> dict[str, Any]:
    printed = printed_box().characters
    return {
        "left_out": [each.name.zh for each in printed if each.id in edits.left_out],
        "missions": [
            {"character": each.name.zh, **_mission_keys(edits.missions[each.id], "text")}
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
                **new.model_dump(include={"name", "gender", "face_down"}),
                **_mission_keys(new.mission, "mission"),
                "skills": [*map(_skill_keys, new.skills)],
            }
            for new in edits.added
        ],
    }


def _mission_summary(character: Character) -> Note:
    mission = character.mission
    code = "edits.mission_counted" if mission.condition in COUNTED else "edits.mission"
    if mission.condition in COUNTED and mission_words.disagree(mission.text.zh, mission.count):
        code = "edits.mission_disagrees"
    return note(code, name=character.name, condition=f"condition.{mission.condition}", count=mission.count)


def summary(edits: Edits) -> Iterator[Note]:
    """Says what the app will check for itself, which is what a hand-typed file most easily gets wrong."""
    for printed in printed_box().characters:
        if printed.id in edits.left_out:
            yield note("edits.left_out", name=printed.name)
            continue
        if printed.id in edits.missions:
            yield _mission_summary(edited_character(edits, printed))
        for skill in printed.skills:
            if edit := edits.skills.get(skill.id):
                code = "edits.skill_reworded" if edit.same_effect else "edits.skill_by_hand"
                yield note(code, name=printed.name, skill=skill.name)
    box = edited_box(edits)
    for new in edits.added:
        yield note("edits.added", text=new.name)
        yield _mission_summary(box.character(new.id))


EDITOR = Editor(Edits, edited_box, read, write, summary)
