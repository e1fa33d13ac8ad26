"""The forms of the card editor: a skill and a mission."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Concatenate, ParamSpec, Self

import flet as ft
from pydantic import JsonValue

from companion.games.intel.house_rules import mission_words
from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.edited import condition_text, disagrees, edited_character
from companion.games.intel.house_rules.edits import MAX_COUNT, disagreement, least
from companion.games.intel.house_rules.stored import BY_HAND, Edits, MissionEdit, SkillEdit
from companion.games.intel.pack import pack_of
from companion.house.model import House
from companion.text import Text, reads_as
from companion.ui import kit, theme
from companion.ui.forms import editing as forms
from companion.ui.forms import house
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui
from rules.core.model import Frozen
from rules.intel.box import Character, Mission, Skill

P = ParamSpec("P")


def save(
    ui: Ui, game: str, edit: Callable[Concatenate[Edits, P], Edits], *args: P.args, **kwargs: P.kwargs
) -> None:
    forms.change(ui, lambda now: now.edit(game, edit, *args, **kwargs))
    ui.say(ui.t("fs.editor.saved"))


def judged_by(t: Text, editable: EditableCards, mission: MissionEdit) -> str:
    condition, numbers = t.term(f"condition.{mission.condition}"), editable.numbers.get(mission.condition)
    if not numbers:
        return condition
    key = "fs.editor.counted" if "count" in numbers else "fs.editor.coloured"
    return t(key, condition=condition, count=mission.count, red=mission.red, blue=mission.blue)


def mission_version(t: Text, editable: EditableCards, mission: Mission | None) -> str:
    if mission is None:
        return ""
    judged = t("fs.editor.judged", how=judged_by(t, editable, editable.as_edit(mission)))
    return f"{t.of(mission.text)}\n{judged}"


def skill_name(t: Text, editable: EditableCards, skill: Skill) -> str:
    kind = editable.kind_of(skill)
    return (
        t.of(skill.name)
        if kind == "plain"
        else t("fs.editor.named_kind", name=skill.name, kind=t(f"fs.kind.{kind}"))
    )


def kind_choice(t: Text, editable: EditableCards, kind: str, pick: Callable[[str], object]) -> ft.Control:
    kinds = kit.choice([(each, t.term(f"skill_kind.{each}")) for each in editable.kinds], kind, pick)
    meaning = kind in editable.kinds and kit.hint(t(f"fs.editor.kind_of.{kind}"))
    return kit.keyed("kind", kit.column(kit.heading(t("fs.editor.kind")), kinds, meaning))


class KeptEdit(forms.KeptForm):
    game: str = "fengsheng"  # a draft from before there were other boxes names none


class BoxForm(forms.EditForm):
    """A form for one of a box's cards."""

    done = "fs.editor.saved"

    def __init__(self, ui: Ui, game: str, id: str) -> None:
        self.game, self.subject, self.editing = game, f"{game} {id}", pack_of(game).editing
        self.note_version(ui)

    @abstractmethod
    def edited(self, edits: Edits) -> Edits: ...

    def written(self, house: House) -> House:
        return house.edit(self.game, self.edited)

    def reopen(self, ui: Ui) -> None:
        editor = screens_of(ui, self.game).card_editor
        assert editor
        for layer in (house.page, editor(ui), self):
            ui.open(layer)


class KeptSkill(KeptEdit):
    skill: str
    edit: SkillEdit


class SkillForm(BoxForm):
    """New words for a printed skill."""

    kind = "fengsheng.skill"

    def __init__(self, ui: Ui, game: str, printed: Skill) -> None:
        self.printed = printed
        super().__init__(ui, game, printed.id)
        saved = forms.own(ui).edits(game).skills.get(printed.id) or SkillEdit(text=ui.t.of(printed.text))
        self.start = saved.but(kind=saved.kind or self.editing.editable.kind_of(printed))
        self._fill(self.start)

    def _fill(self, edit: SkillEdit) -> None:
        self.text, self.same_effect, self.skill_kind = kit.Field(edit.text), edit.same_effect, edit.kind

    def work(self, ui: Ui) -> KeptSkill | None:
        edit = SkillEdit(text=self.text.value, same_effect=self.same_effect, kind=self.skill_kind)
        return (
            None
            if edit == self.start
            else KeptSkill(game=self.game, seen=self.seen, skill=self.printed.id, edit=edit)
        )

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptSkill.model_validate(work)
        form = cls(ui, kept.game, pack_of(kept.game).editing.editable.printed().skill(kept.skill))
        form._fill(kept.edit)
        return form.going_on_from(kept)

    def version(self, t: Text, house: House) -> str:
        edit = house.edits(self.game).skills.get(self.printed.id)
        if edit is None:
            return t("fs.editor.printed_text", text=self.printed.text)
        kind = t.term(f"skill_kind.{edit.kind or self.editing.editable.kind_of(self.printed)}")
        return f"{edit.text}\n{t('fs.editor.same_effect') if edit.same_effect else kind}"

    def edited(self, edits: Edits) -> Edits:
        kind = "" if self.same_effect else self.skill_kind
        return self.editing.set_skill(edits, self.printed.id, self.text.value, self.same_effect, kind)

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t
        return forms.form(
            ui,
            t.of(self.printed.name),
            forms.draft_notice(ui, self),
            kit.text_field(self.text, t("fs.editor.skill_text"), lines=3),
            kit.tick(
                t("fs.editor.same_effect"),
                self.same_effect,
                lambda on: setattr(self, "same_effect", on),
                detail=t("fs.editor.same_effect_on" if self.same_effect else "fs.editor.same_effect_off"),
            ),
            not self.same_effect
            and kind_choice(
                t, self.editing.editable, self.skill_kind, lambda kind: setattr(self, "skill_kind", kind)
            ),
            kit.hint(t("fs.editor.printed_text", text=self.printed.text), key="printed"),
            save=lambda: self.save(ui),
        )


class MissionWork(Frozen):
    """What has been done in a mission's form."""

    text: str
    picked: MissionEdit | None


class MissionForm:
    def __init__(
        self,
        editable: EditableCards,
        title: str,
        start: MissionEdit,
        accept: Callable[[Ui], object],
        printed: Mission | None = None,
    ) -> None:
        """With no `printed` mission, it is part of a new character's form."""
        self.title, self.start, self.accept, self.printed = title, start, accept, printed
        self.editable, self.text = editable, kit.Field(start.text)
        self.usual = editable.as_edit(printed) if printed else None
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
        return self.printed is not None and reads_as(self.text.value.strip(), self.printed.text)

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
        elif was.condition == self.picked.condition:
            for name in self.editable.numbers.get(was.condition, ()):
                text = mission_words.recounted(was.text, getattr(was, name), getattr(self.picked, name))
                if text != was.text and not disagrees(self.picked.but(text=text)):
                    self.text = kit.Field(text)

    def _if_blank(self, t: Text) -> str | None:
        mission, printed = self.mission, self.printed
        if printed and (mission.condition == BY_HAND or self.editable.as_edit(mission) == self.usual):
            return t.of(printed.text)
        return None if mission.condition == BY_HAND else condition_text(t, mission)

    def _conditions(self, ui: Ui) -> Panel:
        t, now = ui.t, self.mission
        if not now.red and not now.blue:
            now = now.but(red=2, blue=1)  # something to step from

        def pick(condition: str) -> None:
            numbers = {name: getattr(now, name) for name in self.editable.numbers.get(condition, ())}
            self._pick(condition=condition, **numbers)
            ui.close()

        def line(condition: str) -> ft.Control:
            detail = condition_text(t, now.but(condition=condition))
            return kit.item(
                t.term(f"condition.{condition}"),
                lambda: pick(condition),
                detail=t("fs.editor.by_hand_detail") if condition == BY_HAND else detail,
                key=condition,
                tone="chosen" if condition == now.condition else "plain",
            )

        others = set(self.editable.own_conditions) - {self.usual and self.usual.condition}
        offered = (each for each in self.editable.conditions if each not in others)
        ordered = sorted(offered, key=lambda condition: condition != BY_HAND)
        return Panel(t("fs.editor.condition"), [*map(line, ordered)], page=True)

    def _counter(self, t: Text, name: str) -> ft.Control:
        def step(by: int) -> None:
            self._pick(**{name: min(MAX_COUNT, max(least(name), getattr(self.mission, name) + by))})

        fewer, extra = t("fs.editor.fewer"), t("fs.editor.extra")
        return kit.stepper(
            t(f"fs.editor.{name}"), str(getattr(self.mission, name)), step, fewer=fewer, extra=extra, key=name
        )

    def __call__(self, ui: Ui) -> Panel:
        t, mission = ui.t, self.mission
        blank = None if mission.text.strip() else self._if_blank(t)
        numbers = self.editable.numbers.get(mission.condition, ())

        is_wrong = not self._is_printed_text() and disagrees(mission)
        return forms.form(
            ui,
            self.title,
            self.notice(ui),
            kit.text_field(self.text, t("fs.editor.mission_text"), lines=2),
            blank and kit.hint(t("fs.editor.if_blank", text=blank), key="blank"),
            is_wrong
            and kit.text(ui.sentence(disagreement(mission).note), theme.LABEL, theme.ALERT, key="disagrees"),
            kit.keyed("heading", kit.heading(t("fs.editor.condition"))),
            kit.item(
                t.term(f"condition.{mission.condition}"),
                lambda: ui.open(self._conditions),
                trailing=ft.Icon(ft.Icons.CHEVRON_RIGHT),
                key="condition",
            ),
            *(self._counter(t, name) for name in numbers),
            self._is_unread()
            and kit.text(t("fs.editor.cannot_read"), theme.LABEL, theme.ALERT, key="unread"),
            self.printed
            and not self.editable.is_unknown(self.printed)
            and kit.hint(t("fs.editor.printed_text", text=self.printed.text), key="printed"),
            save=lambda: self.accept(ui),
            done="" if self.printed else t("ok"),
        )


class KeptMission(KeptEdit):
    character: str
    work: MissionWork


class PrintedMissionForm(MissionForm, BoxForm):
    kind = "fengsheng.mission"

    def __init__(self, ui: Ui, game: str, character: Character) -> None:
        self.character = character
        BoxForm.__init__(self, ui, game, character.id)
        t, printed, editable = ui.t, character.mission, self.editing.editable
        assert printed
        as_printed = editable.as_edit(printed).but(
            text="" if editable.is_unknown(printed) else t.of(printed.text)
        )
        start = forms.own(ui).edits(game).missions.get(character.id, as_printed)
        super().__init__(editable, t("fs.editor.mission_of", name=character.name), start, self.save, printed)

    def version(self, t: Text, house: House) -> str:
        editable = self.editing.editable
        return mission_version(
            t, editable, edited_character(editable, house.edits(self.game), self.character).mission
        )

    def edited(self, edits: Edits) -> Edits:
        new = self.mission
        numbers = {"count": new.count, "red": new.red, "blue": new.blue}
        return self.editing.set_mission(edits, self.character.id, new.text, new.condition, **numbers)

    def notice(self, ui: Ui) -> ft.Control | None:
        return forms.draft_notice(ui, self)

    def work(self, ui: Ui) -> KeptMission | None:
        work = self.so_far()
        return (
            KeptMission(game=self.game, seen=self.seen, character=self.character.id, work=work)
            if work
            else None
        )

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptMission.model_validate(work)
        form = cls(ui, kept.game, pack_of(kept.game).editing.editable.printed().character(kept.character))
        form.go_on_from(kept.work)
        return form.going_on_from(kept)
