"""A group's edits to one box, as they are stored."""

import hashlib

from companion.house.stored import Stored
from companion.packs.names import folded

BY_HAND = "by_hand"


def own_id(name: str) -> str:
    return f"own_{hashlib.sha256(folded(name).encode()).hexdigest()[:12]}"


class MissionEdit(Stored):
    text: str = ""  # empty: the condition's own sentence, or for `by_hand` the printed one
    condition: str = BY_HAND
    count: int = 3
    red: int = 0
    blue: int = 0


class SkillEdit(Stored):
    text: str
    same_effect: bool = False  # only the wording differs, so the referee goes on applying it
    kind: str = ""  # one of the box's kinds; empty: as printed


class NewSkill(Stored):
    name: str
    text: str
    kind: str = ""  # one of the box's kinds; empty: not said


class NewCharacter(Stored):
    name: str
    gender: str = ""  # a key of GENDERS; empty in a box that has none
    face_down: bool = False
    skills: tuple[NewSkill, ...] = ()
    mission: MissionEdit = MissionEdit()
    known_as: str = ""  # what its id is made from, where that isn't its name: a rename keeps the id

    @property
    def id(self) -> str:
        return own_id(self.known_as or self.name)


class NewCard(Stored):
    name: str
    text: str

    @property
    def id(self) -> str:
        return own_id(f"card:{self.name}")


class Edits(Stored):
    """Ids that the printed box doesn't have are kept, and do nothing."""

    missions: dict[str, MissionEdit] = {}  # by character id
    skills: dict[str, SkillEdit] = {}  # by skill id
    left_out: tuple[str, ...] = ()
    added: tuple[NewCharacter, ...] = ()
    cards: dict[str, str] = {}  # new words, by card id
    added_cards: tuple[NewCard, ...] = ()
