"""承志: see a dead seat's identity, and then take it or leave it."""

import functools
from typing import Literal

import flet as ft

from companion.games.intel.screens.shared.pieces import notice_button, public_of, secret_of
from companion.games.intel.screens.sheets import showing
from companion.ui import kit, people, theme
from companion.ui.ui import CROWDED_NAME, Panel, Ui
from rules.diezhan.legacies import AnswerLegacy
from rules.intel.state import Legacy


def own(ui: Ui) -> Legacy | None:
    return next((each for each in public_of(ui).legacies if each.heir == ui.sight.me), None)


def _answer(ui: Ui, legacy: Legacy, answer: Literal["take", "leave"]) -> ft.Control:
    """The two look alike, though the table will be told which it was."""
    command = AnswerLegacy(seat=legacy.heir, dead=legacy.dead, answer=answer)
    return kit.button(
        ui.t(f"dz.legacy.{answer}"), lambda: ui.finish(command), expand=True, key=ui.aim(answer, command)
    )


def _deciding(ui: Ui) -> Panel | None:
    legacy, secret = own(ui), secret_of(ui)
    if legacy is None or secret is None or not legacy.seen:
        return None
    seen = next(each for each in reversed(secret.seen) if each.seat == legacy.dead)
    body = [showing.seen_card(ui, seen), kit.text(ui.t("dz.legacy.detail"), theme.LABEL)]
    keys = kit.row(_answer(ui, legacy, "leave"), _answer(ui, legacy, "take"))
    return Panel(ui.t("dz.legacy.title"), body, footer=[keys], page=True, secret=True, slow=True)


def look(ui: Ui) -> None:
    if (legacy := own(ui)) and not legacy.seen:
        ui.send(AnswerLegacy(seat=legacy.heir, dead=legacy.dead, answer="see"))
        ui.look()
    showing.looked(ui).pick(True)
    ui.open(_deciding)


def _sheet(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if (legacy := own(ui) or next(iter(public.legacies), None)) is None:
        return None
    says = kit.text(
        t("dz.legacy.ask", name=ui.name(legacy.heir), dead=ui.name(legacy.dead)), theme.BODY, theme.GOLD
    )
    keys = kit.row(
        ui.sight.speaks_for(legacy.heir) and _answer(ui, legacy, "leave"),
        own(ui)
        and kit.button(
            t("fs.seen.look"), functools.partial(look, ui), tone="primary", expand=True, key="look"
        ),
    )
    body = kit.present([says, people.lend_item(ui, ui.sight.chair(legacy.heir))])
    return Panel(t("dz.legacy.title"), body, footer=[keys])


def question(ui: Ui) -> Panel | None:
    return _sheet(ui) if own(ui) else None


def notice(ui: Ui) -> ft.Control | None:
    if not (legacies := public_of(ui).legacies):
        return None
    return notice_button(
        ui, ui.t("dz.legacy.waiting", name=ui.short_name(legacies[0].heir, CROWDED_NAME)), _sheet
    )
