"""Each edit that a host can make to 风声再临's characters, for `House.edit`."""

from collections.abc import Iterable

from companion.games.fengsheng.box import printed_box
from companion.games.fengsheng.editing.edited import (
    GENDERS,
    KINDS,
    Edits,
    MissionEdit,
    NewCharacter,
    NewSkill,
    SkillEdit,
)
from companion.packs.names import folded, match, quoted, term_names
from rules.core.model import Refusal
from rules.core.typed import typed
from rules.fengsheng.model.box import CONDITIONS, COUNTED, Character, Mission

MAX_NAME = 20
MAX_TEXT = 300
MAX_SKILLS = 5
MAX_ADDED = 30
MAX_COUNT = 20
USUAL_COUNT = MissionEdit().count


def names_of(character: Character) -> tuple[str, ...]:
    return (*character.name, *character.aliases, character.id)


def condition_names() -> dict[str, tuple[str, ...]]:
    return {each: (each, *term_names(f"condition.{each}")) for each in CONDITIONS}


def gender_names() -> dict[str, tuple[str, ...]]:
    return {each: (each, *term_names(f"gender.{each}")) for each in GENDERS}


def kind_names() -> dict[str, tuple[str, ...]]:
    return {each: (each, *term_names(f"skill_kind.{each}")) for each in KINDS}


def _kind(kind: str) -> str:
    return kind and match(kind, kind_names(), "edits.kind")


def _mission(text: str, condition: str, count: int) -> MissionEdit:
    condition = match(condition, condition_names(), "edits.condition")
    if condition not in COUNTED:
        count = USUAL_COUNT
    if not 1 <= count <= MAX_COUNT:
        raise Refusal("edits.count_range", most=MAX_COUNT)
    return MissionEdit(text=text, condition=condition, count=count)


def _mission_text(text: str, *, optional: bool = True) -> str:
    return typed(text, "edits.mission", MAX_TEXT, lines=True, optional=optional)


def _as_printed(mission: Mission) -> MissionEdit:
    return _mission("", mission.condition, mission.count)


def set_mission(
    edits: Edits, character: str, text: str = "", condition: str | None = None, count: int | None = None
) -> Edits:
    """Text alone makes the mission one that is claimed by hand. With nothing given, it is as printed."""
    printed = printed_box().character(character).mission
    text = _mission_text(text)
    text = "" if text in printed.text else text
    if condition is None:
        condition = "by_hand" if text and count is None else printed.condition
    if count is None:
        count = printed.count if condition == printed.condition else USUAL_COUNT
    edit = _mission(text, condition, count)
    others = {key: value for key, value in edits.missions.items() if key != character}
    return edits.but(missions=others if edit == _as_printed(printed) else {**others, character: edit})


def set_skill(edits: Edits, skill: str, text: str, same_effect: bool = False, kind: str = "") -> Edits:
    """The printed text and kind take the edit back. With no `kind`, it is as printed."""
    printed = printed_box().skill(skill)
    kind = "" if _kind(kind) == printed.kind else _kind(kind)
    if kind and same_effect:
        raise Refusal("edits.kind_is_an_effect", kind=f"skill_kind.{printed.kind}")
    text = typed(text, "edits.skill_text", MAX_TEXT, lines=True)
    edit = SkillEdit(text=text, same_effect=same_effect, kind=kind)
    others = {key: value for key, value in edits.skills.items() if key != skill}
    return edits.but(skills=others if text in printed.text and not kind else {**others, skill: edit})


def reset_character(edits: Edits, character: str) -> Edits:
    for skill in printed_box().character(character).skills:
        edits = set_skill(edits, skill.id, skill.text.zh)
    return set_mission(edits, character)


def leave_out(edits: Edits, character: str) -> Edits:
    return edits.but(left_out=tuple(sorted({*edits.left_out, printed_box().character(character).id})))


def put_back(edits: Edits, character: str) -> Edits:
    for new in edits.added:
        _require_new(new.name, names_of(printed_box().character(character)), "edits.name_taken")
    return edits.but(left_out=tuple(each for each in edits.left_out if each != character))


def _require_new(name: str, taken: Iterable[str], code: str = "house.repeated") -> None:
    if folded(name) in map(folded, taken):
        raise Refusal(code, name=quoted(name))


def new_skill(name: str, text: str, kind: str = "") -> NewSkill:
    return NewSkill(
        name=typed(name, "edits.skill_name", MAX_NAME),
        text=typed(text, "edits.skill_text", MAX_TEXT, lines=True),
        kind=_kind(kind),
    )


def _checked(others: Edits, new: NewCharacter) -> NewCharacter:
    name = typed(new.name, "edits.name", MAX_NAME)
    _require_new(name, (each.name for each in others.added))
    for printed in printed_box().characters:
        if printed.id not in others.left_out:
            _require_new(name, names_of(printed), "edits.name_printed")
    if len(new.skills) > MAX_SKILLS:
        raise Refusal("house.too_many", what="edits.skills", limit=MAX_SKILLS)
    skills: list[NewSkill] = []
    for skill in (new_skill(each.name, each.text, each.kind) for each in new.skills):
        _require_new(skill.name, (each.name for each in skills))
        skills.append(skill)
    mission = _mission("", new.mission.condition, new.mission.count)
    text = _mission_text(new.mission.text, optional=mission.condition != "by_hand")
    gender = match(new.gender, gender_names(), "edits.gender")
    return new.but(name=name, gender=gender, skills=tuple(skills), mission=mission.but(text=text))


def add_character(edits: Edits, new: NewCharacter) -> Edits:
    """It may have the name of a printed character that is left out, and so stand in for it."""
    if len(edits.added) >= MAX_ADDED:
        raise Refusal("house.too_many", what="edits.added", limit=MAX_ADDED)
    new = _checked(edits, new.but(known_as=""))
    # One that was renamed still has the id of its first name.
    while any(each.id == new.id for each in edits.added):
        new = new.but(known_as=new.id)
    return edits.but(added=(*edits.added, new))


def change_character(edits: Edits, character: str, new: NewCharacter) -> Edits:
    """Replace the added character with this id. The id stays, so whoever has chosen it gets the changes."""
    changed = _checked(remove_character(edits, character), new.but(known_as=""))
    if changed.id != character:
        old = next(each for each in edits.added if each.id == character)
        changed = changed.but(known_as=old.known_as or old.name)
    return edits.but(added=tuple(changed if each.id == character else each for each in edits.added))


def remove_character(edits: Edits, character: str) -> Edits:
    if all(each.id != character for each in edits.added):
        raise Refusal("edits.not_added")
    return edits.but(added=tuple(each for each in edits.added if each.id != character))
