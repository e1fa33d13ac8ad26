"""The top bar: the way back, a title or what is waiting, the table's code, and the lookup."""

from typing import NamedTuple

import flet as ft

from companion.ui import kit, lookup, measure, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.people import invite, pins
from companion.ui.screens import screens_of
from companion.ui.shell import menu, questions, reminders
from companion.ui.shell.showing import Showing
from companion.ui.ui import Action, Layer, Ui

CODE_WIDTH = 56


class Bar(NamedTuple):
    heading: str
    subtitle: str
    notice: ft.Control | str | None  # a button, or the title of the table's question
    at_table: bool
    code: str | None
    can_go_back: bool
    is_timed: bool
    width: float
    large_text: bool

    @property
    def left(self) -> float:
        """Where the heading begins."""
        return theme.TOUCH + reminders.TIMER_WIDTH * self.is_timed

    @property
    def room(self) -> float:
        """Between the buttons."""
        return self.width - self.left - theme.TOUCH * (1 + bool(self.code))


def describe(ui: Ui, showing: Showing, notice: ft.Control | str | None, width: float) -> Bar:
    page, passing = showing.page, showing.passing
    is_board = not (page or passing) and ui.sight.view is not None
    bar = Bar(
        heading=page.panel.title if page else (passing and passing.title) or ui.t.term(ui.sight.game),
        subtitle=screens_of(ui).subtitle(ui) if is_board else "",
        notice=notice or pins.bar_notice(ui),
        at_table=ui.at_table,
        code=ui.sight.code if ui.at_table and not ui.addresses.one_device else None,
        can_go_back=bool(page and ui.layers),
        is_timed=reminders.has_timer(ui),
        width=width,
        large_text=ui.large_text,
    )
    # A page's long title has the room of the QR code's button, which is one step back.
    is_cut = bar.can_go_back and not kit.fits(bar.heading, theme.BODY * measure.SERIF_WIDER, bar.room, 2)
    return bar._replace(code=None) if is_cut else bar


def _opening(ui: Ui, layer: Layer) -> Action:
    @harmless
    def show() -> None:
        ui.dismiss(layer)
        ui.open(layer)

    return show


def _first_button(ui: Ui, bar: Bar) -> ft.Control:
    t = ui.t
    if bar.can_go_back:
        return kit.icon_button(ft.Icons.ARROW_BACK, t("back"), ui.close, key="back")
    if bar.at_table:
        return kit.icon_button(ft.Icons.MENU, t("menu.title"), _opening(ui, menu.main), key="menu")
    if ui.addresses.one_device:
        return ft.Container(width=theme.MARGIN, height=theme.TOUCH)  # this is its first screen
    return kit.icon_button(ft.Icons.HOME_OUTLINED, t("menu.home"), lambda: ui.go("/"), key="home")


def _waiting(ui: Ui, title: str, room: float) -> ft.Control:
    is_whole = kit.fits(title, theme.LABEL, room - 2 * kit.KEY_PADDING, 2)
    return kit.button(
        title if is_whole else ui.t("waiting"),
        _opening(ui, questions.for_the_table),
        tone="chosen",
        key="waiting",
        size=theme.LABEL,
        says=title,
        expand=True,
    )


def _words(bar: Bar) -> ft.Control:
    """Where room is short the code goes first, and then the game's name over a subtitle."""

    def on_one_line(room: float) -> bool:
        has_room = kit.fits(bar.heading, theme.BODY * measure.SERIF_WIDER, room)
        return has_room and kit.fits(bar.subtitle, theme.SMALL, room)

    shows_code = not (bar.can_go_back or bar.is_timed) and on_one_line(bar.room - CODE_WIDTH)
    heading = (not bar.subtitle or on_one_line(bar.room)) and kit.title(
        bar.heading, theme.BODY, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS, style=kit.CLOSE_SET
    )
    subtitle = bar.subtitle and kit.close_set(bar.subtitle, theme.SMALL, theme.FADED, key="subtitle")
    code = shows_code and bar.code and kit.close_set(bar.code, theme.SMALL, theme.FADED)
    return kit.row(kit.column(heading, subtitle, gap=2, expand=True), code, gap=0)


@part
def draw(ui: Ui, bar: Bar) -> ft.Control:
    t = ui.t
    notice = _waiting(ui, bar.notice, bar.room) if isinstance(bar.notice, str) else bar.notice
    buttons = kit.row(
        _first_button(ui, bar),
        bar.is_timed and ft.Container(width=reminders.TIMER_WIDTH, key="timer"),
        kit.keyed("heading", kit.row(notice) if notice else _words(bar), expand=True),
        bar.code
        and kit.icon_button(ft.Icons.QR_CODE_2, t("invite.title"), _opening(ui, invite.page), key="qr"),
        kit.icon_button(
            ft.Icons.SEARCH, t("lookup.title"), harmless(lambda: lookup.open_search(ui)), key="lookup"
        ),
        gap=0,
    )
    return ft.Container(buttons, bgcolor=theme.INK, border=ft.Border(bottom=ft.BorderSide(1, theme.RAISED)))
