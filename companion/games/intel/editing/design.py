"""What a box's cards have on them, which is all that the editor needs to know of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from companion.games.intel.editing.stored import MissionEdit
from rules.core.model import Words
from rules.intel.box import BaseBox, BaseCharacter, BaseMission, BaseSkill


class Worded(Protocol):
    """A card whose words alone can be edited."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Words: ...
    @property
    def text(self) -> Words: ...


class Design(ABC):
    game: ClassVar[str]
    character_type: ClassVar[type[BaseCharacter]]
    has_genders: ClassVar[bool] = True
    kinds: ClassVar[tuple[str, ...]]  # of skill
    conditions: ClassVar[tuple[str, ...]] = ()  # empty where characters have no mission
    own_conditions: ClassVar[tuple[str, ...]] = ()  # those that only their printed character can meet
    numbers: ClassVar[dict[str, tuple[str, ...]]] = {}  # by condition: the fields of `MissionEdit` it takes
    card_fields: ClassVar[tuple[str, ...]] = ()  # the box's fields that hold `Worded` cards

    @abstractmethod
    def printed(self) -> BaseBox: ...

    @abstractmethod
    def kind_of(self, skill: Any) -> str: ...

    @abstractmethod
    def skill(self, id: str, name: Words, text: Words, kind: str) -> BaseSkill:
        """One that is played by hand. An empty `kind` wasn't given."""

    def mission(self, edit: MissionEdit, text: Words, printed: Any) -> BaseMission | None:
        """`printed` is the mission whose own words these are, if any."""
        return None

    def as_edit(self, mission: Any) -> MissionEdit:
        """How a mission is judged, without its words."""
        numbers = {name: getattr(mission, name) for name in self.numbers.get(mission.condition, ())}
        return MissionEdit(condition=mission.condition, **numbers)

    def is_unknown(self, mission: Any) -> bool:
        """Whether its text only says that no source has the mission."""
        return False

    def heading(self, character: Any) -> str | Words:
        """What a printed character is listed under, or its catalogue key."""
        return "fs.editor.printed"

    def is_mission(self, card: Worded) -> bool:
        """Whether new words for this card leave it to be claimed by hand."""
        return False

    def cards(self) -> Sequence[Worded]:
        return [card for field in self.card_fields for card in getattr(self.printed(), field)]
