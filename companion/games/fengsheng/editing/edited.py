"""A group's edits to 风声再临's characters as they are stored, and the box that follows from them.

The engine can't read text. So new words for a mission or a skill switch off what it knew about
that one, unless the edit says what still holds: a wrong guess would reveal someone's identity.
"""

import hashlib
from typing import Literal, get_args

from companion.games.fengsheng.box import printed_box
from companion.house.stored import Stored
from companion.packs.names import folded
from companion.text import Text
from rules.core.model import Words
from rules.fengsheng.missions import allows_dead
from rules.fengsheng.model.box import CONDITIONS, Box, Character, Mission, Skill
from rules.intel.box import Gender

GENDERS: dict[str, tuple[Gender, ...]] = {"man": ("man",), "woman": ("woman",), "both": ("man", "woman")}
SkillKind = Literal["passive", "automatic", "declared"]
KINDS: dict[str, SkillKind] = {kind: kind for kind in get_args(SkillKind)}


class MissionEdit(Stored):
    text: str = ""  # empty: the condition's own sentence, or for `by_hand` the printed one
    condition: str = "by_hand"
    count: int = 3


class SkillEdit(Stored):
    text: str
    same_effect: bool = False  # only the wording differs, so the referee goes on applying it
    kind: str = ""  # a key of KINDS; empty: as printed


class NewSkill(Stored):
    name: str
    text: str
    kind: str = ""  # a key of KINDS; empty: not said


class NewCharacter(Stored):
    name: str
    gender: str  # a key of GENDERS
    face_down: bool = False
    skills: tuple[NewSkill, ...] = ()
    mission: MissionEdit
    known_as: str = ""  # what its id is made from, where that isn't its name: a rename keeps the id

    @property
    def id(self) -> str:
        return f"own_{hashlib.sha256(folded(self.known_as or self.name).encode()).hexdigest()[:12]}"


class Edits(Stored):
    """Ids that the printed box doesn't have are kept, and do nothing."""

    missions: dict[str, MissionEdit] = {}  # by character id
    skills: dict[str, SkillEdit] = {}  # by skill id
    left_out: tuple[str, ...] = ()
    added: tuple[NewCharacter, ...] = ()


def _both(text: str) -> Words:
    return Words(text, text)


def _mission(edit: MissionEdit, printed: Mission | None = None) -> Mission:
    condition = edit.condition if edit.condition in CONDITIONS else "by_hand"
    if edit.text:
        text = _both(edit.text)
    elif printed and condition == "by_hand":
        # The words are the printed ones, and so is whether a dead player may meet them.
        return Mission(text=printed.text, condition=condition, alive_only=not allows_dead(printed))
    else:
        key = f"mission_text.{condition}"
        text = Words(Text("zh")(key, count=edit.count), Text("en")(key, count=edit.count))
    return Mission(text=text, condition=condition, count=edit.count)


def _skill(printed: Skill, edit: SkillEdit | None) -> Skill:
    if edit is None:
        return printed
    if edit.same_effect:
        return printed.but(text=_both(edit.text), disputed=False)
    return Skill(
        id=printed.id, name=printed.name, text=_both(edit.text), kind=KINDS.get(edit.kind, printed.kind)
    )


def edited_character(edits: Edits, printed: Character) -> Character:
    mission = edits.missions.get(printed.id)
    edited = printed.but(
        mission=_mission(mission, printed.mission) if mission else printed.mission,
        skills=tuple(_skill(skill, edits.skills.get(skill.id)) for skill in printed.skills),
    )
    return printed if edited == printed else edited.but(source="table")


def _added(new: NewCharacter) -> Character:
    return Character(
        id=new.id,
        name=_both(new.name),
        genders=GENDERS.get(new.gender, ()),
        face_down=new.face_down,
        skills=tuple(
            Skill(
                id=f"{new.id}_{number}",
                name=_both(skill.name),
                text=_both(skill.text),
                kind=KINDS.get(skill.kind, "unstated"),
            )
            for number, skill in enumerate(new.skills, 1)
        ),
        mission=_mission(new.mission),
        source="table",
    )


def edited_box(edits: Edits) -> Box:
    box = printed_box()
    kept = (edited_character(edits, each) for each in box.characters if each.id not in edits.left_out)
    return box.but(characters=(*kept, *map(_added, edits.added)))
