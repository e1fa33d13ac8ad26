"""The layout that every game shares: its table, the log with undo, and the buttons under the thumb."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import kit, log, panels, theme
from companion.ui.ui import Ui

SIDE_WIDTH = 270
GAP = 6
ANSWERS = "answers"
RING_ROOM = (360, 380)  # in less, a table is drawn smaller, but the dock's buttons keep their size
WIDE_RING_ROOM = (430, 330)
QUESTION_WIDTH = 330


def notice(text: str) -> ft.Control:
    """A row of the dock with nothing to press."""
    return ft.Container(
        kit.text(text, 14, theme.FADED, centre=True), height=theme.TOUCH, alignment=kit.CENTRE
    )


def keys(first: Sequence[kit.Maybe], second: Sequence[kit.Maybe], wide: bool) -> ft.Control:
    """A row of the dock. Beside the table the dock is narrower, and a crowded row becomes two."""
    if wide and len(kit.present([*first, *second])) > 3:
        return kit.column(kit.row(*first, gap=GAP), kit.row(*second, gap=GAP), gap=GAP)
    return kit.row(*first, *second, gap=GAP)


def _strip(ui: Ui) -> ft.Control:
    """The last thing that happened, and undo. The line is no button, so its place is safe for answers."""
    answers = ui.answers
    answers.placed = True
    if answers.question and answers.question.footer:
        place = answers.question.footer[-1]
    else:
        place = log.last_line(ui, answers.answered[0] if answers.answered else None)
    return kit.row(kit.keyed(ANSWERS, place, expand=True), *log.buttons(ui), gap=0, height=theme.TOUCH)


def _table(
    table: Callable[[float, float], ft.Control], width: float, height: float, least: tuple[float, float]
) -> ft.Control:
    scale = min(1, width / least[0], height / least[1])
    drawn = table(width / scale, height / scale)
    return kit.keyed("table", drawn, **kit.zoomed(scale, width, height))


def _question(ui: Ui, width: float, height: float | None = None, **place: float) -> ft.Control | None:
    question = ui.answers.question
    if question is None or not question.title:
        return None
    scale = theme.LARGE_TEXT if ui.large_text and not ui.is_wide else 1
    return kit.keyed(
        "question",
        panels.question(question, scrolls=height is not None),
        width=width / scale,
        height=height and height / scale,
        scale=ft.Scale(scale, alignment=ft.Alignment.BOTTOM_LEFT),
        **place,
    )


def draw(
    ui: Ui,
    width: float,
    height: float,
    table: Callable[[float, float], ft.Control],
    dock: Sequence[ft.Control],
    *,
    aside: ft.Control | None = None,
    least: tuple[float, float] | None = None,
) -> ft.Control:
    """`table` is drawn in the room that is left, or scaled down from `least`. A dock's row is one touch high.

    On a wide screen `aside` stands over the dock, and a short question covers it instead of the table.
    """
    strip, question = _strip(ui), ui.answers.question
    is_tall = bool(question and question.keys)
    if width > height:
        room, covers_aside = width - SIDE_WIDTH, aside is not None and not is_tall
        earlier = log.recent(ui, ui.sight.recent[1:]) if height > 370 else ft.Container()
        upper = ft.Column(kit.present([kit.keyed("log", earlier, expand=True), aside]), spacing=GAP)
        over_aside = covers_aside and _question(ui, SIDE_WIDTH - 2 * theme.GAP, left=0, bottom=0)
        side = ft.Column(
            [ft.Stack(kit.present([upper, over_aside]), expand=True), strip, *dock],
            spacing=GAP,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        )
        layers = [
            _table(table, room, height, least or WIDE_RING_ROOM),
            kit.keyed(
                "dock",
                side,
                left=room,
                width=SIDE_WIDTH,
                height=height,
                padding=theme.GAP,
                bgcolor=theme.DESK,
            ),
            not covers_aside
            and _question(
                ui,
                min(room, QUESTION_WIDTH),
                height if is_tall else None,
                right=SIDE_WIDTH,
                bottom=0 if is_tall else height / 3,
            ),
        ]
    else:
        below = (len(dock) + 1) * (theme.TOUCH + GAP)
        room = height - below
        padding = ft.Padding(theme.GAP, 0, theme.GAP, GAP)
        rows = kit.column(strip, *dock, gap=GAP)
        may_overflow = is_tall and (ui.large_text or len(question.body if question else ()) > 3)
        layers = [
            _table(table, width, room, least or RING_ROOM),
            kit.keyed("dock", rows, top=room, width=width, height=below, padding=padding, bgcolor=theme.DESK),
            _question(ui, width, room if may_overflow else None, left=0, bottom=below),
        ]
    return ft.Stack(kit.present(layers), width=width, height=height)
