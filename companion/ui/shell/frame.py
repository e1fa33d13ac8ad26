"""The frame round every screen: the top bar, whatever is open over the table, and passing messages."""

import functools

import flet as ft

from companion.ui import kit, lobby, panels, stage, theme
from companion.ui.events import part, report
from companion.ui.screens import screens_of
from companion.ui.shell import questions, toast, top_bar
from companion.ui.shell.showing import Showing, settle
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Refusal


def _zoomed(
    control: ft.Control, factor: float, width: float, height: float, top: float = 0, key: str = ""
) -> ft.Control:
    return ft.Container(control, key=key, **kit.zoomed(factor, width, height, top))


_zoomed_part = part(_zoomed)


def next_frame(ui: Ui) -> ft.Control:
    """If what is open can't be shown, it is closed, and the table is shown instead."""
    try:
        return draw(ui, settle(ui))
    except Exception as error:
        if not isinstance(error, Refusal):
            report(error)
        if not ui.layers:
            raise
        ui.close_all()
        ui.say(ui.sentence(error.note) if isinstance(error, Refusal) else ui.t("fault"))
        return draw(ui, settle(ui))


def draw(ui: Ui, showing: Showing) -> ft.Control:
    factor, room = theme.zoom(ui.width, ui.height), panels.room(ui)
    top, bottom = theme.BAR * factor, (theme.BAR + room[1]) * factor
    page, sheet, passing, loan, own, waiting = showing

    def below_bar(control: ft.Control, key: str) -> ft.Control:
        height = min(bottom, ui.height - (ui.keyboard if page else 0)) - top
        return _zoomed(control, factor, ui.width, height, top, key)

    # Each layer is keyed, so that it inherits neither a scroll position nor a tap from the one before.
    if page:
        under, key = panels.page(page.panel, *room), ui.aim("page", page.layer)
    elif passing:
        aimed = ui.aim("pass", (ui.sight.me, passing.subject))
        under, key = panels.page(passing, *room), aimed
    elif loan:
        under, key = panels.page(loan, *room), "loan"
    else:
        under, key = _table(ui, *room), ui.aim("table", ui.sight.round)
    over: tuple[object, Panel, Action] | None = sheet and (*sheet, ui.close)
    notice: ft.Control | str | None = None
    if sheet or under.key != stage.STAGE:
        # Away from the board, a question about one's own tap is a sheet, and the table's wait in the bar.
        if own:
            over = ui.doubts[0], own, functools.partial(ui.answer, ui.doubts[0], False)
        notice = questions.hold_on(ui)
        is_in_view = waiting and (sheet.panel.title == waiting.title if sheet else loan)
        if waiting and waiting.title and not (notice or is_in_view):
            notice = waiting.title
    bar = top_bar.describe(ui, showing, notice, room[0])
    hidden = ft.Semantics(content=under, exclude_semantics=over is not None)
    stack = [
        below_bar(hidden, key),
        _zoomed_part(top_bar.draw(ui, bar), factor, ui.width, top, key="bar"),
    ]
    if over:
        stack.append(below_bar(panels.sheet(ui, over[1], over[2], *room), ui.aim("sheet", over[0])))
    if ui.holding and (secrets := screens_of(ui).secrets):
        card = ft.Container(secrets.held(ui), alignment=ft.Alignment(0, -0.35))
        stack.append(below_bar(card, "held"))
    if ui.toast:
        stack.append(toast.draw(ui, ui.toast, bar, factor))
    if caption := panels.caption(ui):
        stack.append(
            _zoomed(caption.draw(ui, room[0]), factor, ui.width, ui.height - bottom, bottom, panels.CAPTION)
        )
    return ft.Stack(stack, width=ui.width, height=ui.height, key=f"{ui.t.language}{ui.accent}")


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    if ui.sight.view is None:
        return lobby.draw(ui, width, height)
    try:
        return screens_of(ui).board(ui, width, height)
    except Exception as error:
        # The menu still works, and with it undo and ending the game.
        report(error)
        return kit.text(ui.t("fault"), centre=True)
