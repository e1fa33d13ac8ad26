"""风度: a declarer may pick a woman to share his win."""

import functools

import flet as ft

from companion.games.fengsheng.screens.common import public_of
from companion.games.intel.shared.pieces import seat_choice
from companion.ui import kit
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.fengsheng.model import commands as c


def question(ui: Ui) -> Panel | None:
    public, sight = public_of(ui), ui.sight
    for declarer, _ in public.partners:
        if sight.me == declarer and ui.memory.get("no_partner") != (sight.round, declarer):
            return _panel(declarer, ui)
    return None


def button(ui: Ui) -> ft.Control | None:
    if (gallant := next((declarer for declarer, _ in public_of(ui).partners), None)) is None:
        return None
    label = ui.t("fs.partner", name=ui.name(gallant))
    return kit.button(
        label, harmless(lambda: ui.open(functools.partial(_panel, gallant))), expand=True, size=13
    )


def _panel(declarer: SeatId, ui: Ui) -> Panel | None:
    partners = [partner for seat, partner in public_of(ui).partners if seat == declarer]
    if not partners:
        return None

    def decline() -> None:
        ui.memory["no_partner"] = (ui.sight.round, declarer)
        ui.close()

    women = seat_choice(ui, partners, lambda partner: ui.finish(c.ShareWin(seat=declarer, partner=partner)))
    return Panel(
        ui.t("fs.partner", name=ui.name(declarer)),
        [women],
        keys=True,
        footer=[kit.button(ui.t("fs.pending.no_skill"), decline)],
    )
