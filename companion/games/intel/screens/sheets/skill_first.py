"""Adding a skill's changes to a waiting entry, so that nothing is checked until all of them are in."""

import functools
from collections import Counter
from dataclasses import dataclass, field

import flet as ft

from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import intel_row, public_of, seat_choice, two_colour
from companion.games.intel.screens.sheets import moving
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, INTEL, Intel
from rules.intel.commands import IntelChange, SkillFirst
from rules.intel.tracking.recording import AMENDABLE
from rules.intel.view import PendingView


def button(ui: Ui, pending: PendingView) -> ft.Control | None:
    if pending.kind not in AMENDABLE or not parts_of(ui).changes_by_hand:
        return None
    return kit.button(
        ui.t("fs.first.open"),
        harmless(lambda: ui.open(Amending(pending.id, pending.seat))),
        size=theme.LABEL,
        expand=True,
        key=ui.aim("skill-first", pending.id),
    )


@dataclass(eq=False)
class Amending:
    pending: int
    seat: SeatId
    changes: list[IntelChange] = field(default_factory=list)

    def _held(self, pending: PendingView) -> list[Intel]:
        held = Counter(dict(pending.held)[self.seat])
        for each in self.changes:
            if each.seat == self.seat:
                held[each.intel] += 1 if each.gained else -1
        return [intel for intel in INTEL if held[intel] > 0]

    def _add(self, gained: bool, intel: Intel) -> None:
        self.changes.append(IntelChange(seat=self.seat, intel=intel, gained=gained))

    def __call__(self, ui: Ui) -> Panel | None:
        t, public = ui.t, public_of(ui)
        if (pending := next((each for each in public.pending if each.id == self.pending), None)) is None:
            return None
        name, kinds = ui.name(self.seat), (*COLOURS, *two_colour(ui))
        body = [
            kit.text(ui.sentence(pending.what), theme.BODY, theme.GOLD),
            kit.hint(t("fs.first.how")),
            *kit.present([not self.changes and moving.before_checking(ui, pending)]),
            seat_choice(ui, public.living, functools.partial(setattr, self, "seat"), self.seat),
            kit.heading(t("fs.first.gains", name=name)),
            kit.keyed("gains", intel_row(ui, kinds, functools.partial(self._add, True), "fs.first.gain", 48)),
            kit.heading(t("fs.first.loses", name=name)),
            kit.keyed(
                "loses",
                intel_row(ui, self._held(pending), functools.partial(self._add, False), "fs.first.lose", 48),
            ),
        ]
        so_far = [
            f"{ui.name(each.seat)} {'+' if each.gained else '−'}{t.term(each.intel)}" for each in self.changes
        ]
        command = SkillFirst(pending=self.pending, changes=tuple(self.changes))
        keys = kit.row(
            kit.button(
                t("fs.ask.back"), self.changes.pop if self.changes else ui.close, expand=True, key="step-back"
            ),
            kit.button(
                t("fs.first.add"),
                lambda: ui.finish(command) if command.changes else ui.close(),
                tone="primary",
                expand=True,
                key="add",
            ),
        )
        told = kit.text(
            t.listing(so_far) or t("fs.first.nothing"), theme.LABEL, theme.GOLD if so_far else theme.FADED
        )
        return Panel(t("fs.first.open"), body, footer=[told, keys], page=True)
