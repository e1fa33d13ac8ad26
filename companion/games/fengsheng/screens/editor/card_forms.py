"""The forms of the card editor: a skill and a mission."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, Self

import flet as ft
from pydantic import JsonValue

from companion.games.fengsheng.box import GAME, printed_box
from companion.games.fengsheng.editing import edits as e
from companion.games.fengsheng.editing import mission_words
from companion.games.fengsheng.editing.edited import KINDS, Edits, MissionEdit, SkillEdit
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.forms import drafts, house
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui
from rules.core.model import Frozen
from rules.fengsheng.model.box import CONDITIONS, COUNTED, Character, Mission, Skill

P = ParamSpec("P")
BY_HAND = "by_hand"


def save(ui: Ui, edit: Callable[Concatenate[Edits, P], Edits], *args: P.args, **kwargs: P.kwargs) -> None:
    house.change(ui, lambda now: now.edit(GAME, edit, *args, **kwargs))
    ui.say(ui.t("fs.editor.saved"))


def judged_by(t: Text, mission: Mission | MissionEdit) -> str:
    condition = t.term(f"condition.{mission.condition}")
    is_counted = mission.condition in COUNTED
    return t("fs.editor.counted", condition=condition, count=mission.count) if is_counted else condition


def reopen_in_editor(ui: Ui, form: drafts.Draft) -> None:
    editor = screens_of(ui, GAME).card_editor
    assert editor
    for layer in (house.page, editor(ui), form):
        ui.open(layer)


def kind_choice(t: Text, kind: str, pick: Callable[[str], object]) -> ft.Control:
    kinds = kit.choice([(each, t.term(f"skill_kind.{each}")) for each in KINDS], kind, pick)
    meaning = kind in KINDS and kit.hint(t(f"fs.editor.kind_of.{kind}"))
    return kit.keyed("kind", kit.column(kit.heading(t("fs.editor.kind")), kinds, meaning))


class KeptSkill(Frozen):
    skill: str
    edit: SkillEdit


class SkillForm(drafts.Draft):
    """New words for a printed skill."""

    kind = "fengsheng.skill"

    def __init__(self, ui: Ui, printed: Skill) -> None:
        self.printed, self.subject = printed, printed.id
        saved = ui.house.edits(GAME).skills.get(printed.id) or SkillEdit(text=ui.t.of(printed.text))
        self.start = saved.but(kind=saved.kind or printed.kind)
        self._fill(self.start)

    def _fill(self, edit: SkillEdit) -> None:
        self.text, self.same_effect, self.skill_kind = kit.Field(edit.text), edit.same_effect, edit.kind

    def work(self, ui: Ui) -> KeptSkill | None:
        edit = SkillEdit(text=self.text.value, same_effect=self.same_effect, kind=self.skill_kind)
        return None if edit == self.start else KeptSkill(skill=self.printed.id, edit=edit)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptSkill.model_validate(work)
        form = cls(ui, printed_box().skill(kept.skill))
        form._fill(kept.edit)
        return form

    def reopen(self, ui: Ui) -> None:
        reopen_in_editor(ui, self)

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t

        def accept() -> None:
            kind = "" if self.same_effect else self.skill_kind
            save(ui, e.set_skill, self.printed.id, self.text.value, self.same_effect, kind)
            drafts.end(ui, self)

        return house.form(
            ui,
            t.of(self.printed.name),
            house.draft_notice(ui, self),
            kit.text_field(self.text, t("fs.editor.skill_text"), lines=3),
            kit.tick(
                t("fs.editor.same_effect"),
                self.same_effect,
                lambda on: setattr(self, "same_effect", on),
                detail=t("fs.editor.same_effect_on" if self.same_effect else "fs.editor.same_effect_off"),
            ),
            not self.same_effect
            and kind_choice(t, self.skill_kind, lambda kind: setattr(self, "skill_kind", kind)),
            kit.hint(t("fs.editor.printed_text", text=self.printed.text), key="printed"),
            save=accept,
        )


class MissionWork(Frozen):
    """What has been done in a mission's form."""

    text: str
    picked: MissionEdit | None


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

    def so_far(self) -> MissionWork | None:
        if self.mission == self.start:
            return None
        return MissionWork(text=self.text.value, picked=self.picked)

    def go_on_from(self, work: MissionWork) -> None:
        self.text, self.picked = kit.Field(work.text), work.picked

    def notice(self, ui: Ui) -> ft.Control | None:
        return None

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
        was = self.mission
        self.picked = was.but(**changes)
        if self._is_printed_text():  # it would no longer say what the app checks
            self.text = kit.Field()
        elif (text := mission_words.recounted(was.text, was.count, self.picked.count)) != was.text:
            self.text = kit.Field(text)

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
            self.notice(ui),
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
            mission.condition in COUNTED
            and mission_words.disagree(mission.text, mission.count)
            and kit.text(t("fs.editor.disagrees", count=mission.count), 13, theme.ALERT, key="disagrees"),
            self._is_unread() and kit.text(t("fs.editor.cannot_read"), 13, theme.ALERT, key="unread"),
            self.printed and kit.hint(t("fs.editor.printed_text", text=self.printed.text), key="printed"),
            save=accept,
            done="" if self.printed else t("ok"),
        )


class KeptMission(Frozen):
    character: str
    work: MissionWork


class PrintedMissionForm(MissionForm, drafts.Draft):
    kind = "fengsheng.mission"

    def __init__(self, ui: Ui, character: Character) -> None:
        t, printed = ui.t, character.mission
        as_printed = MissionEdit(text=t.of(printed.text), condition=printed.condition, count=printed.count)

        def accept(new: MissionEdit) -> None:
            save(ui, e.set_mission, character.id, new.text, new.condition, new.count)
            drafts.end(ui, self)

        start = ui.house.edits(GAME).missions.get(character.id, as_printed)
        super().__init__(t("fs.editor.mission_of", name=character.name), start, accept, printed)
        self.subject = character.id

    def notice(self, ui: Ui) -> ft.Control | None:
        return house.draft_notice(ui, self)

    def work(self, ui: Ui) -> KeptMission | None:
        work = self.so_far()
        return KeptMission(character=self.subject, work=work) if work else None

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptMission.model_validate(work)
        form = cls(ui, printed_box().character(kept.character))
        form.go_on_from(kept.work)
        return form

    def reopen(self, ui: Ui) -> None:
        reopen_in_editor(ui, self)
