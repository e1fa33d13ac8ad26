"""The layout that every game shares: its table, the log with undo, and the buttons under the thumb."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import kit, panels, theme
from companion.ui.events import once_for_all
from companion.ui.ring import scrolling
from companion.ui.stage import log
from companion.ui.ui import CURRENT, Ui

SIDE_WIDTH, NARROW_SIDE_WIDTH = 270, 250
NARROW_SCREEN = 640
SIDE_INSET = SIDE_GAP = 4
LOG_ROOM = 370  # the height in which the log has room beside the table
GAP = 6
DOCK_INSET = ft.Padding(theme.GAP, 0, theme.GAP, GAP)
STAGE, ANSWERS = "stage", "answers"  # the keys of the whole, and of the place that it keeps for answers
QUESTION_WIDTH, TALL_QUESTION = 330, 360

Around = tuple[kit.Maybe, list[kit.Maybe]]  # the question over the table, and the dock


def notice(text: str) -> ft.Control:
    """A row of the dock with nothing to press."""
    return ft.Container(
        kit.close_set(text, theme.LABEL, theme.FADED, centre=True), height=theme.TOUCH, alignment=kit.CENTRE
    )


def keys(
    first: Sequence[kit.Maybe], second: Sequence[kit.Maybe], wide: bool, *, crowded: bool = False
) -> ft.Control:
    """A row of the dock. Beside the table the dock is narrower, and a crowded row becomes two."""
    ui = CURRENT.get()
    has_height = not (ui.is_stage and ui.sight.me)  # there, a player's own row takes the second's place
    if (
        (wide or (crowded and ui.is_stage))
        and has_height
        and (crowded or len(kit.present([*first, *second])) > 3)
    ):
        return kit.column(kit.row(*first, gap=GAP), kit.row(*second, gap=GAP), gap=GAP)
    return kit.row(*first, *second, gap=GAP)


def strip(ui: Ui) -> ft.Control:
    """The last thing that happened, and undo. The line is no button, so its place is safe for answers."""
    question, now = ui.answers.question, log.latest(ui)
    return _strip_with(question.footer[-1], now) if question and question.footer else _quiet_strip(now)


@once_for_all
def _quiet_strip(now: log.Latest) -> ft.Control:
    return _strip_with(log.last_line(now), now)


def _strip_with(place: ft.Control, now: log.Latest) -> ft.Control:
    return kit.row(kit.keyed(ANSWERS, place, expand=True), *log.buttons(now), gap=0, height=theme.TOUCH)


def _table(
    table: Callable[[float, float], ft.Control], width: float, height: float, least: float
) -> ft.Control:
    drawn = table(width, max(height, least))
    return kit.keyed("table", scrolling(drawn) if height < least else drawn, width=width, height=height)


def _question(ui: Ui, width: float, room: float, **place: float) -> ft.Control | None:
    """As tall as its words. One with choices of its own fills the `room` and scrolls if that is small."""
    question = ui.answers.question
    if question is None or not question.title:
        return None
    scrolls = question.keys and room < TALL_QUESTION * kit.text_scale(ui)
    words = panels.question(question, scrolls=scrolls)
    return kit.keyed("question", words, width=width, height=room if scrolls else None, **place)


def _side_width(width: float) -> float:
    return NARROW_SIDE_WIDTH if width < NARROW_SCREEN else SIDE_WIDTH


def answers_width(ui: Ui) -> float:
    """The room for a question's answers, beside the log's two buttons."""
    width, height = panels.room(ui)
    dock = room_aside(width, height, 0)[0] if width > height else width - 2 * theme.GAP
    return dock - 2 * theme.TOUCH


def room_aside(width: float, height: float, rows: int) -> tuple[float, float]:
    """The room over a dock of so many rows, on a wide screen."""
    inset = 2 * SIDE_INSET
    return _side_width(width) - inset, height - inset - (rows + 1) * (theme.TOUCH + SIDE_GAP)


def draw(
    ui: Ui,
    width: float,
    height: float,
    table: Callable[[float, float], ft.Control],
    dock: Sequence[ft.Control],
    *,
    aside: ft.Control | None = None,
    least_height: float = 0,
) -> ft.Control:
    """`table` has the room that is left, and scrolls if it needs more. A dock's row is one touch high.

    On a wide screen `aside` stands over the dock, and a short question covers it instead of the table.
    """
    if width > height:
        room = width - _side_width(width), height
        question, side = _side_by_side(ui, width, height, dock, aside)
    else:
        room = width, height - (len(dock) + 1) * (theme.TOUCH + GAP)
        question, side = _underneath(ui, width, room[1], height - room[1], dock)
    # A stack of their own, so that a question which covers the table casts no doubt on a tap in the dock.
    covered = kit.present([_table(table, *room, least_height), question])
    layers = [ft.Stack(covered, width=room[0], height=room[1]), *side]
    return ft.Stack(kit.present(layers), width=width, height=height, key=STAGE)


def _underneath(ui: Ui, width: float, top: float, height: float, dock: Sequence[ft.Control]) -> Around:
    rows = kit.column(strip(ui), *dock, gap=GAP)
    question = _question(ui, width, top, left=0, bottom=0)
    return question, [
        kit.keyed("dock", rows, top=top, width=width, height=height, padding=DOCK_INSET, bgcolor=theme.DESK),
        question and ft.Container(top=top + theme.TOUCH + 2, width=width, height=2, bgcolor=theme.GOLD),
    ]


def _side_by_side(
    ui: Ui, width: float, height: float, dock: Sequence[ft.Control], aside: ft.Control | None
) -> Around:
    sight, question, side_width = ui.sight, ui.answers.question, _side_width(width)
    left = width - side_width
    # A player's dock is too tall to leave room above it.
    has_room = aside is not None or (height > LOG_ROOM and (sight.view is None or sight.me is None))
    fits_above = has_room and not (question and question.keys)
    if height > LOG_ROOM:
        earlier = kit.keyed("log", log.recent(ui, sight.recent[1:]), expand=True)
        above: ft.Control = ft.Column(kit.present([earlier, aside]), spacing=GAP)
    else:
        above = scrolling(aside or ft.Container())
    upper = [
        above,
        fits_above and _question(ui, side_width - 2 * SIDE_INSET, height, left=0, bottom=0),
    ]
    side = ft.Column(
        [ft.Stack(kit.present(upper), expand=True), strip(ui), *dock],
        spacing=SIDE_GAP,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    beside = {"bottom": 0} if has_room else {"top": 0}
    return not fits_above and _question(ui, min(left, QUESTION_WIDTH), height, right=0, **beside), [
        kit.keyed(
            "dock", side, left=left, width=side_width, height=height, padding=SIDE_INSET, bgcolor=theme.DESK
        )
    ]
