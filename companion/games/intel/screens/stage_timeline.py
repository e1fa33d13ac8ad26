"""The timeline on the table screen: a lane for each seat, with time running to the right."""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.beat_words import arrival, fate
from companion.games.intel.screens.history import ink
from companion.games.intel.screens.recap import person
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.beats import Arrival, Beat
from rules.intel.box import IDENTITIES, Intel
from rules.intel.recap import Recap

NAME, NUMBERS = 96, 20  # the room for a name, and for the turns above the lanes
LEAST_STEP, MOST_STEP, MOST_LANE = 28, 64, 72
TOKEN, LINE = 20, 2
PAGE = "timeline page"  # in `ui.memory`: a game, and how many pages before its last


class Mark(NamedTuple):
    """One column. With no intel, its seat leaves or rejoins play."""

    beat: Beat
    came: Arrival | None = None
    lost: Intel | None = None
    is_deciding: bool = False

    @property
    def is_status(self) -> bool:
        return not (self.came or self.lost)

    def told(self, t: Text, names: Mapping[SeatId, str]) -> str:
        seat = self.beat.seat
        if self.came:
            what = arrival(t, self.came, seat, names)
        elif self.lost:
            what = t("fs.replay.lost", name=names[seat], intel=t.term(self.lost))
        else:
            what = fate(t, self.beat, names)
        what = t.listing([what, t("fs.recap.deciding")]) if self.is_deciding else what
        return t("fs.recap.spoken", number=self.beat.turn_number, what=what)


def _marks(recap: Recap) -> Iterator[Mark]:
    for index, beat in enumerate(recap.beats):
        marks = [
            *(Mark(beat, came=each) for each in beat.arrivals),
            *(Mark(beat, lost=each) for each in beat.lost),
            *([Mark(beat)] if beat.status else []),
        ]
        yield from marks[:-1]
        yield marks[-1]._replace(is_deciding=index == recap.deciding)


def _stroke(colour: str, width: float, *points: complex) -> str:
    return f'<path d="M{ink.xy(*points)}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def _drawn(mark: Mark, x: float, lanes: Mapping[SeatId, float]) -> str:
    at = complex(x, lanes[mark.beat.seat])
    if mark.came:
        intel, _, sender = mark.came
        shaft = ""
        if sender and sender != mark.beat.seat:
            start = complex(x, lanes[sender])
            end = at - ink.unit(at - start) * (TOKEN / 2 + ink.head_length(LINE) + 1)
            shaft = ink.arrow(intel, [start, start, start, end], LINE, ink.ON_DESK)
        return shaft + ink.token(intel, at, TOKEN, ink.ON_DESK)
    if mark.lost:
        struck = _stroke(theme.TEXT, 2, at - 11 + 11j, at + 11 - 11j)
        return ink.faded(0.45, ink.token(mark.lost, at, TOKEN, ink.ON_DESK)) + struck
    colour = {"dead": theme.ALERT, "alive": theme.GREEN}.get(mark.beat.status or "", theme.FADED)
    arms = (6j, 6) if mark.beat.status == "alive" else (5 + 5j, 5 - 5j)
    disc = f'<circle cx="{x:.1f}" cy="{at.imag:.1f}" r="12" fill="{colour}"/>'
    return disc + "".join(_stroke(theme.INK, 3, at - arm, at + arm) for arm in arms)


def _lane(
    seat: SeatId, y: float, colour: str, marks: Sequence[Mark], shown: range, step: float
) -> Iterator[str]:
    """It runs only while its seat is in play."""
    changes = (at + 0.5 for at, each in enumerate(marks) if each.is_status and each.beat.seat == seat)
    ends = [min(max(at - shown.start, 0), len(shown)) * step for at in (0, *changes, len(marks))]
    for start, end in zip(ends[::2], ends[1::2], strict=False):
        if start < end:
            yield ink.faded(0.55, _stroke(colour, 2, complex(start, y), complex(end, y)))


def _labels_width(ui: Ui) -> float:
    longest = max(kit.ems(ui.t.term(each)) for each in IDENTITIES)
    return NAME + longest * theme.SMALL * theme.LARGE_TEXT + 24


def _picture(
    ui: Ui, game: PastGame, recap: Recap, marks: list[Mark], shown: range, step: float, lane: float
) -> ft.Control:
    t, seats, colours = ui.t, recap.end.seats, player_colours(game.names)
    lanes = {each.seat: NUMBERS + lane * (at + 0.5) for at, each in enumerate(seats)}
    height, under, over, numbers = NUMBERS + lane * len(seats), [], [], []
    for column, at in enumerate(shown):
        mark, left = marks[at], column * step
        if not column or mark.beat.turn_number != marks[at - 1].beat.turn_number:
            under.append(_stroke(theme.RAISED, 1, left, complex(left, height)))
            number = kit.close_set(
                str(mark.beat.turn_number), theme.SMALL, theme.FADED, centre=True, no_wrap=True
            )
            numbers.append(ft.Container(number, left=left, top=3, width=step))
        if mark.is_deciding:
            box = f'x="{left + 1:.1f}" y="1" width="{step - 2:.1f}" height="{height - 2:.0f}" rx="6"'
            under.append(f'<rect {box} fill="{theme.GOLD}" fill-opacity="0.2" stroke="{theme.GOLD}"/>')
        over.append(_drawn(mark, left + step / 2, lanes))
    lines = (
        each for seat, y in lanes.items() for each in _lane(seat, y, colours[seat].bright, marks, shown, step)
    )
    width = step * len(shown)
    drawn = ft.Stack(
        [ink.image(width, height, [*under, *lines, *over]), *numbers], width=width, height=height
    )
    labels = (
        kit.row(
            kit.name(who.name, theme.TITLE, who.colour.bright, NAME, centre=False, expand=True),
            who.badge(theme.SMALL),
            gap=4,
            height=lane,
        )
        for who in (person(t, game, recap, each) for each in seats)
    )
    names = kit.column(ft.Container(height=NUMBERS), *labels, gap=0, width=_labels_width(ui) - 6)
    return kit.row(names, kit.spoken(" / ".join(marks[at].told(t, game.names) for at in shown), drawn), gap=6)


def draw(ui: Ui, game: PastGame, recap: Recap, width: float, height: float) -> ft.Control:
    """A long game has pages, and opens at its end."""
    t, marks, across = ui.t, list(_marks(recap)), width - _labels_width(ui)
    columns = int(across / LEAST_STEP)
    pages = math.ceil(len(marks) / columns)
    read, back = ui.memory.get(PAGE, (None, 0))
    back = min(back, pages - 1) if read == game.id else 0
    shown = range(len(marks))[: len(marks) - back * columns][-columns:]
    step = min(MOST_STEP, across / min(columns, len(marks)))
    lane = min(MOST_LANE, (height - NUMBERS - theme.TOUCH - 4) / len(recap.end.seats))

    def turner(label: str, to: int) -> ft.Control:
        turn = functools.partial(ui.memory.update, {PAGE: (game.id, min(max(to, 0), pages - 1))})
        tone: kit.Tone = "plain" if to in range(pages) else "dim"
        return kit.button(t(f"fs.recap_tab.{label}"), turn, tone=tone, key=label, rapid=True, width=92)

    key = kit.close_set(t("fs.recap_tab.timeline_key"), theme.SMALL, theme.FADED, expand=True)
    turners = [turner("earlier", back + 1), turner("later", back - 1)] if pages > 1 else []
    picture = ft.Container(_picture(ui, game, recap, marks, shown, step, lane), expand=True)
    return ft.Column([picture, kit.row(key, *turners, height=theme.TOUCH)], spacing=4)
