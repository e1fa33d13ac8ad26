"""The frame round every screen: the top bar, whatever is open over the table, and passing messages."""

import functools

import flet as ft

from companion.ui import kit, lobby, lookup, panels, stage, theme
from companion.ui.doubts import harmless
from companion.ui.events import part, report
from companion.ui.people import invite, pins
from companion.ui.screens import screens_of
from companion.ui.shell import menu, questions, reminders
from companion.ui.shell.showing import Showing, settle
from companion.ui.ui import Action, Layer, Panel, Toast, Ui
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
    notice = hold_on = None
    if sheet or under.key != stage.STAGE:
        # Away from the board, a question about one's own tap is a sheet, and the table's wait in the bar.
        if own:
            over = ui.doubts[0], own, functools.partial(ui.answer, ui.doubts[0], False)
        notice = hold_on = questions.hold_on(ui)
        is_in_view = waiting and (sheet.panel.title == waiting.title if sheet else loan)
        if waiting and waiting.title and not (hold_on or is_in_view):
            notice = _notice(ui, waiting.title)
    hidden = ft.Semantics(content=under, exclude_semantics=over is not None)
    stack = [
        below_bar(hidden, key),
        _zoomed_part(_bar(ui, showing, notice), factor, ui.width, top, key="bar"),
    ]
    if over:
        stack.append(below_bar(panels.sheet(ui, over[1], over[2], *room), ui.aim("sheet", over[0])))
    if ui.holding and (secrets := screens_of(ui).secrets):
        card = ft.Container(secrets.held(ui), alignment=ft.Alignment(0, -0.35))
        stack.append(below_bar(card, "held"))
    if ui.toast and not hold_on:
        # Under the bar, clear of its buttons. Even an empty container takes taps, so this is outermost.
        slip = ft.Stack([below_bar(_toast(ui, ui.toast), "")])
        stack.append(ft.TransparentPointer(content=slip, key="toast"))
    if caption := panels.caption(ui):
        stack.append(
            _zoomed(caption.draw(ui, room[0]), factor, ui.width, ui.height - bottom, bottom, panels.CAPTION)
        )
    return ft.Stack(stack, width=ui.width, height=ui.height, key=f"{ui.t.language}{ui.accent}")


def _bar(ui: Ui, showing: Showing, notice: ft.Control | None) -> ft.Control:
    page, passing = showing.page, showing.passing
    heading = page.panel.title if page else (passing and passing.title) or ui.t.term(ui.sight.game)
    code = ui.sight.code if ui.at_table and not ui.addresses.one_device else None
    notice = notice or pins.bar_notice(ui)
    subtitle = screens_of(ui).subtitle(ui) if not (page or passing) and ui.sight.view is not None else ""
    can_go_back, timed = bool(page and ui.layers), reminders.has_timer(ui)
    return _top_bar(ui, heading, subtitle, ui.at_table, code, can_go_back, notice, timed, ui.is_wide)


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    if ui.sight.view is None:
        return lobby.draw(ui, width, height)
    try:
        return screens_of(ui).board(ui, width, height)
    except Exception as error:
        # The menu still works, and with it undo and ending the game.
        report(error)
        return kit.text(ui.t("fault"), centre=True)


@part
def _notice(ui: Ui, title: str) -> ft.Control:
    @harmless
    def show() -> None:
        ui.open(questions.for_the_table)

    return kit.button(title, show, tone="chosen", key="waiting", size=theme.LABEL, says=title, expand=True)


@part
def _top_bar(
    ui: Ui,
    heading: str,
    subtitle: str,
    at_table: bool,
    code: str | None,
    can_go_back: bool,
    notice: ft.Control | None,
    timed: bool,
    is_wide: bool,
) -> ft.Control:
    t = ui.t

    def opening(layer: Layer) -> Action:
        @harmless
        def show() -> None:
            ui.dismiss(layer)
            ui.open(layer)

        return show

    if can_go_back:
        first = kit.icon_button(ft.Icons.ARROW_BACK, t("back"), ui.close, key="back")
    elif at_table:
        first = kit.icon_button(ft.Icons.MENU, t("menu.title"), opening(menu.main), key="menu")
    elif ui.addresses.one_device:
        first = ft.Container(width=theme.MARGIN, height=theme.TOUCH)  # this is its first screen
    else:
        first = kit.icon_button(ft.Icons.HOME_OUTLINED, t("menu.home"), lambda: ui.go("/"), key="home")
    shown_code = kit.text(code, theme.SMALL, theme.FADED) if code and not (can_go_back or timed) else None
    has_room = bool(subtitle) and is_wide and not notice  # for the code beside both lines
    words = kit.row(
        kit.title(
            heading,
            theme.BODY,
            max_lines=2,
            overflow=ft.TextOverflow.ELLIPSIS,
            style=kit.CLOSE_SET,
            expand=True,
        ),
        None if has_room else shown_code,
    )
    under = subtitle and kit.close_set(subtitle, theme.SMALL, theme.FADED, key="subtitle")
    bar = kit.row(
        first,
        timed and ft.Container(width=reminders.TIMER_WIDTH, key="timer"),
        kit.keyed("heading", kit.row(notice) if notice else kit.column(words, under, gap=0), expand=True),
        shown_code if has_room else None,
        kit.icon_button(ft.Icons.QR_CODE_2, t("invite.title"), opening(invite.page), key="qr")
        if code
        else None,
        kit.icon_button(
            ft.Icons.SEARCH, t("lookup.title"), harmless(lambda: lookup.open_search(ui)), key="lookup"
        ),
        gap=0,
    )
    return ft.Container(bar, bgcolor=theme.INK, border=ft.Border(bottom=ft.BorderSide(1, theme.RAISED)))


def _toast(ui: Ui, toast: Toast) -> ft.Control:
    @harmless
    def explain() -> None:
        ui.toast = None
        lookup.open_entry(ui, ui.sight.game if ui.at_table else None, toast.entry or "")

    said = kit.close_set(toast.text, theme.LABEL, theme.PAPER_INK)
    why = bool(toast.entry) and kit.button(ui.t("why"), explain, tone="plain", size=theme.LABEL, height=40)
    slip = ft.Container(
        kit.row(ft.Container(height=40), ft.Semantics(content=said, live_region=True, expand=True), why),
        width=min(ui.width - 4, 420),
        padding=ft.Padding(2, 4, theme.GAP, 4),
        bgcolor=theme.PAPER,
        border_radius=6,
    )
    return ft.Container(kit.column(slip, gap=0, centre=True), alignment=ft.Alignment.TOP_CENTER, padding=2)
