"""Reminders in the middle of the ring: skills set off, and effects still to be entered. None blocks play."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.fengsheng.screens.common import public_of
from companion.games.intel.shared.pieces import intel_row, notice_button, seat_choice
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId, Words
from rules.fengsheng import ask
from rules.fengsheng.model.commands import DoChore, DropChore, UseSkill
from rules.fengsheng.model.state import Chore
from rules.fengsheng.referee import usage
from rules.fengsheng.referee.skills import cards_for
from rules.fengsheng.view import Public
from rules.intel.referee.model import Cue, Play, play_name

NAME_WIDTH = 84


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


def use_skill(ui: Ui, command: UseSkill, *, stay: bool = False) -> None:
    """Use it, and go straight on to the cards that it moves. With `stay`, come back to what is open now."""
    earlier = {chore.id for chore in public_of(ui).chores}
    (ui.send if stay else ui.finish)(command)
    ui.look()
    for chore in reversed(public_of(ui).chores):
        if chore.id not in earlier:
            ui.open(ChoreSheet(chore.id))


def aiming(play: Play, ui: Ui) -> Panel | None:
    public = public_of(ui)
    if public.stage != "playing" or play.skill is None:
        return None
    command = UseSkill(seat=play.by, skill=play.skill)
    targets = usage.targets(ask.scene_of(public), play)
    return Panel(
        ui.t("fs.pad.target", name=ui.name(play.by), card=play_name(public.box, play)),
        [seat_choice(ui, targets, lambda target: use_skill(ui, command.but(target=target)))],
        secret=True,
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
        use_skill(ui, UseSkill(seat=cue.seat, skill=cue.skill), stay=len(public.cues) > 1)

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
        cards = self._placing(ui, chore) if chore.errand.do == "place" else _taking(ui, chore)
        done = kit.button(t("fs.errand.done"), lambda: ui.send(DropChore(chore=chore.id)), key="done")
        return Panel(t.of(_chore_name(public, chore)), [kit.hint(_errand(ui, chore)), *cards], footer=[done])

    def _placing(self, ui: Ui, chore: Chore) -> list[ft.Control]:
        seat = chore.seats[0] if len(chore.seats) == 1 else self.seat if self.seat in chore.seats else None
        seats = seat_choice(ui, chore.seats, functools.partial(setattr, self, "seat"), seat)
        return [seats, kit.keyed(seat, _cards(ui, chore, seat))] if seat else [seats]


def _taking(ui: Ui, chore: Chore) -> list[ft.Control]:
    """Every card that could go, beside its owner's name, so that one tap says whose and which."""

    def line(seat: SeatId) -> ft.Control:
        name = kit.fitted(ui.name(seat), 15, theme.TEXT, NAME_WIDTH, centre=False)
        cards = ft.Container(_cards(ui, chore, seat), expand=True)
        return kit.keyed(f"from-{seat}", kit.row(ft.Container(name, width=NAME_WIDTH), cards))

    return [line(seat) for seat in chore.seats if cards_for(chore.errand, public_of(ui).seat(seat).intel)]


def _cards(ui: Ui, chore: Chore, seat: SeatId) -> ft.Control:
    places = chore.errand.do == "place"
    return intel_row(
        ui,
        cards_for(chore.errand, public_of(ui).seat(seat).intel),
        lambda intel: ui.send(DoChore(chore=chore.id, seat=seat, intel=intel, places=places)),
        "fs.errand.card",
        48,
    )
