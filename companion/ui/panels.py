"""The three ways to show a panel: a whole page, a sheet over the table, or a question's words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import flet as ft

from companion.ui import kit, measure, theme
from companion.ui.events import Handler
from companion.ui.ui import Action, Panel, Ui

SHEET_WIDTH, WIDE_SHEET = 460, 720
HALVES_HEIGHT = 280
PAGE_WIDTH = 620
SHORT_SCREEN = 500
STRETCH = ft.CrossAxisAlignment.STRETCH
CAPTION = "caption"  # in `ui.memory`


class Caption(NamedTuple):
    """A strip along the foot of the screen. Everything else is laid out above it."""

    draw: Callable[[Ui, float], ft.Control]  # given its width
    height: float


@dataclass(frozen=True)
class WholePage(Panel):
    """A page whose one control takes all of `room`, with no margins and no scrolling."""

    page: bool = True


def caption(ui: Ui) -> Caption | None:
    return ui.memory.get(CAPTION)


def room(ui: Ui) -> tuple[float, float]:
    """The width and height that a board, page or sheet has, in the units that it is laid out in."""
    factor, below = theme.zoom(ui.width, ui.height), caption(ui)
    return ui.width / factor, ui.height / factor - theme.BAR - (below.height if below else 0)


def beside_keys(ui: Ui) -> float:
    """The width of a page's body, if the page has keys."""
    width, height = room(ui)
    keys = theme.keys_width(width, height + theme.BAR) if width > height else 0
    return min(PAGE_WIDTH, width - keys - 2 * theme.MARGIN)


def _scrolling(*controls: ft.Control, key: str = "body", **more: Any) -> ft.Control:
    """Flet makes this fill its parent's height, however little it holds."""
    return ft.Column(
        list(controls),
        scroll=ft.ScrollMode.AUTO,
        expand=True,
        horizontal_alignment=STRETCH,
        key=key,
        **more,
    )


def page(panel: Panel, width: float, height: float) -> ft.Control:
    if isinstance(panel, WholePage):
        return kit.keyed(f"whole{panel.subject}", panel.body[0], width=width, height=height)
    side = max(theme.MARGIN, (width - PAGE_WIDTH) / 2)
    beside = panel.keys and width > height
    inset = ft.Padding.symmetric(horizontal=theme.MARGIN if beside else side, vertical=theme.GAP)
    header = panel.header and kit.keyed("header", kit.column(*panel.header), padding=inset)
    body = _scrolling(ft.Container(kit.column(*panel.body), padding=inset), key=f"body{panel.subject}")
    footer = panel.footer and kit.keyed(
        "footer", kit.column(*panel.footer, gap=6), padding=inset, bgcolor=theme.DESK
    )
    if beside:
        keys = _scrolling(*kit.present([footer]), alignment=ft.MainAxisAlignment.END)
        halves = [
            ft.Column(kit.present([header, body]), spacing=0, horizontal_alignment=STRETCH, expand=True),
            ft.Container(
                ft.Column([keys]), width=theme.keys_width(width, height + theme.BAR), bgcolor=theme.DESK
            ),
        ]
        return ft.Row(list(halves), spacing=0, vertical_alignment=STRETCH)
    return ft.Column(kit.present([header, body, footer]), spacing=0, horizontal_alignment=STRETCH)


def _halves(ui: Ui, words: list[ft.Control], keys: Sequence[ft.Control], height: float) -> ft.Control:
    """The keys have the sheet's whole height, so that none is scrolled out of sight."""
    scrolling = _scrolling(*keys, key="keys", alignment=ft.MainAxisAlignment.END, spacing=kit.KEY_GAP)
    right = ft.Container(
        ft.Column([scrolling]),
        width=theme.keys_width(ui.width, ui.height) - 2 * theme.MARGIN,
        padding=ft.Padding.only(top=theme.GAP),
    )
    left = ft.Column(words, expand=True, spacing=theme.GAP, horizontal_alignment=STRETCH)
    return ft.Row([left, right], spacing=theme.MARGIN, height=min(HALVES_HEIGHT, height - theme.MARGIN - 2))


def _card(ui: Ui, content: ft.Control, width: float) -> ft.Control:
    return ft.Container(
        content,
        width=width,
        padding=ft.Padding(theme.MARGIN, 0, theme.MARGIN, theme.MARGIN),
        bgcolor=theme.DESK,
        border=ft.Border.all(1, ui.accent) if ui.is_stage else ft.Border(top=ft.BorderSide(2, ui.accent)),
        border_radius=12 if ui.is_stage else None,
        margin=ft.Margin.symmetric(vertical=theme.GAP) if ui.is_stage else None,
    )


def sheet(ui: Ui, panel: Panel, dismiss: Action, width: float, height: float) -> ft.Control:
    """As tall as what it holds. If that may not fit, only its body scrolls, so its buttons stay in reach."""
    close = kit.icon_button(ft.Icons.CLOSE, ui.t("close"), dismiss, key="close")
    word = kit.longest_word(panel.title) * measure.SERIF_WIDER * theme.LARGE_TEXT  # it may be a player's name
    beside_close = width - 2 * theme.MARGIN - theme.TOUCH - theme.GAP
    size = theme.TITLE if word * theme.TITLE <= beside_close else theme.BODY
    title = kit.title(panel.title, size, style=kit.CLOSE_SET)
    heads = [kit.row(ft.Container(title, padding=ft.Padding(0, 8, 0, 4), expand=True), close), *panel.header]
    is_long = len(panel.body) > (1 if panel.keys else 2)
    is_beside = ui.is_wide and bool(panel.body) and len(panel.footer) > (0 if panel.keys else 1)
    is_tight = height < SHORT_SCREEN and bool(panel.footer) and is_long and not is_beside
    if is_beside:
        halves = _halves(ui, [*heads, _scrolling(*panel.body)], panel.footer, height)
        card = _card(ui, halves, min(WIDE_SHEET, width))
    else:
        body = [_scrolling(*panel.body)] if is_tight else panel.body
        across = width if width < SHEET_WIDTH + 100 else SHEET_WIDTH
        card = _card(ui, kit.column(*heads, *body, *panel.footer), across)
    inside: ft.Control = ft.GestureDetector(content=card, on_tap=lambda: None, exclude_from_semantics=True)
    # On a phone it lies under the thumb.
    place = kit.CENTRE if ui.is_stage else ft.Alignment.BOTTOM_CENTER
    along = ft.MainAxisAlignment.CENTER if ui.is_stage else ft.MainAxisAlignment.END
    if not is_tight:
        centred = ft.Container(inside, alignment=place)
        inside = ft.Column([_scrolling(centred, alignment=along)])
    scrim = ft.Container(inside, bgcolor=theme.SCRIM, alignment=place)
    return ft.GestureDetector(content=scrim, on_tap=Handler(dismiss), exclude_from_semantics=True)


def question(panel: Panel, *, scrolls: bool = False) -> ft.Control:
    """All of it but the answers in its footer's last row, which `stage` gives a place of their own."""
    title = kit.close_set(panel.title)
    rest = [*panel.header, *panel.body, *panel.footer[:-1]]
    return ft.Container(
        kit.column(title, *([_scrolling(*rest, spacing=4)] if scrolls else rest), gap=4),
        padding=ft.Padding(theme.MARGIN, 6, theme.MARGIN, 4),
        bgcolor=theme.DESK,
        border=ft.Border(top=ft.BorderSide(2, theme.GOLD)),
    )
