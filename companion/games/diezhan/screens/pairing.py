"""比翼双飞: its owner picks one of the men who have declared."""

import flet as ft

from companion.games.diezhan.screens.common import public_of
from companion.games.intel.shared.pieces import seat_choice
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.diezhan.model.state import PairUp


def _sheet(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if not public.suitors:
        return None

    def pick(man: str) -> None:
        ui.finish(PairUp(seat=public.turn, man=man))

    says = kit.text(t("dz.pairing.ask", name=ui.name(public.turn)), 15, theme.GOLD)
    unused = kit.button(t("fs.pending.no_skill"), lambda: pick("nobody"), key="unused")
    return Panel(
        t("dz.pairing.title"), [says, seat_choice(ui, public.suitors, pick)], footer=[unused], keys=True
    )


def question(ui: Ui) -> Panel | None:
    return _sheet(ui) if ui.sight.me == public_of(ui).turn else None


def button(ui: Ui) -> ft.Control | None:
    """For the host, who may answer for her."""
    if not public_of(ui).suitors:
        return None
    return kit.button(ui.t("dz.pairing.title"), lambda: ui.open(_sheet), expand=True, size=13, key="pairing")
