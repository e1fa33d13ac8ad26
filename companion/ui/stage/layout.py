"""The layout that every game shares: its table, the log with undo, and the buttons under the thumb."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import kit, panels, theme
from companion.ui.events import once_for_all
from companion.ui.stage import log
from companion.ui.ui import Ui

SIDE_WIDTH = 270
GAP = 6
DOCK_INSET = ft.Padding(theme.GAP, 0, theme.GAP, GAP)
STAGE, ANSWERS = "stage", "answers"  # the keys of the whole, and of the place that it keeps for answers
RING_ROOM = (360, 380)  # in less, a table is drawn smaller, but the dock's buttons keep their size
WIDE_RING_ROOM = (430, 330)
QUESTION_WIDTH, TALL_QUESTION = 330, 360

Around = tuple[kit.Maybe, list[kit.Maybe]]  # the question over the table, and the dock


def notice(text: str) -> ft.Control:
    """A row of the dock with nothing to press."""
    return ft.Container(
        kit.text(text, 14, theme.FADED, centre=True), height=theme.TOUCH, alignment=kit.CENTRE
    )


def keys(
    first: Sequence[kit.Maybe], second: Sequence[kit.Maybe], wide: bool, *, crowded: bool = False
) -> ft.Control:
    """A row of the dock. Beside the table the dock is narrower, and a crowded row becomes two."""
    if wide and (crowded or len(kit.present([*first, *second])) > 3):
        return kit.column(kit.row(*first, gap=GAP), kit.row(*second, gap=GAP), gap=GAP)
    return kit.row(*first, *second, gap=GAP)


def _strip(ui: Ui) -> ft.Control:
    """The last thing that happened, and undo. The line is no button, so its place is safe for answers."""
    question, now = ui.answers.question, log.latest(ui)
    return _strip_with(question.footer[-1], now) if question and question.footer else _quiet_strip(now)


@once_for_all
def _quiet_strip(now: log.Latest) -> ft.Control:
    return _strip_with(log.last_line(now), now)


def _strip_with(place: ft.Control, now: log.Latest) -> ft.Control:
    return kit.row(kit.keyed(ANSWERS, place, expand=True), *log.buttons(now), gap=0, height=theme.TOUCH)


def _table(
    table: Callable[[float, float], ft.Control], width: float, height: float, least: tuple[float, float]
) -> ft.Control:
    scale = min(1, width / least[0], height / least[1])
    drawn = table(width / scale, height / scale)
    return kit.keyed("table", drawn, **kit.zoomed(scale, width, height))


def _question(ui: Ui, width: float, room: float, **place: float) -> ft.Control | None:
    """As tall as its words. One with choices of its own fills the `room` and scrolls if that is small."""
    question = ui.answers.question
    if question is None or not question.title:
        return None
    scale = theme.LARGE_TEXT if ui.large_text and not ui.is_wide else 1
    scrolls = question.keys and room / scale < TALL_QUESTION
    return kit.keyed(
        "question",
        panels.question(question, scrolls=scrolls),
        width=width / scale,
        height=room / scale if scrolls else None,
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
    if width > height:
        room, least = (width - SIDE_WIDTH, height), least or WIDE_RING_ROOM
        question, side = _side_by_side(ui, width, height, dock, aside)
    else:
        room, least = (width, height - (len(dock) + 1) * (theme.TOUCH + GAP)), least or RING_ROOM
        question, side = _underneath(ui, width, room[1], height - room[1], dock)
    # A stack of their own, so that a question which covers the table casts no doubt on a tap in the dock.
    covered = ft.Stack(kit.present([_table(table, *room, least), question]), width=room[0], height=room[1])
    return ft.Stack(kit.present([covered, *side]), width=width, height=height, key=STAGE)


def _underneath(ui: Ui, width: float, top: float, height: float, dock: Sequence[ft.Control]) -> Around:
    rows = kit.column(_strip(ui), *dock, gap=GAP)
    question = _question(ui, width, top, left=0, bottom=0)
    return question, [
        kit.keyed("dock", rows, top=top, width=width, height=height, padding=DOCK_INSET, bgcolor=theme.DESK),
        question and ft.Container(top=top + theme.TOUCH + 2, width=width, height=2, bgcolor=theme.GOLD),
    ]


def _side_by_side(
    ui: Ui, width: float, height: float, dock: Sequence[ft.Control], aside: ft.Control | None
) -> Around:
    sight, question, left = ui.sight, ui.answers.question, width - SIDE_WIDTH
    # A player's dock is too tall to leave room above it.
    has_room = aside is not None or sight.view is None or sight.me is None
    fits_above = has_room and not (question and question.keys)
    earlier = log.recent(ui, sight.recent[1:]) if height > 370 else ft.Container()
    upper = [
        ft.Column(kit.present([kit.keyed("log", earlier, expand=True), aside]), spacing=GAP),
        fits_above and _question(ui, SIDE_WIDTH - 2 * theme.GAP, height, left=0, bottom=0),
    ]
    side = ft.Column(
        [ft.Stack(kit.present(upper), expand=True), _strip(ui), *dock],
        spacing=GAP,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    beside = {"bottom": 0} if has_room else {"top": 0}
    return not fits_above and _question(ui, min(left, QUESTION_WIDTH), height, right=0, **beside), [
        kit.keyed(
            "dock", side, left=left, width=SIDE_WIDTH, height=height, padding=theme.GAP, bgcolor=theme.DESK
        )
    ]
