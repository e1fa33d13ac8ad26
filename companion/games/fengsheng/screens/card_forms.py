"""The forms of the card editor: a skill, a mission, and a whole new character."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec

import flet as ft

from companion.games.fengsheng import edits as e
from companion.games.fengsheng.edited import GENDERS, Edits, MissionEdit, NewCharacter, NewSkill, SkillEdit
from companion.games.fengsheng.screens.common import GAME
from companion.text import Text
from companion.ui import house, kit, theme
from companion.ui.ui import Panel, Ui
from rules.core.typed import typed
from rules.fengsheng.box import CONDITIONS, COUNTED, Mission, Skill

P = ParamSpec("P")
BY_HAND = "by_hand"


def save(ui: Ui, edit: Callable[Concatenate[Edits, P], Edits], *args: P.args, **kwargs: P.kwargs) -> None:
    house.change(ui, lambda now: now.edit(GAME, edit, *args, **kwargs))
    ui.say(ui.t("fs.editor.saved"))


def judged_by(t: Text, mission: Mission | MissionEdit) -> str:
    condition = t.term(f"condition.{mission.condition}")
    is_counted = mission.condition in COUNTED
    return t("fs.editor.counted", condition=condition, count=mission.count) if is_counted else condition


class SkillForm:
    """New words for a printed skill."""

    def __init__(self, t: Text, printed: Skill, edit: SkillEdit | None) -> None:
        self.printed = printed
        self.text = kit.Field(edit.text if edit else t.of(printed.text))
        self.same_effect = bool(edit and edit.same_effect)

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t

        def accept() -> None:
            save(ui, e.set_skill, self.printed.id, self.text.value, self.same_effect)
            ui.dismiss(self)

        return house.form(
            ui,
            t.of(self.printed.name),
            kit.text_field(self.text, t("fs.editor.skill_text"), lines=3),
            kit.tick(
                t("fs.editor.same_effect"),
                self.same_effect,
                lambda on: setattr(self, "same_effect", on),
                detail=t("fs.editor.same_effect_on" if self.same_effect else "fs.editor.same_effect_off"),
            ),
            kit.hint(t("fs.editor.printed_text", text=self.printed.text)),
            save=accept,
        )


class MissionForm:
    def __init__(
        self,
        title: str,
        start: MissionEdit,
        accept: Callable[[MissionEdit], object],
        printed: Mission | None = None,
    ) -> None:
        """With no `printed` mission, it is part of a new character's form."""
        self.title, self.start, self.accept, self.printed = title, start, accept, printed
        self.text = kit.Field(start.text)
        self.picked: MissionEdit | None = None

    def _is_printed_text(self) -> bool:
        return self.printed is not None and self.text.value.strip() in self.printed.text

    def _is_unread(self) -> bool:
        """New words, and no condition chosen for them: the old one could declare a false win."""
        is_new = self.text.value.strip() not in ("", self.start.text) and not self._is_printed_text()
        return is_new and self.picked is None and self.start.condition != BY_HAND

    @property
    def mission(self) -> MissionEdit:
        mission = (self.picked or self.start).but(text=self.text.value)
        return mission.but(condition=BY_HAND) if self._is_unread() else mission

    def _pick(self, **changes: object) -> None:
        self.picked = self.mission.but(**changes)
        if self._is_printed_text():  # it would no longer say what the app checks
            self.text = kit.Field()

    def _if_blank(self, t: Text) -> str | None:
        mission, printed = self.mission, self.printed
        if printed and (mission.condition == BY_HAND or judged_by(t, mission) == judged_by(t, printed)):
            return t.of(printed.text)
        return (
            None
            if mission.condition == BY_HAND
            else t(f"mission_text.{mission.condition}", count=mission.count)
        )

    def _conditions(self, ui: Ui) -> Panel:
        t, now = ui.t, self.mission

        def pick(condition: str) -> None:
            self._pick(condition=condition)
            ui.close()

        def line(condition: str) -> ft.Control:
            key = "fs.editor.by_hand_detail" if condition == BY_HAND else f"mission_text.{condition}"
            return kit.item(
                t.term(f"condition.{condition}"),
                lambda: pick(condition),
                detail=t(key, count=now.count),
                key=condition,
                tone="chosen" if condition == now.condition else "plain",
            )

        ordered = sorted(CONDITIONS, key=lambda condition: condition != BY_HAND)
        return Panel(t("fs.editor.condition"), [*map(line, ordered)], page=True)

    def _counter(self, t: Text) -> ft.Control:
        def step(by: int) -> None:
            self._pick(count=min(e.MAX_COUNT, max(1, self.mission.count + by)))

        fewer, extra = t("fs.editor.fewer"), t("fs.editor.extra")
        return kit.stepper(
            t("fs.editor.count"), str(self.mission.count), step, fewer=fewer, extra=extra, key="count"
        )

    def __call__(self, ui: Ui) -> Panel:
        t, mission = ui.t, self.mission
        blank = None if mission.text.strip() else self._if_blank(t)

        def accept() -> None:
            self.accept(self.mission)
            ui.dismiss(self)

        return house.form(
            ui,
            self.title,
            kit.text_field(self.text, t("fs.editor.mission_text"), lines=2),
            blank and kit.hint(t("fs.editor.if_blank", text=blank), key="blank"),
            kit.keyed("heading", kit.heading(t("fs.editor.condition"))),
            kit.item(
                t.term(f"condition.{mission.condition}"),
                lambda: ui.open(self._conditions),
                trailing=ft.Icon(ft.Icons.CHEVRON_RIGHT),
                key="condition",
            ),
            mission.condition in COUNTED and self._counter(t),
            self._is_unread() and kit.text(t("fs.editor.cannot_read"), 13, theme.ALERT, key="unread"),
            self.printed and kit.hint(t("fs.editor.printed_text", text=self.printed.text), key="printed"),
            save=accept,
            done="" if self.printed else t("ok"),
        )


class NewSkillForm:
    """Changes the one at `place` in a new character's skills, or adds one at the end."""

    def __init__(self, skills: list[NewSkill], place: int) -> None:
        self.skills, self.place = skills, slice(place, place + 1)
        start = next(iter(skills[self.place]), NewSkill(name="", text=""))
        self.name, self.text = kit.Field(start.name), kit.Field(start.text)

    def __call__(self, ui: Ui) -> Panel:
        t, exists = ui.t, bool(self.skills[self.place])

        def put(*skills: NewSkill) -> None:
            if self in ui.layers:  # a second tap would add or delete another
                self.skills[self.place] = skills
            ui.dismiss(self)

        return house.form(
            ui,
            t("fs.skills" if exists else "fs.editor.add_skill"),
            kit.text_field(self.name, t("fs.editor.skill_name")),
            kit.text_field(self.text, t("fs.editor.skill_text"), lines=3),
            save=lambda: put(e.new_skill(self.name.value, self.text.value)),
            delete=put if exists else None,
            done=t("ok"),
        )


class CharacterForm:
    """A character of the table's own. Nothing is stored until the whole of it is saved."""

    def __init__(self, saved: NewCharacter | None = None) -> None:
        start = saved or NewCharacter(name="", gender="man", mission=MissionEdit())
        self.saved, self.name = saved, kit.Field(start.name)
        self.gender, self.face_down = start.gender, start.face_down
        self.skills, self.mission = list(start.skills), start.mission

    def _set_mission(self, mission: MissionEdit) -> None:
        optional = mission.condition != BY_HAND
        text = typed(mission.text, "edits.mission", e.MAX_TEXT, lines=True, optional=optional)
        self.mission = mission.but(text=text)

    def _written(self, edits: Edits) -> Edits:
        new = NewCharacter(
            name=self.name.value,
            gender=self.gender,
            face_down=self.face_down,
            skills=tuple(self.skills),
            mission=self.mission,
        )
        # If another host has removed it meanwhile, saving brings it back.
        if self.saved and any(each.id == self.saved.id for each in edits.added):
            return e.change_character(edits, self.saved.id, new)
        return e.add_character(edits, new)

    def __call__(self, ui: Ui) -> Panel:
        t, saved, mission = ui.t, self.saved, self.mission

        def accept() -> None:
            save(ui, self._written)
            ui.dismiss(self)

        def delete(character: str) -> None:
            save(ui, e.remove_character, character)
            ui.dismiss(self)

        def open_skill(place: int) -> None:
            ui.open(NewSkillForm(self.skills, place))

        skills = [
            kit.item(skill.name, functools.partial(open_skill, place), detail=skill.text, key=f"skill{place}")
            for place, skill in enumerate(self.skills)
        ]
        return house.form(
            ui,
            t("fs.editor.edit", name=saved.name) if saved else t("fs.editor.add"),
            kit.text_field(self.name, t("fs.editor.name")),
            kit.choice(
                [(each, t.term(f"gender.{each}")) for each in GENDERS],
                self.gender,
                lambda gender: setattr(self, "gender", gender),
            ),
            kit.tick(t("fs.editor.face_down"), self.face_down, lambda on: setattr(self, "face_down", on)),
            kit.heading(t("fs.editor.mission")),
            kit.item(
                t("fs.editor.no_mission") if mission == MissionEdit() else judged_by(t, mission),
                lambda: ui.open(MissionForm(t("fs.editor.mission"), mission, self._set_mission)),
                detail=mission.text,
                icon=ft.Icons.EDIT,
                key="mission",
            ),
            kit.heading(t("fs.editor.skills")),
            *skills,
            len(skills) < e.MAX_SKILLS
            and kit.item(t("fs.editor.add_skill"), lambda: open_skill(len(skills)), icon=ft.Icons.ADD),
            save=accept,
            delete=(lambda: house.ask_to_delete(ui, saved.name, lambda: delete(saved.id))) if saved else None,
        )
