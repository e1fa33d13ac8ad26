"""The form for a character of the table's own, with the forms for its skills and mission."""

import functools
from collections.abc import Callable
from typing import Self

import flet as ft
from pydantic import JsonValue

from companion.games.intel.house_rules.edited import GENDERS
from companion.games.intel.house_rules.edits import MAX_SKILLS, Editing
from companion.games.intel.house_rules.stored import Edits, MissionEdit, NewCharacter, NewSkill
from companion.games.intel.screens.house_forms.card_forms import (
    BoxForm,
    KeptEdit,
    MissionForm,
    MissionWork,
    judged_by,
    kind_choice,
    mission_version,
    skill_name,
)
from companion.games.intel.screens.shared.character_list import traits
from companion.house.model import House
from companion.text import Text
from companion.ui import kit
from companion.ui.forms import editing as forms
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Refusal

NO_SKILL = NewSkill(name="", text="")
NO_CHARACTER = NewCharacter(name="", gender="man", mission=MissionEdit())


class NewSkillForm:
    """Changes one of a new character's skills or, with no `start`, adds one."""

    def __init__(
        self,
        editing: Editing,
        start: NewSkill | None,
        put: Callable[["NewSkillForm", NewSkill | None], object],
    ) -> None:
        self.editing, self.start, self.put = editing, start, put
        self.go_on_from(start or NO_SKILL)

    def so_far(self) -> NewSkill | None:
        skill = NewSkill(name=self.name.value, text=self.text.value, kind=self.kind)
        return None if skill == (self.start or NO_SKILL) else skill

    def go_on_from(self, skill: NewSkill) -> None:
        self.name, self.text, self.kind = kit.Field(skill.name), kit.Field(skill.text), skill.kind

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t

        def put(skill: NewSkill | None) -> None:
            if skill and not skill.kind:
                raise Refusal("edits.no_kind")
            self.put(self, skill)
            ui.dismiss(self)

        return forms.form(
            ui,
            t("fs.skills" if self.start else "fs.editor.add_skill"),
            kit.text_field(self.name, t("fs.editor.skill_name")),
            kit.text_field(self.text, t("fs.editor.skill_text"), lines=3),
            kind_choice(t, self.editing.editable, self.kind, lambda kind: setattr(self, "kind", kind)),
            save=lambda: put(self.editing.new_skill(self.name.value, self.text.value, self.kind)),
            delete=(lambda: put(None)) if self.start else None,
            done=t("ok"),
        )


class KeptCharacter(KeptEdit):
    replaces: NewCharacter | None
    character: NewCharacter
    mission: MissionWork | None
    skills: tuple[NewSkill | None, ...]  # what is half written in each skill's form
    open_part: int | None


class CharacterForm(BoxForm):
    """Nothing reaches the house rules until the whole of it is saved. Its parts keep what is half written."""

    kind = "fengsheng.character"

    def __init__(self, ui: Ui, game: str, saved: NewCharacter | None = None) -> None:
        self.saved = saved
        super().__init__(ui, game, saved.id if saved else "")
        self.mission_title = ui.t("fs.editor.mission")
        self.open_part: int | None = None
        self._fill(saved or NO_CHARACTER)

    def _fill(self, start: NewCharacter) -> None:
        self.name, self.gender, self.face_down = kit.Field(start.name), start.gender, start.face_down
        self.skills, self.mission = list(start.skills), start.mission
        self.mission_form = self._mission_form()
        self.skill_forms = [
            NewSkillForm(self.editing, each, self._put_skill) for each in (*start.skills, None)
        ]

    def _mission_form(self) -> MissionForm:
        return MissionForm(self.editing.editable, self.mission_title, self.mission, self._set_mission)

    def _parts(self) -> list[Layer]:
        return [self.mission_form, *self.skill_forms]

    def _character(self) -> NewCharacter:
        return (self.saved or NO_CHARACTER).but(
            name=self.name.value,
            gender=self.gender,
            face_down=self.face_down,
            skills=tuple(self.skills),
            mission=self.mission,
        )

    def work(self, ui: Ui) -> KeptCharacter | None:
        character, mission = self._character(), self.mission_form.so_far()
        skills = tuple(form.so_far() for form in self.skill_forms)
        if character == (self.saved or NO_CHARACTER) and not mission and not any(skills):
            return None
        open_part = next((index for index, part in enumerate(self._parts()) if part in ui.layers), None)
        return KeptCharacter(
            game=self.game,
            seen=self.seen,
            replaces=self.saved,
            character=character,
            mission=mission,
            skills=skills,
            open_part=open_part,
        )

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptCharacter.model_validate(work)
        form = cls(ui, kept.game, kept.replaces)
        form._fill(kept.character)
        form.open_part = kept.open_part
        if kept.mission:
            form.mission_form.go_on_from(kept.mission)
        for part, skill in zip(form.skill_forms, kept.skills, strict=False):
            if skill:
                part.go_on_from(skill)
        return form.going_on_from(kept)

    def reopen(self, ui: Ui) -> None:
        super().reopen(ui)
        if self.open_part is not None:
            ui.open(self._parts()[self.open_part])

    def _set_mission(self, ui: Ui) -> None:
        self.mission = self.editing.new_mission(self.mission_form.mission)
        ui.dismiss(self.mission_form)
        self.mission_form = self._mission_form()

    def _put_skill(self, form: NewSkillForm, skill: NewSkill | None) -> None:
        """None deletes it. A second tap finds the form gone, and changes nothing."""
        if form not in self.skill_forms:
            return
        place = self.skill_forms.index(form)
        skills = [skill] if skill else []
        self.skills[place : place + 1] = skills
        self.skill_forms[place : place + 1] = [
            NewSkillForm(self.editing, each, self._put_skill) for each in skills
        ]
        if form.start is None:
            self.skill_forms.append(NewSkillForm(self.editing, None, self._put_skill))

    def version(self, t: Text, house: House) -> str:
        editable, characters = self.editing.editable, house.box(self.game).characters
        card = next((each for each in characters if self.saved and each.id == self.saved.id), None)
        if card is None:
            return ""
        skills = (f"{skill_name(t, editable, each)} {t.of(each.text)}" for each in card.skills)
        return "\n".join(
            [t.of(card.name), traits(t, card), *skills, mission_version(t, editable, card.mission)]
        ).strip()

    def edited(self, edits: Edits) -> Edits:
        new = self._character()
        if self.saved and any(each.id == self.saved.id for each in edits.added):
            return self.editing.change_character(edits, self.saved.id, new)
        return self.editing.add_character(edits, new)

    def own_version(self, t: Text, house: House) -> str:
        return super().own_version(t, house) or self.name.value

    def _deleted(self, house: House) -> House:
        assert self.saved
        return house.edit(self.game, self.editing.remove_character, self.saved.id)

    def _mission_lines(self, ui: Ui) -> list[ft.Control]:
        t, mission = ui.t, self.mission
        line = kit.item(
            t("fs.editor.no_mission")
            if mission == MissionEdit()
            else judged_by(t, self.editing.editable, mission),
            lambda: ui.open(self.mission_form),
            detail=mission.text,
            icon=ft.Icons.EDIT,
            key="mission",
        )
        return [kit.heading(t("fs.editor.mission")), line]

    def __call__(self, ui: Ui) -> Panel:
        t, saved, editable = ui.t, self.saved, self.editing.editable

        def open_skill(place: int) -> None:
            ui.open(self.skill_forms[place])

        skills = [
            kit.item(skill.name, functools.partial(open_skill, place), detail=skill.text, key=f"skill{place}")
            for place, skill in enumerate(self.skills)
        ]
        return forms.form(
            ui,
            t("fs.editor.edit", name=saved.name) if saved else t("fs.editor.add"),
            forms.draft_notice(ui, self),
            kit.text_field(self.name, t("fs.editor.name")),
            editable.has_genders
            and kit.choice(
                [(each, t.term(f"gender.{each}")) for each in GENDERS],
                self.gender,
                lambda gender: setattr(self, "gender", gender),
            ),
            kit.tick(t("fs.editor.face_down"), self.face_down, lambda on: setattr(self, "face_down", on)),
            *(self._mission_lines(ui) if editable.conditions else ()),
            kit.heading(t("fs.editor.skills")),
            *skills,
            len(skills) < MAX_SKILLS
            and kit.item(t("fs.editor.add_skill"), lambda: open_skill(len(skills)), icon=ft.Icons.ADD),
            save=lambda: self.save(ui),
            delete=(lambda: self.ask_to_delete(ui, saved.name, self._deleted)) if saved else None,
        )
