"""Settles what a screen shows next: what is open, what is asked and what is secret. frame.py draws it."""

import functools
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.packs.entry import Entry
from companion.ui import kit, panels, stage, theme
from companion.ui.evening import follow_replay
from companion.ui.forms import drafts
from companion.ui.lookup import spotlight as entry_on_show
from companion.ui.people import exposures
from companion.ui.screens import screens_of
from companion.ui.shell import menu, questions, reminders
from companion.ui.ui import Layer, Panel, Ui


class Open(NamedTuple):
    layer: Layer
    panel: Panel


class Showing(NamedTuple):
    page: Open | None
    sheet: Open | None
    passing: Panel | None  # in place of the board, while the screen goes round
    loan: Panel | None  # in place of the board, while someone has borrowed the screen
    own_question: Panel | None  # about this screen's own tap
    tables_question: Panel | None


def cover(ui: Ui, *, everything: bool) -> None:
    """A finger has lifted; or, for `everything`, nobody is looking any more."""
    ui.holding = False
    if everything and ui.at_table:
        ui.access.lapse()
    if everything and ui.secret_layer and ui.secret_layer in ui.layers:
        ui.doubts.clear()  # a question about a tap quotes its button
        ui.has_lapsed = True  # a finger may be on its way to the page
        del ui.layers[ui.layers.index(ui.secret_layer) :]


def settle(ui: Ui) -> Showing:
    drafts.follow(ui)
    _follow_text_scale(ui)
    if ui.at_table:
        ui.accent = screens_of(ui).accent
        follow_replay(ui)
        _follow_spotlight(ui)
    opened = _open_layers(ui)
    page = next((each for each in opened if each.panel.page), None)
    sheet = next((each for each in opened if not each.panel.page), None)
    passing = None if page else _going_round(ui)
    waiting = questions.for_the_table(ui)
    loan = _loan_page(ui, waiting) if not (page or passing) and ui.sight.borrowed else None
    questions.follow(ui, waiting)
    own, hold_on = questions.about_own_tap(ui), questions.hold_on(ui)
    asked = Panel("", [], footer=[kit.row(hold_on)]) if hold_on else own or waiting
    ui.answers.question = None if sheet else asked
    ui.lasting = [layer for layer, panel in opened if panel.lasting and layer is not ui.base]
    _settle_secret(ui, opened, passing)
    reminders.follow(ui, theme.zoom(ui.width, ui.height))
    return Showing(page, sheet, passing, loan, own, waiting)


def _follow_text_scale(ui: Ui) -> None:
    if (scale := kit.text_scale(ui)) != ui.memory.get("text_scale", 1):
        ui.memory["text_scale"] = scale
        ui.signal(text_scale=scale)


def _open_layers(ui: Ui) -> list[Open]:
    """From the top layer down to the first whole page. One that no longer applies is closed."""
    found: list[Open] = []
    for layer in reversed([*([ui.base] if ui.base else []), *ui.layers]):
        if (panel := layer(ui)) is None:
            ui.layers.remove(layer)
        elif panel.page:
            return [*found, Open(layer, panel)]
        elif not found:
            found.append(Open(layer, panel))
    return found


def _settle_secret(ui: Ui, opened: list[Open], passing: Panel | None) -> None:
    # Whatever is opened from a secret page, such as its character's entry, is as secret as the page.
    if ui.secret_layer not in ui.layers:
        ui.secret_layer = next((layer for layer, panel in opened if panel.secret), None)
    is_slow = any(panel.slow for _, panel in opened) or (passing and passing.slow)
    patience: Literal["slow", "page"] = "slow" if is_slow else "page"
    is_secret = ui.secret_layer or (passing and passing.secret)
    if (ui.holding or is_secret) and not ui.secret_shown:
        exposures.tell_lender(ui)
    ui.secret_shown = "hold" if ui.holding else patience if is_secret else None


def _going_round(ui: Ui) -> Panel | None:
    secrets = screens_of(ui).secrets
    return secrets.passing(ui) if secrets and ui.sight.view is not None else None


def _loan_page(ui: Ui, question: Panel | None) -> Panel:
    """The table's question comes first, since the screen may have been borrowed to answer it."""
    page, asked = menu.loan_page(ui), []
    if question and question.footer:
        asked = [panels.question(question), kit.keyed(stage.ANSWERS, question.footer[-1])]
    return replace(page, body=[*page.body[:1], kit.column(*asked), *page.body[1:]])


def _follow_spotlight(ui: Ui) -> None:
    sight = ui.sight
    spotlight = sight.spotlight if sight.spotlight and (sight.spotlight.everywhere or not sight.me) else None
    before, layer = ui.memory.get("spotlight", (None, None))
    if spotlight is not before and not sight.borrowed:  # a lent screen catches up when it is given back
        ui.dismiss(layer)
        layer = spotlight and functools.partial(_spotlit, spotlight.subject)
        ui.memory["spotlight"] = spotlight, layer
        if layer:
            ui.open(layer)


def _spotlit(subject: object, ui: Ui) -> Panel | None:
    if isinstance(subject, Entry):
        return entry_on_show.page(ui, subject)
    draw = screens_of(ui).spotlight
    return draw(ui, subject) if draw else None
