"""A rescue round. Every living seat is asked alike, and a table that asks aloud needs just one tap."""

import functools

import flet as ft

from companion.games.intel.screens.shared.pieces import explain, intel_row, public_of
from companion.games.intel.screens.sheets import seat_sheet
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.diezhan.settling import NoRescue, PassRescue, Rescue
from rules.intel.box import INTEL, has_colour

LEAST_KEY_WIDTH = 70  # inside one of the dock's buttons


def middle(ui: Ui, width: float, height: float) -> ft.Control | None:
    t, public = ui.t, public_of(ui)
    if public.rescuing is None:
        return None
    asked, *rest = map(ui.name, public.asking)
    question = "dz.rescue.asking_self" if public.asking[0] == public.rescuing else "dz.rescue.asking"
    words = kit.column(
        kit.close_set(
            t("fs.pending.dying", name=ui.name(public.rescuing)), theme.BODY, theme.ALERT, centre=True
        ),
        kit.close_set(t(question, name=asked), theme.LABEL, theme.GOLD, centre=True),
        bool(rest)
        and height > 150
        and kit.close_set(t("dz.rescue.then", names=t.listing(rest)), theme.SMALL, theme.FADED, centre=True),
        gap=4,
    )
    return kit.pressable(words, explain(ui, "rescue-order"), "rescue-order", padding=2)


def _saving(seat: SeatId, ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if public.rescuing != seat:
        return None
    held = public.seat(seat).intel
    black = [each for each in INTEL if each in held and has_colour(each, "black")]
    cards = intel_row(
        ui, black, lambda intel: ui.finish(Rescue(seat=seat, intel=intel, held=held)), "dz.rescue.discard"
    )
    skill = kit.item(
        t("dz.rescue.skill"), harmless(lambda: ui.replace(seat_sheet.opened(seat))), key="by-skill"
    )
    body = [skill, kit.heading(t("dz.rescue.which"))]
    return Panel(
        t("dz.rescue.title", name=ui.name(seat)), body, footer=[kit.keyed(ui.aim("clarify", held), cards)]
    )


def actions(ui: Ui) -> ft.Control | None:
    t, public = ui.t, public_of(ui)
    if (seat := public.rescuing) is None:
        return None

    def sending(key: str, label: str, command: Command) -> ft.Control:
        return kit.button(
            label,
            lambda: ui.send(command),
            size=kit.key_size(label, LEAST_KEY_WIDTH),
            expand=True,
            key=ui.aim(key, command),
        )

    asked = public.asking[0]
    return kit.row(
        ui.sight.speaks_for(seat) and sending("no-rescue", t("dz.rescue.nobody"), NoRescue(seat=seat)),
        sending("pass-rescue", t("dz.rescue.pass", name=ui.name(asked)), PassRescue(seat=asked, dying=seat)),
        kit.button(
            t("dz.rescue.save"),
            harmless(lambda: ui.open(functools.partial(_saving, seat))),
            tone="primary",
            expand=True,
            key=ui.aim("save", seat),
        ),
        gap=6,
    )
