"""A game as a picture: a line for each seat, time running down, and a row for each thing that happened.

Every row names its seat, so the picture still reads once its heading has scrolled away.
"""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import flet as ft

from companion.games.intel.shared.pieces import IDENTITY_FILL, counter
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, count
from rules.intel.recap import Beat, Recap

GUTTER = 26  # for turn numbers
LANES_WIDTH, WIDEST_LANE = 162, 36
NAMES_HEIGHT = 72
DOWNWARDS = 7  # characters in one column of a name
CAPTION_WIDTH = 132  # on a 360 px page
ROW, TALL_ROW, BANNER = 24, 36, 16
MARK, EXIT_MARK = 27, 20
CLOSE_SET = ft.TextStyle(height=1.15, letter_spacing=0)


class Row(NamedTuple):
    beat: Beat
    is_status: bool  # about leaving or rejoining play, and not about intel
    deciding: bool
    opens_turn: bool
    top: float
    height: float


def _rows(recap: Recap) -> Iterator[Row]:
    top, turn = float(NAMES_HEIGHT + 6), 0
    for index, beat in enumerate(recap.beats):
        kinds = [False] * bool(beat.gained or beat.lost) + [True] * bool(beat.status)
        for is_status in kinds:
            deciding = index == recap.deciding and is_status == kinds[-1]
            height = (TALL_ROW if is_status else ROW) + BANNER * deciding
            yield Row(beat, is_status, deciding, beat.turn_number != turn, top, height)
            top, turn = top + height, beat.turn_number


def _caption(t: Text, row: Row, names: Mapping[SeatId, str]) -> str:
    beat, name = row.beat, names[row.beat.seat]
    if row.is_status and beat.killer:
        return t("fs.recap.killed", name=name, killer=names[beat.killer])
    if row.is_status:
        return t(f"fs.recap.{beat.status}", name=name)
    gained, lost = (t.listing([t.term(card) for card in cards]) for cards in (beat.gained, beat.lost))
    return " ".join([name, *([f"+{gained}"] if gained else []), *([f"−{lost}"] if lost else [])])


def _lane_name(name: str, x: float) -> ft.Control:
    """Chinese is written downwards, in two columns if need be. Anything else is turned on its side."""
    room = NAMES_HEIGHT - 6
    words: ft.Control = ft.RotatedBox(quarter_turns=3, content=kit.fitted(name, 12, theme.TEXT, room, 1.4))
    if all(unicodedata.east_asian_width(each) == "W" for each in name):
        columns = [name] if len(name) <= DOWNWARDS else [name[DOWNWARDS:], name[:DOWNWARDS]]
        size = min(12, room / len(columns[-1]) / 1.15, 16 / len(columns))
        words = kit.row(
            *(kit.text("\n".join(each), size, style=CLOSE_SET) for each in columns),
            gap=0,
            tight=True,
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
    heading = kit.spoken(name, ft.Container(words, alignment=ft.Alignment.BOTTOM_CENTER))
    return ft.Container(heading, left=x - 8, top=4, width=16, height=NAMES_HEIGHT - 6)


def _lane(seat: SeatId, x: float, colour: str, rows: list[Row]) -> Iterator[ft.Control]:
    """A seat's line runs only while it is in play."""
    changes = (row.top + row.height / 2 for row in rows if row.is_status and row.beat.seat == seat)
    ends = [NAMES_HEIGHT, *changes, rows[-1].top + rows[-1].height + 6]
    for start, end in zip(ends[::2], ends[1::2], strict=False):
        yield ft.Container(left=x - 1, top=start, width=2, height=end - start, bgcolor=colour, opacity=0.7)


def _marks(ui: Ui, row: Row, places: Mapping[SeatId, float], right: float) -> Iterator[ft.Control]:
    beat, x, middle = row.beat, places[row.beat.seat], row.height / 2
    if not row.is_status:
        changed = [colour for colour in COLOURS if count((*beat.gained, *beat.lost), colour)]
        width = MARK * len(changed)
        counters = kit.row(*(counter(ui.t, colour, count(beat.held, colour)) for colour in changed), gap=0)
        left = max(GUTTER - 6, min(x - width / 2, right - width))
        yield ft.Container(counters, left=left, top=middle - 10, bgcolor=None if row.deciding else theme.DESK)
        return
    if beat.killer:
        start = places[beat.killer]
        yield ft.Container(
            left=min(x, start), top=middle - 1, width=abs(x - start), height=2, bgcolor=theme.ALERT
        )
        yield ft.Container(
            left=start - 4, top=middle - 4, width=8, height=8, border_radius=4, bgcolor=theme.ALERT
        )
    icon = {"dead": ft.Icons.CLOSE, "left": ft.Icons.LOGOUT, "alive": ft.Icons.UNDO}[beat.status or "alive"]
    yield ft.Container(
        ft.Icon(icon, size=EXIT_MARK - 4, color=theme.INK),
        left=x - EXIT_MARK / 2,
        top=middle - EXIT_MARK / 2,
        width=EXIT_MARK,
        height=EXIT_MARK,
        border_radius=EXIT_MARK,
        bgcolor=theme.ALERT if beat.status == "dead" else theme.FADED,
    )


def _row(
    ui: Ui, row: Row, names: Mapping[SeatId, str], places: Mapping[SeatId, float], right: float
) -> ft.Control:
    t, number = ui.t, row.beat.turn_number
    caption = _caption(t, row, names)
    colour = theme.ALERT if row.is_status and row.beat.status == "dead" else theme.TEXT
    room = CAPTION_WIDTH - max(0, theme.PAGE_WIDTH - ui.width)
    words = kit.column(
        row.deciding and kit.line(t("fs.recap.deciding"), 12, theme.GOLD, style=CLOSE_SET),
        kit.fitted(caption, 12, colour, room, 2.6 if row.is_status else 1.7, centre=False),
        gap=0,
    )
    layers = [
        row.opens_turn and kit.text(str(number), 10.5, theme.FADED, left=3, top=3),
        *_marks(ui, row, places, right),
        ft.Container(words, left=right + 2, right=2, top=0, bottom=0, alignment=ft.Alignment.CENTER_LEFT),
    ]
    what = t.listing([caption, t("fs.recap.deciding")]) if row.deciding else caption
    rule = ft.Border(top=ft.BorderSide(1, theme.RAISED)) if row.opens_turn else None
    return ft.Container(
        kit.spoken(t("fs.recap.spoken", number=number, what=what), ft.Stack(kit.present(layers))),
        left=0,
        right=0,
        top=row.top,
        height=row.height,
        bgcolor=ft.Colors.with_opacity(0.18, theme.GOLD) if row.deciding else None,
        foreground_decoration=ft.BoxDecoration(border=ft.Border.all(1, theme.GOLD) if row.deciding else rule),
    )


def draw(ui: Ui, recap: Recap, names: Mapping[SeatId, str]) -> ft.Control:
    seats, rows = recap.end.seats, list(_rows(recap))
    lane = min(WIDEST_LANE, LANES_WIDTH / len(seats))
    places = {seat.seat: GUTTER + lane * (index + 0.5) for index, seat in enumerate(seats)}
    layers: list[ft.Control] = []
    for seat in seats:
        x = places[seat.seat]
        layers.append(_lane_name(names[seat.seat], x))
        layers += _lane(seat.seat, x, IDENTITY_FILL.get(seat.identity or "", theme.RULE), rows)
    layers += (_row(ui, row, names, places, GUTTER + lane * len(seats) + 6) for row in rows)
    picture = ft.Stack(layers, height=rows[-1].top + rows[-1].height + 12)
    return ft.Container(picture, bgcolor=theme.DESK, border_radius=8)
