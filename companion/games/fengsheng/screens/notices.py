"""Reminders in the middle of the ring: skills set off, and effects still to be entered. None blocks play."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.fengsheng.screens.guide.common import public_of
from companion.games.intel.shared.pieces import intel_row, notice_button, seat_choice
from companion.ui import kit
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId, Words
from rules.fengsheng.model.commands import DoChore, DropChore, UseSkill
from rules.fengsheng.model.state import Chore, Cue
from rules.fengsheng.view import Public
from rules.intel.box import INTEL, has_colour


def _chore_name(public: Public, chore: Chore) -> Words:
    if chore.skill:
        return public.box.skill(chore.skill).name
    return public.box.card("scatter" if chore.errand.do == "place" else "burn").name


def summary(ui: Ui) -> ft.Control | None:
    """The most pressing one, as a button."""
    t, public = ui.t, public_of(ui)
    if public.chores:
        label = t("fs.notice.chore", name=_chore_name(public, public.chores[0]))
    elif public.cues:
        skills = [
            t("fs.notice.owned", name=ui.name(cue.seat), skill=public.box.skill(cue.skill).name)
            for cue in public.cues
        ]
        label = t("fs.notice.cues", names=t.listing(skills))
    elif public.nudged:
        label = t("fs.notice.nudge")
    else:
        return None
    return notice_button(
        ui, label, ChoreSheet(public.chores[0].id) if public.chores and not public.cues else sheet
    )


def _cue(ui: Ui, public: Public, place: int, cue: Cue) -> ft.Control:
    t, skill = ui.t, public.box.skill(cue.skill)
    words = kit.column(
        kit.text(t("fs.notice.cue", place=place, name=ui.name(cue.seat), skill=skill.name)),
        kit.hint(t.of(skill.text)),
        gap=2,
        expand=True,
    )

    def use() -> None:
        ui.send(UseSkill(seat=cue.seat, skill=cue.skill))

    def ask_first() -> None:
        ui.open(kit.confirmation(t.of(skill.name), t("fs.use_detail"), t("fs.use"), use))

    says = t("fs.use_named", name=skill.name)
    button = kit.button(
        t("fs.use"), ask_first if "reveal" in skill.costs else use, key=f"{cue.seat}{cue.skill}", says=says
    )
    return kit.row(words, ui.sight.acts and button)


def sheet(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    body = [_cue(ui, public, place, cue) for place, cue in enumerate(public.cues, 1)]
    if public.nudged:
        body.append(
            kit.hint(t("fs.notice.nudged", names=t.listing([ui.name(seat) for seat in public.nudged])))
        )
    for chore in public.chores:
        label = t("fs.notice.chore", name=_chore_name(public, chore))
        body.append(
            kit.item(
                label,
                functools.partial(ui.open, ChoreSheet(chore.id)),
                detail=_errand(ui, chore),
                key=f"chore{chore.id}",
                tone="paper",
            )
        )
    return Panel(t("fs.notice.title"), body) if body else None


def _errand(ui: Ui, chore: Chore) -> str:
    errand, t = chore.errand, ui.t
    if chore.skill is None and errand.do == "place":
        return t("fs.errand.scatter")
    return t(
        f"fs.errand.{errand.do}",
        name=ui.name(chore.by),
        count=errand.count,
        kind=t(f"fs.errand.{errand.colours}"),
    )


@dataclass(eq=False)
class ChoreSheet:
    chore: int
    seat: SeatId | None = None

    def __call__(self, ui: Ui) -> Panel | None:
        t, public = ui.t, public_of(ui)
        if (
            chore := next((each for each in public.chores if each.id == self.chore), None)
        ) is None or public.pending:
            return None
        seat = chore.seats[0] if len(chore.seats) == 1 else self.seat if self.seat in chore.seats else None
        body = [
            kit.hint(_errand(ui, chore)),
            seat_choice(ui, chore.seats, functools.partial(setattr, self, "seat"), seat),
        ]
        if seat:
            held = INTEL if chore.errand.do == "place" else public.seat(seat).intel
            kinds = [intel for intel in INTEL if intel in held and has_colour(intel, chore.errand.colours)]
            places = chore.errand.do == "place"
            cards = intel_row(
                ui,
                kinds,
                lambda intel: ui.send(DoChore(chore=chore.id, seat=seat, intel=intel, places=places)),
                "fs.errand.card",
                48,
            )
            body.append(kit.keyed(seat, cards))
        done = kit.button(t("fs.errand.done"), lambda: ui.send(DropChore(chore=chore.id)))
        return Panel(t.of(_chore_name(public, chore)), body, footer=[done])
