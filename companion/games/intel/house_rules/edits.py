"""Each edit that a host can make to a box's cards, for `House.edit`."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.games.intel.house_rules.editable import EditableCards, Worded
from companion.games.intel.house_rules.edited import GENDERS, condition_text, disagrees
from companion.games.intel.house_rules.stored import (
    BY_HAND,
    Edits,
    MissionEdit,
    NewCard,
    NewCharacter,
    NewSkill,
    SkillEdit,
)
from companion.packs.names import folded, match, quoted, term_names
from companion.text import Text, in_one_script, reads_as
from rules.core.model import Refusal, Words
from rules.core.typed import typed
from rules.intel.box import Character

MAX_NAME = 20
MAX_TEXT = 300
MAX_SKILLS = 5
MAX_ADDED = 30
MAX_COUNT = 20


def names_of(card: Character | Worded) -> tuple[str, ...]:
    return (*card.name, *getattr(card, "aliases", ()), card.id)


def _labelled(group: str, ids: Iterable[str]) -> dict[str, tuple[str, ...]]:
    return {each: (each, *term_names(f"{group}.{each}")) for each in ids}


def gender_names() -> dict[str, tuple[str, ...]]:
    return _labelled("gender", GENDERS)


def least(number: str) -> int:
    """A `count` can't be 0, but one of two colours can."""
    return 1 if number == "count" else 0


def _own_words(text: str, printed: Words, field: str, *, optional: bool = False) -> str:
    """Nothing, where they are the printed ones. Those can be edited however long they are."""
    text = typed(text, field, max(MAX_TEXT, *map(len, printed)), lines=True, optional=optional)
    return "" if reads_as(text, printed) else text


def disagreement(mission: MissionEdit) -> Refusal:
    checked = Words(*(condition_text(Text(each), mission) for each in ("zh", "en")))
    return Refusal("edits.disagrees", checked=checked)


def _require_new(name: str, taken: Iterable[str], code: str = "house.repeated") -> None:
    if folded(name) in map(folded, taken):
        raise Refusal(code, name=quoted(name))


@dataclass(frozen=True)
class Editing:
    editable: EditableCards
    is_import: bool = False  # spares the checks that a file from an earlier release could fail

    def _agreeing(self, mission: MissionEdit) -> MissionEdit:
        if not self.is_import and disagrees(mission):
            raise disagreement(mission)
        return mission

    def _require_unprinted(self, name: str, printed: Character | Worded, code: str) -> None:
        _require_new(name, names_of(printed), code)
        if not self.is_import and in_one_script(name) in map(in_one_script, names_of(printed)):
            raise Refusal(code, name=quoted(name))

    def condition_names(self) -> dict[str, tuple[str, ...]]:
        return _labelled("condition", self.editable.conditions)

    def kind_names(self) -> dict[str, tuple[str, ...]]:
        return _labelled("skill_kind", self.editable.kinds)

    def _kind(self, kind: str) -> str:
        return kind and match(kind, self.kind_names(), "edits.kind")

    def _judged(self, mission: MissionEdit, printed: str = "") -> MissionEdit:
        """Its condition and the numbers which that takes, checked. `printed` is the card's own condition."""
        condition = match(mission.condition, self.condition_names(), "edits.condition")
        if condition in self.editable.own_conditions and condition != printed:
            raise Refusal("edits.not_this_character", condition=f"condition.{condition}")
        numbers = {name: getattr(mission, name) for name in self.editable.numbers.get(condition, ())}
        for name, number in numbers.items():
            if not least(name) <= number <= MAX_COUNT:
                raise Refusal(f"edits.{name}_range", most=MAX_COUNT)
        if numbers and not any(numbers.values()):
            raise Refusal("edits.nothing_to_collect")
        return MissionEdit(condition=condition, **numbers)

    def set_mission(
        self,
        edits: Edits,
        /,
        character: str,
        text: str = "",
        condition: str | None = None,
        count: int | None = None,
        **colours: int,
    ) -> Edits:
        """Text alone makes the mission one that is claimed by hand. With nothing given, it is as printed."""
        printed = self.editable.printed().character(character).mission
        if printed is None:
            return edits
        usual = self.editable.as_edit(printed)
        text = _own_words(text, printed.text, "edits.mission", optional=True)
        numbers = colours if count is None else {"count": count, **colours}
        if condition is None:
            condition = BY_HAND if text and not numbers else usual.condition
        start = usual if condition == usual.condition else MissionEdit(condition=condition)
        edit = self._agreeing(self._judged(start.but(**numbers), usual.condition).but(text=text))
        others = {key: value for key, value in edits.missions.items() if key != character}
        return edits.but(missions=others if edit == usual else {**others, character: edit})

    def set_skill(
        self, edits: Edits, skill: str, text: str, same_effect: bool = False, kind: str = ""
    ) -> Edits:
        """The printed text and kind take the edit back. With no `kind`, it is as printed."""
        printed = self.editable.printed().skill(skill)
        usual = self.editable.kind_of(printed)
        kind = "" if self._kind(kind) == usual else self._kind(kind)
        if kind and same_effect:
            raise Refusal("edits.kind_is_an_effect", kind=f"skill_kind.{usual}")
        text = _own_words(text, printed.text, "edits.skill_text")
        edit = SkillEdit(text=text or printed.text.zh, same_effect=same_effect, kind=kind)
        others = {key: value for key, value in edits.skills.items() if key != skill}
        return edits.but(skills={**others, skill: edit} if text or kind else others)

    def reset_character(self, edits: Edits, character: str) -> Edits:
        for skill in self.editable.printed().character(character).skills:
            edits = self.set_skill(edits, skill.id, skill.text.zh)
        return self.set_mission(edits, character)

    def leave_out(self, edits: Edits, character: str) -> Edits:
        known = self.editable.printed().character(character)
        return edits.but(left_out=tuple(sorted({*edits.left_out, known.id})))

    def put_back(self, edits: Edits, character: str) -> Edits:
        for new in edits.added:
            self._require_unprinted(
                new.name, self.editable.printed().character(character), "edits.name_taken"
            )
        return edits.but(left_out=tuple(each for each in edits.left_out if each != character))

    def new_skill(self, name: str, text: str, kind: str = "") -> NewSkill:
        return NewSkill(
            name=typed(name, "edits.skill_name", MAX_NAME),
            text=typed(text, "edits.skill_text", MAX_TEXT, lines=True),
            kind=self._kind(kind),
        )

    def new_mission(self, mission: MissionEdit) -> MissionEdit:
        if not self.editable.conditions:
            return MissionEdit()
        judged = self._judged(mission)
        text = typed(
            mission.text, "edits.mission", MAX_TEXT, lines=True, optional=judged.condition != BY_HAND
        )
        return self._agreeing(judged.but(text=text))

    def _checked(self, others: Edits, new: NewCharacter) -> NewCharacter:
        name = typed(new.name, "edits.name", MAX_NAME)
        _require_new(name, (each.name for each in others.added))
        for printed in self.editable.printed().characters:
            if printed.id not in others.left_out:
                self._require_unprinted(name, printed, "edits.name_printed")
        if len(new.skills) > MAX_SKILLS:
            raise Refusal("house.too_many", what="edits.skills", limit=MAX_SKILLS)
        skills: list[NewSkill] = []
        for skill in (self.new_skill(each.name, each.text, each.kind) for each in new.skills):
            _require_new(skill.name, (each.name for each in skills))
            skills.append(skill)
        mission = self.new_mission(new.mission)
        gender = match(new.gender, gender_names(), "edits.gender") if self.editable.has_genders else ""
        return new.but(name=name, gender=gender, skills=tuple(skills), mission=mission)

    def add_character(self, edits: Edits, new: NewCharacter) -> Edits:
        """It may have the name of a printed character that is left out, and so stand in for it."""
        if len(edits.added) >= MAX_ADDED:
            raise Refusal("house.too_many", what="edits.added", limit=MAX_ADDED)
        new = self._checked(edits, new.but(known_as=""))
        # One that was renamed still has the id of its first name.
        while any(each.id == new.id for each in edits.added):
            new = new.but(known_as=new.id)
        return edits.but(added=(*edits.added, new))

    def change_character(self, edits: Edits, character: str, new: NewCharacter) -> Edits:
        """Replace the added character with this id. The id stays, so whoever chose it gets the changes."""
        changed = self._checked(self.remove_character(edits, character), new.but(known_as=""))
        if changed.id != character:
            old = next(each for each in edits.added if each.id == character)
            changed = changed.but(known_as=old.known_as or old.name)
        return edits.but(added=tuple(changed if each.id == character else each for each in edits.added))

    def remove_character(self, edits: Edits, character: str) -> Edits:
        if all(each.id != character for each in edits.added):
            raise Refusal("edits.not_added")
        return edits.but(added=tuple(each for each in edits.added if each.id != character))

    def reword_card(self, edits: Edits, card: Worded, text: str) -> Edits:
        """The printed text takes the edit back."""
        text = _own_words(text, card.text, "edits.card_text")
        others = {key: value for key, value in edits.cards.items() if key != card.id}
        return edits.but(cards={**others, card.id: text} if text else others)

    def put_card(self, edits: Edits, new: NewCard, replaces: str = "") -> Edits:
        """Add it, or put it in the place of the added card whose id is `replaces`."""
        others = self.remove_card(edits, replaces).added_cards
        if len(others) >= MAX_ADDED:
            raise Refusal("house.too_many", what="edits.added_cards", limit=MAX_ADDED)
        name = typed(new.name, "edits.card_name", MAX_NAME)
        _require_new(name, (each.name for each in others))
        for printed in self.editable.cards():
            self._require_unprinted(name, printed, "edits.card_printed")
        new = NewCard(name=name, text=typed(new.text, "edits.card_text", MAX_TEXT, lines=True))
        cards = tuple(new if each.id == replaces else each for each in edits.added_cards)
        return edits.but(added_cards=cards if new in cards else (*cards, new))

    def remove_card(self, edits: Edits, card: str) -> Edits:
        return edits.but(added_cards=tuple(each for each in edits.added_cards if each.id != card))
