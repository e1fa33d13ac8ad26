"""Telling a player when their secrets were opened on a borrowed screen.

A borrower may be anybody, so they are always shown the whole game's list, and can't clear it.
"""

import flet as ft

from companion import seating
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui


def _heading(ui: Ui) -> str:
    latest = ui.sight.exposures[-1]
    when = "this_game" if latest.round == ui.sight.round else "last_game"
    return ui.t(f"exposed.{when}", count=latest.number)


def _lines(ui: Ui) -> list[ft.Control]:
    times = (f"{ui.local_time(each.at):%H:%M}  {ui.sentence(each.how)}" for each in ui.sight.exposures)
    return [kit.text("\n".join(times), theme.LABEL), kit.hint(ui.t("exposed.not_you"))]


def card(ui: Ui) -> ft.Control | None:
    """On a borrower's page. One look in an earlier game was the player's own, at the deal."""
    exposures = ui.sight.exposures
    if not exposures or (exposures[-1].round != ui.sight.round and exposures[-1].number == 1):
        return None
    return kit.card(kit.text(_heading(ui), theme.BODY, theme.GOLD), *_lines(ui), key="exposures")


def tell_lender(ui: Ui) -> None:
    """As a secret comes up. It has no button to put it away for good, since the borrower could tap that."""
    if ui.at_table and (looks := ui.access.note_own_look()):
        times = ui.t.listing([f"{ui.local_time(at):%H:%M}" for at in looks])
        ui.say(ui.t("exposed.after_loan_at", times=times))


def question(ui: Ui) -> Panel | None:
    """On the player's own phone, if they get one during the game."""
    if not ui.sight.exposures or ui.sight.borrowed:
        return None
    noted = kit.button(
        ui.t("exposed.noted"), lambda: ui.act(seating.note_exposures), key="noted", expand=True
    )
    return Panel(_heading(ui), _lines(ui), footer=[kit.row(noted)], reminds=True)
