"""The frame round every screen: the top bar, whatever is open over the table, and passing messages."""

import functools
from typing import Literal

import flet as ft

from companion.packs.entry import Entry
from companion.ui import kit, lobby, lookup, panels, theme
from companion.ui.events import part, report
from companion.ui.forms import drafts
from companion.ui.lookup import spotlight as entry_on_show
from companion.ui.people import invite
from companion.ui.screens import screens_of
from companion.ui.shell import menu, questions, reminders
from companion.ui.ui import Action, Layer, Panel, Toast, Ui
from rules.core.model import Refusal


def _zoomed(
    control: ft.Control, factor: float, width: float, height: float, top: float = 0, key: str = ""
) -> ft.Control:
    return ft.Container(control, key=key, **kit.zoomed(factor, width, height, top))


_zoomed_part = part(_zoomed)


def cover(ui: Ui, *, everything: bool) -> None:
    """A finger has lifted; or, for `everything`, nobody is looking any more."""
    ui.holding = False
    if everything and ui.at_table:
        ui.access.lapse()
    if everything and ui.secret_layer and ui.secret_layer in ui.layers:
        ui.held.clear()  # a question about a tap quotes its button
        ui.has_lapsed = True  # a finger may be on its way to the page
        del ui.layers[ui.layers.index(ui.secret_layer) :]


def draw(ui: Ui) -> ft.Control:
    try:
        return _frame(ui)
    except Exception as error:
        if not isinstance(error, Refusal):
            report(error)
        if not ui.layers:
            raise
        ui.close_all()
        ui.say(ui.sentence(error.note) if isinstance(error, Refusal) else ui.t("fault"))
        return _frame(ui)


def _panels(ui: Ui) -> list[tuple[Layer, Panel]]:
    """From the top layer down to the first whole page."""
    found: list[tuple[Layer, Panel]] = []
    for layer in reversed([*([ui.base] if ui.base else []), *ui.layers]):
        if (panel := layer(ui)) is None:
            ui.layers.remove(layer)
        elif panel.page:
            return [*found, (layer, panel)]
        elif not found:
            found.append((layer, panel))
    return found


def _frame(ui: Ui) -> ft.Control:
    if ui.at_table:
        ui.accent = screens_of(ui).accent
        drafts.follow(ui)
        _follow_spotlight(ui)
    factor = theme.zoom(ui.width, ui.height)
    top = theme.BAR * factor
    width, height = ui.width / factor, (ui.height - top) / factor
    reading = factor * (theme.LARGE_TEXT if ui.large_text else 1)
    room = (ui.width / reading, (ui.height - top) / reading)

    def below_bar(control: ft.Control, scale: float, key: str) -> ft.Control:
        return _zoomed(control, scale, ui.width, ui.height - top, top, key)

    showing = _panels(ui)
    page = next(((layer, panel) for layer, panel in showing if panel.page), None)
    sheet = next(((layer, panel) for layer, panel in showing if not panel.page), None)
    handed = None if page else _going_round(ui)
    loan = page is None and ui.sight.borrowed
    waiting = questions.for_the_table(ui)
    questions.follow(ui, waiting)
    own, hold_on = questions.about_own_tap(ui), questions.hold_on(ui)
    ui.answers.placed = False
    asked = Panel("", [], footer=[kit.row(hold_on)]) if hold_on else own or waiting
    ui.answers.question = None if sheet else asked
    # Whatever is opened from a secret page, such as its character's entry, is as secret as the page.
    if ui.secret_layer not in ui.layers:
        ui.secret_layer = next((layer for layer, panel in showing if panel.secret), None)
    is_slow = any(panel.slow for _, panel in showing) or (handed and handed.slow)
    patience: Literal["slow", "page"] = "slow" if is_slow else "page"
    ui.veil = "hold" if ui.holding else patience if ui.secret_layer or (handed and handed.secret) else None
    ui.lasting = [layer for layer, panel in showing if panel.lasting and layer is not ui.base]

    # Each layer is keyed, so that it inherits neither a scroll position nor a tap from the one before.
    if page:
        under, scale, key = panels.page(page[1], *room), reading, ui.aim("page", page[0])
    elif handed:
        under, scale, key = panels.page(handed, *room), reading, ui.aim("pass", (ui.sight.me, handed.subject))
    elif loan:
        under, scale, key = panels.page(menu.loan_page(ui), *room), reading, "loan"
    else:
        under, scale, key = _table(ui, width, height), factor, ui.aim("table", ui.sight.round)
    heading, notice = page[1].title if page else (handed and handed.title) or ui.t.term(ui.sight.game), None
    over: tuple[object, Panel, Action] | None = sheet and (*sheet, ui.close)
    if sheet or not ui.answers.placed:
        # Away from the board, a question about one's own tap is a sheet, and the table's wait in the bar.
        if own:
            over = ui.held[0], own, functools.partial(ui.answer, ui.held[0], False)
        is_open = sheet and waiting and sheet[1].title == waiting.title
        notice = hold_on or (
            _notice(ui, waiting.title) if waiting and waiting.title and not is_open else None
        )
    hidden = ft.Semantics(content=under, exclude_semantics=over is not None)
    code = ui.sight.code if ui.at_table and not ui.addresses.one_device else None
    bar = _top_bar(ui, heading, ui.at_table, code, bool(page and ui.layers), notice, reminders.has_timer(ui))
    reminders.follow(ui, factor)
    stack = [below_bar(hidden, scale, key), _zoomed_part(bar, factor, ui.width, top, key="bar")]
    if over:
        stack.append(below_bar(panels.sheet(ui, over[1], over[2], *room), reading, ui.aim("sheet", over[0])))
    if ui.holding and (secrets := screens_of(ui).secrets):
        held = ft.Container(secrets.held(ui), alignment=ft.Alignment(0, -0.35))
        stack.append(below_bar(held, reading, "held"))
    if ui.toast and not (notice and hold_on):
        # It lies over the bar, clear of the seats. Even an empty container takes taps, so this is outermost.
        slip = ft.Stack([_zoomed(_toast(ui, ui.toast), reading, ui.width, 110 * reading)])
        stack.append(ft.TransparentPointer(content=slip, key="toast"))
    return ft.Stack(stack, width=ui.width, height=ui.height, key=f"{ui.t.language}{ui.accent}")


def _going_round(ui: Ui) -> Panel | None:
    secrets = screens_of(ui).secrets
    return secrets.passing(ui) if secrets and ui.sight.view is not None else None


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    if ui.sight.view is None:
        return lobby.draw(ui, width, height)
    try:
        return screens_of(ui).board(ui, width, height)
    except Exception as error:
        # The menu still works, and with it undo and ending the game.
        report(error)
        return kit.text(ui.t("fault"), centre=True)


def _follow_spotlight(ui: Ui) -> None:
    sight = ui.sight
    spotlight = sight.spotlight if sight.spotlight and (sight.spotlight.everywhere or not sight.me) else None
    before, layer = ui.memory.get("spotlight", (None, None))
    if spotlight is not before:
        ui.dismiss(layer)
        layer = spotlight and functools.partial(_spotlit, spotlight.subject)
        ui.memory["spotlight"] = spotlight, layer
        if layer and not sight.borrowed:
            ui.open(layer)


def _spotlit(subject: object, ui: Ui) -> Panel | None:
    if isinstance(subject, Entry):
        return entry_on_show.page(ui, subject)
    draw = screens_of(ui).spotlight
    return draw(ui, subject) if draw else None


@part
def _notice(ui: Ui, title: str) -> ft.Control:
    def show() -> None:
        ui.open(questions.for_the_table)

    return kit.button(title, show, tone="chosen", key="waiting", size=14, room=13, says=title, expand=True)


@part
def _top_bar(
    ui: Ui,
    heading: str,
    at_table: bool,
    code: str | None,
    can_go_back: bool,
    notice: ft.Control | None,
    timed: bool,
) -> ft.Control:
    t = ui.t

    def show(layer: Layer) -> None:
        ui.dismiss(layer)
        ui.open(layer)

    if can_go_back:
        first = kit.icon_button(ft.Icons.ARROW_BACK, t("back"), ui.close, key="back")
    elif at_table:
        first = kit.icon_button(ft.Icons.MENU, t("menu.title"), lambda: show(menu.main), key="menu")
    elif ui.addresses.one_device:
        first = ft.Container(width=theme.MARGIN, height=theme.TOUCH)  # this is its first screen
    else:
        first = kit.icon_button(ft.Icons.HOME_OUTLINED, t("menu.home"), lambda: ui.go("/"), key="home")
    words = kit.row(
        kit.title(heading, 18, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS, expand=True),
        kit.text(code, 13, theme.FADED) if code and not (can_go_back or timed) else None,
    )
    bar = kit.row(
        first,
        timed and ft.Container(width=reminders.TIMER_WIDTH, key="timer"),
        kit.keyed("heading", kit.row(notice) if notice else kit.column(words), expand=True),
        kit.icon_button(ft.Icons.QR_CODE_2, t("invite.title"), lambda: show(invite.page), key="qr")
        if code
        else None,
        kit.icon_button(ft.Icons.SEARCH, t("lookup.title"), lambda: lookup.open_search(ui), key="lookup"),
        gap=0,
    )
    return ft.Container(bar, bgcolor=theme.INK, border=ft.Border(bottom=ft.BorderSide(1, theme.RAISED)))


def _toast(ui: Ui, toast: Toast) -> ft.Control:
    def explain() -> None:
        ui.toast = None
        lookup.open_entry(ui, ui.sight.game if ui.at_table else None, toast.entry or "")

    said = kit.text(toast.text, 13.5, theme.PAPER_INK, max_lines=5, style=kit.CLOSE_SET)
    why = bool(toast.entry) and kit.button(ui.t("why"), explain, tone="plain", size=13, height=40)
    slip = ft.Container(
        kit.row(ft.Container(height=40), ft.Semantics(content=said, live_region=True, expand=True), why),
        width=min(ui.width - 4, 420),
        padding=ft.Padding(2, 2, theme.GAP, 2),
        bgcolor=theme.PAPER,
        border_radius=6,
    )
    return ft.Container(kit.column(slip, gap=0, centre=True), alignment=ft.Alignment.TOP_CENTER, padding=2)
