"""What the notebook's pages share: its contents with their odds, and how those are put into words."""

from fractions import Fraction
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit, theme
from companion.ui.ui import Action, Ui
from rules.core.model import SeatId
from rules.intel.box import Identity
from rules.intel.notebook.cards import Cards, cards_of
from rules.intel.notebook.model import DropProbe, Entry, Notebook, Probe, SetAside
from rules.intel.notebook.odds import Odds, odds


class Reading(NamedTuple):
    notebook: Notebook
    passes_on: bool
    shown: bool
    cards: Cards
    odds: Odds | None

    def chance(self, seat: SeatId, identity: Identity) -> Fraction | None:
        return self.odds.chances.get(seat, {}).get(identity) if self.odds else None

    @property
    def conflict(self) -> list[Probe]:
        return [each for each in self.notebook.probes if self.odds and each.id in self.odds.conflict]


def read(ui: Ui) -> Reading | None:
    if (own := ui.sight.notebook) is None:
        return None
    cards = cards_of(ui.sight.view, own.witness)
    return Reading(own.data, own.passes_on, own.shown, cards, odds(public_of(ui), cards, own.data))


def write(ui: Ui, entry: Entry) -> None:
    ui.access.write_in_notebook(ui.sight.round, entry)


def percent(chance: Fraction) -> str:
    """Only a certainty reads 0% or 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if chance.denominator > 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def quiet_choice(
    ui: Ui, label: str, is_chosen: bool, pick: Action, *, key: str, says: str = "", figure: str = ""
) -> ft.Control:
    """Only a small tick shows that it is chosen: a lit button could be read from the next chair."""
    ink = theme.TEXT if is_chosen else theme.FADED
    below = kit.row(
        is_chosen and ft.Icon(ft.Icons.CHECK_CIRCLE, size=14, color=ink),
        figure and kit.text(figure, theme.LABEL, ink, no_wrap=True, style=kit.CLOSE_SET),
        gap=2,
        centre=True,
    )
    face = kit.column(kit.close_set(label, theme.SMALL, ink, centre=True), below, gap=2, centre=True)
    says = ui.t.listing([each for each in (says or label, figure) if each])
    spoken = kit.spoken(ui.t("chosen", what=says) if is_chosen else says, face)
    return kit.pressable(spoken, pick, key, tone="plain", height=theme.TOUCH, expand=True)


def probe_card(ui: Ui, reading: Reading, probe: Probe) -> ft.Control:
    t, faction = ui.t, ui.t.term(probe.faction)
    answer = t(f"notebook.{probe.kind}.{'obeyed' if probe.obeyed else 'spoke'}")
    meaning = t("notebook.is" if probe.obeyed else "notebook.is_not", identity=faction)
    heading = t("notebook.probe_says", name=ui.name(probe.seat), meaning=meaning)
    has_moved = reading.cards.held.get(probe.seat) != probe.dealt_to
    aside = kit.button(
        t("notebook.count_again" if probe.set_aside else "notebook.set_aside"),
        lambda: write(ui, SetAside(probe=probe.id, aside=not probe.set_aside)),
        key=f"aside-{probe.id}#{probe.set_aside}",
        size=theme.LABEL,
    )
    drop = kit.confirmation(
        t("notebook.drop"), heading, t("notebook.drop_yes"), lambda: write(ui, DropProbe(probe=probe.id))
    )
    words = kit.column(
        kit.text(heading, theme.LABEL, theme.FADED if probe.set_aside else theme.TEXT),
        kit.hint(
            t("notebook.probe_was", card=t(f"notebook.{probe.kind}.card", identity=faction), did=answer)
        ),
        probe.set_aside and kit.hint(t("notebook.is_aside")),
        has_moved and kit.hint(t("notebook.has_moved")),
        probe in reading.conflict and kit.text(t("notebook.in_conflict"), theme.LABEL),
        gap=0,
        expand=True,
    )
    remove = kit.icon_button(
        ft.Icons.CLOSE, t("notebook.drop"), lambda: ui.open(drop), key=f"drop-{probe.id}"
    )
    return kit.card(kit.row(words, aside, remove, gap=2), key=f"probe-{probe.id}")
