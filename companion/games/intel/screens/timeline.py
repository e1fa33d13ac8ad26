"""A game as a picture: a line for each seat, time running down, and a row for each thing that happened.

Every row names its seat, so the picture still reads once its heading has scrolled away.
"""

import functools
import math
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.beat_words import fate
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL, counter
from companion.games.intel.screens.shared.room import room_of
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.evening.standings.rows import numbered_pages
from companion.ui.events import part
from companion.ui.player_colours import player_colours
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.beats import Beat
from rules.intel.box import COLOURS, count
from rules.intel.recap import Recap

PAGE_BEATS = 120  # a frame is drawn in one piece, so a longer game has pages
GUTTER = 26  # for turn numbers
LANES_WIDTH, WIDEST_LANE = 162, 36
ROW, TALL_ROW = 24, 36
CAP = 12  # at the top of a lane, in its identity's colour
MARK, EXIT_MARK = 28, 20


class Row(NamedTuple):
    beat: Beat
    caption: str
    is_status: bool  # about leaving or rejoining play, and not about intel
    deciding: bool
    opens_turn: bool
    top: float
    height: float


def _rows(
    ui: Ui, recap: Recap, shown: range, names: Mapping[SeatId, str], top: float, room: float
) -> Iterator[Row]:
    t, size, turn = ui.t, theme.SMALL * kit.text_scale(ui), 0
    for index in shown:
        beat = recap.beats[index]
        kinds = [False] * bool(beat.gained or beat.lost) + [True] * bool(beat.status)
        for is_status in kinds:
            deciding = index == recap.deciding and is_status == kinds[-1]
            caption = _caption(t, beat, is_status, names)
            said = [caption, *[t("fs.recap.deciding")] * deciding]
            lines = sum(math.ceil(kit.ems(each) / (room / size - 1)) for each in said)
            height = max(TALL_ROW if is_status else ROW, math.ceil(kit.CLOSE_LINES * size * lines) + 6)
            yield Row(beat, caption, is_status, deciding, beat.turn_number != turn, top, height)
            top, turn = top + height, beat.turn_number


def _caption(t: Text, beat: Beat, is_status: bool, names: Mapping[SeatId, str]) -> str:
    name = names[beat.seat]
    if is_status:
        return fate(t, beat, names)
    gained, lost = (t.listing([t.term(card) for card in cards]) for cards in (beat.gained, beat.lost))
    return " ".join([name, *([f"+{gained}"] if gained else []), *([f"−{lost}"] if lost else [])])


def _is_downwards(name: str) -> bool:
    """Chinese is written downwards. Anything else is turned on its side."""
    return all(unicodedata.east_asian_width(each) == "W" for each in name)


def _name_ems(name: str) -> float:
    return 1.15 * (len(name) if _is_downwards(name) else kit.ems(name))


def _lane_name(name: str, colour: str, x: float, room: float) -> ft.Control:
    words: ft.Control = kit.close_set("\n".join(name), theme.SMALL, colour, no_wrap=True, centre=True)
    if not _is_downwards(name):
        words = ft.RotatedBox(quarter_turns=3, content=kit.close_set(name, theme.SMALL, colour, no_wrap=True))
    heading = kit.spoken(name, ft.Container(words, alignment=ft.Alignment.BOTTOM_CENTER))
    return ft.Container(heading, left=x - 9, top=0, width=18, height=room + 6)


def _lane(seat: SeatId, x: float, colour: str, rows: list[Row], starts_out: bool) -> Iterator[ft.Control]:
    """A seat's line runs only while it is in play."""
    changes = (row.top + row.height / 2 for row in rows if row.is_status and row.beat.seat == seat)
    ends = [rows[0].top - 6, *changes, rows[-1].top + rows[-1].height + 6][starts_out:]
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
    for killer in beat.killers:
        start = places[killer]
        yield ft.Container(
            left=min(x, start), top=middle - 1, width=abs(x - start), height=2, bgcolor=theme.ALERT
        )
        yield ft.Container(
            left=start - 4, top=middle - 4, width=8, height=8, border_radius=4, bgcolor=theme.ALERT
        )
    icon = {"dead": ft.Icons.CLOSE, "alive": ft.Icons.UNDO}.get(beat.status or "alive", ft.Icons.LOGOUT)
    yield ft.Container(
        ft.Icon(icon, size=EXIT_MARK - 4, color=theme.INK),
        left=x - EXIT_MARK / 2,
        top=middle - EXIT_MARK / 2,
        width=EXIT_MARK,
        height=EXIT_MARK,
        border_radius=EXIT_MARK,
        bgcolor=theme.ALERT if beat.status == "dead" else theme.FADED,
    )


def _row(ui: Ui, row: Row, places: Mapping[SeatId, float], right: float, ink: str) -> ft.Control:
    t, number, caption = ui.t, row.beat.turn_number, row.caption
    colour = theme.ALERT if row.is_status and row.beat.status == "dead" else ink
    words = kit.column(
        row.deciding and kit.close_set(t("fs.recap.deciding"), theme.SMALL, theme.GOLD),
        kit.close_set(caption, theme.SMALL, colour),
        gap=0,
    )
    layers = [
        row.opens_turn and kit.close_set(str(number), theme.SMALL, theme.FADED, left=2, top=5),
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


def _picture(ui: Ui, recap: Recap, shown: range, names: Mapping[SeatId, str]) -> ft.Control:
    statuses = {beat.seat: beat.status for beat in recap.beats[: shown.start] if beat.status}
    seats, colours = recap.end.seats, player_colours(names)
    name_room = theme.SMALL * kit.text_scale(ui) * max(_name_ems(names[seat.seat]) for seat in seats)
    lane = min(WIDEST_LANE, LANES_WIDTH / len(seats))
    right = GUTTER + lane * len(seats) + 6
    room = room_of(ui).column - right - 8
    rows = list(_rows(ui, recap, shown, names, name_room + CAP + 16, room))
    places = {seat.seat: GUTTER + lane * (index + 0.5) for index, seat in enumerate(seats)}
    layers: list[ft.Control] = []
    for seat in seats:
        x, colour = places[seat.seat], colours[seat.seat].bright
        fill = IDENTITY_FILL.get(seat.identity or "", theme.RULE)
        cap = ft.Container(left=x - CAP / 2, top=name_room + 10, width=CAP, height=CAP, bgcolor=fill)
        layers += _lane_name(names[seat.seat], colour, x, name_room), cap
        layers += _lane(seat.seat, x, colour, rows, statuses.get(seat.seat, "alive") != "alive")
    layers += (_row(ui, row, places, right, colours[row.beat.seat].bright) for row in rows)
    picture = ft.Stack(layers, height=rows[-1].top + rows[-1].height + 12)
    return ft.Container(picture, bgcolor=theme.DESK, border_radius=8)


@part
def _page(ui: Ui, game: PastGame, recap: Recap, shown: range, screen: object) -> ft.Control:
    with ui.worded_for(game.game):
        return _picture(ui, recap, shown, game.names)


@dataclass(eq=False)
class EveryPage:
    game: PastGame
    recap: Recap
    page: int = 0

    def __call__(self, ui: Ui) -> Panel | None:
        if ui.sight.archive.last_step(self.game.id) is None:
            return None
        t, beats, page = ui.t, range(len(self.recap.beats)), self.page
        footer = numbered_pages(
            t, page, math.ceil(len(beats) / PAGE_BEATS), functools.partial(setattr, self, "page")
        )
        body = [
            _page(
                ui, self.game, self.recap, beats[page * PAGE_BEATS :][:PAGE_BEATS], (ui.width, ui.large_text)
            )
        ]
        return Panel(t("fs.recap.timeline"), body, footer=footer, page=True, lasting=True, subject=str(page))


def draw(ui: Ui, game: PastGame, recap: Recap) -> ft.Control:
    """A long game shows how it ended, and the rest is a tap away."""
    shown = range(len(recap.beats))[-PAGE_BEATS:]
    label = ui.t("fs.recap.from_the_start", count=shown.start)
    earlier = shown.start and kit.button(label, lambda: ui.open(EveryPage(game, recap)), key="from-the-start")
    return kit.column(earlier, _picture(ui, recap, shown, game.names))
