"""What a box's cards have on them, which is all that the editor needs to know of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from companion.games.intel.house_rules.stored import MissionEdit
from rules.core.model import Words
from rules.intel.box import Box, Card, Character, Mission, MissionCard, Skill
from rules.intel.edition import Edition

Worded = Card | MissionCard  # their words alone can be edited


@dataclass(frozen=True)
class EditableCards:
    edition: Edition
    printed: Callable[[], Box]

    has_genders: ClassVar[bool] = True
    # Each kind of skill that a host can name, with the fields that it sets. The plainest comes first.
    kinds: ClassVar[dict[str, dict[str, Any]]]
    own_conditions: ClassVar[tuple[str, ...]] = ()  # those that only their printed character can meet
    numbers: ClassVar[dict[str, tuple[str, ...]]] = {}  # by condition: the fields of `MissionEdit` it takes
    card_fields: ClassVar[tuple[str, ...]] = ()  # the box's fields that hold `Worded` cards

    @property
    def game(self) -> str:
        return self.edition.id

    @property
    def conditions(self) -> tuple[str, ...]:
        """Empty where characters have no mission."""
        known = self.edition.conditions if self.printed().has_missions_on_characters else ()
        return tuple(each for each in known if each != "unknown")

    def kind_of(self, skill: Skill) -> str:
        return skill.kind

    def skill(self, id: str, name: Words, text: Words, kind: str) -> Skill:
        """One that is played by hand. An empty `kind` wasn't given."""
        return Skill(id=id, name=name, text=text, **self.kinds[kind or next(iter(self.kinds))])

    def mission(self, edit: MissionEdit, text: Words, printed: Mission | None) -> Mission | None:
        """`printed` is the mission whose own words these are, if any."""
        return None

    def as_edit(self, mission: Mission | MissionEdit) -> MissionEdit:
        """How a mission is judged, without its words."""
        if self.is_unknown(mission):
            return MissionEdit()
        numbers = {name: getattr(mission, name) for name in self.numbers.get(mission.condition, ())}
        return MissionEdit(condition=mission.condition, **numbers)

    def is_unknown(self, mission: Mission | MissionEdit) -> bool:
        """Whether its text only says that no source has the mission."""
        return mission.condition == "unknown"

    def heading(self, character: Character) -> str | Words:
        """What a printed character is listed under, or its catalogue key."""
        return "fs.editor.printed"

    def is_mission(self, card: Worded) -> bool:
        """Whether new words for this card leave it to be claimed by hand."""
        return isinstance(card, MissionCard)

    def cards(self) -> Sequence[Worded]:
        return [card for field in self.card_fields for card in getattr(self.printed(), field)]
