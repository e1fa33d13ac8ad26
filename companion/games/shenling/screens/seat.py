"""All about one seat: the names of its god and temple, its notes, and leaving or coming back."""

import functools
from collections.abc import Callable

import flet as ft

from companion.games.shenling.screens.common import about, view_of
from companion.ui import kit, people, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.shenling.commands import Leave, Reinstate, SetName, SetNote
from rules.shenling.state import Counter, Skill
from rules.shenling.view import SeatView

COUNTERS: tuple[Counter, ...] = ("god", "temple")
SKILLS: tuple[Skill, ...] = ("spirit", "temple")


def _written(
    ui: Ui, seat: SeatView, field: str, command: Callable[[str], Command], *, may_edit: bool
) -> ft.Control:
    """A line that shows what is written in one of a seat's fields, and opens a page to change it."""
    t, value = ui.t, getattr(seat, field)
    label, is_note = t(f"sl.field.{field}"), field.endswith("_note")
    if not may_edit or not ui.sight.acts or view_of(ui).ending:
        return kit.card(kit.text(label), kit.hint(value or t("sl.blank")), expand=True)

    def accept(text: str) -> None:
        if text.strip() != value:
            ui.send(command(text))

    @harmless
    def edit() -> None:
        detail = t("sl.note_detail" if is_note else "sl.name_detail")
        ui.open(kit.Prompt(ui.name(seat.seat), label, accept, value, detail, lines=3 if is_note else 1))

    return kit.item(label, edit, detail=value or t("sl.blank"), icon=ft.Icons.EDIT, key=field, expand=True)


def sheet(seat_id: SeatId, ui: Ui) -> Panel:
    t, sight, view = ui.t, ui.sight, view_of(ui)
    seat, name = view.seat(seat_id), ui.name(seat_id)

    def naming(counter: Counter) -> ft.Control:
        line = _written(
            ui,
            seat,
            f"{counter}_name",
            lambda text: SetName(seat=seat_id, counter=counter, text=text),
            may_edit=True,
        )
        return kit.row(line, about(ui, t.term(f"sl.{counter}"), counter), gap=0)

    def noting(skill: Skill) -> ft.Control:
        line = _written(
            ui,
            seat,
            f"{skill}_note",
            lambda text: SetNote(seat=seat_id, skill=skill, text=text),
            may_edit=sight.speaks_for(seat_id),
        )
        entry = "spirit" if skill == "spirit" else "phase-prepare"
        return kit.row(line, about(ui, t(f"sl.field.{skill}_note"), entry), gap=0)

    @harmless
    def leave() -> None:
        question = f"{t('sl.leave')}: {name}"
        ui.open(
            kit.confirmation(question, t("sl.leave_detail"), t("ok"), lambda: ui.finish(Leave(seat=seat_id)))
        )

    if seat.status == "alive":
        presence = kit.item(t("sl.leave"), leave, icon=ft.Icons.LOGOUT, tone="danger")
    else:
        presence = kit.item(t("sl.reinstate"), lambda: ui.finish(Reinstate(seat=seat_id)), icon=ft.Icons.UNDO)
    energies = kit.text(t("sl.energies", god=seat.god, temple=seat.temple), theme.BODY, expand=True)
    body = [
        kit.row(energies, about(ui, t.term("sl.energy"), "energy")),
        sight.speaks_for(seat_id)
        and kit.item(
            t("people.rename"), harmless(lambda: people.rename(ui, seat_id)), icon=ft.Icons.EDIT, key="rename"
        ),
        *map(naming, COUNTERS),
        *map(noting, SKILLS),
        sight.acts and not view.ending and presence,
        sight.acts
        and kit.item(
            t("sl.chair"),
            harmless(lambda: ui.open(functools.partial(people.sheet, seat_id))),
            icon=ft.Icons.GROUPS,
        ),
    ]
    return Panel(name, kit.present(body), page=True)
