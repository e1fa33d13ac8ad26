"""The diagrams, in ink on paper. Shapes are SVG, but words are laid over them, as Flet's SVG has no fonts."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from companion.text import Text
from companion.ui import theme
from companion.ui.lesson import Goal, Lesson, Route

WIDTH = 316
INK, FADED, RED, WHITE = theme.PAPER_INK, theme.PAPER_FADED, theme.STAMP, "#fffaf0"
STAGE_HEIGHT, ROUTE_HEIGHT = 68, 112
SEATS, RING = 5, 41
Point = tuple[float, float]


class Label(NamedTuple):
    """Words that are centred from top to bottom in a box, and shrink to fit it."""

    text: str
    left: float
    top: float
    width: float
    height: float
    size: float = 13
    colour: str = INK
    centre: bool = False
    bold: bool = False


Mark = str | Label  # an SVG element, or words


class Diagram(NamedTuple):
    height: float
    svg: str
    labels: tuple[Label, ...]


def _diagram(height: float, marks: list[Mark]) -> Diagram:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" fill="none" stroke="{INK}"'
        ' stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(each for each in marks if isinstance(each, str))}</svg>"
    )
    return Diagram(height, svg, tuple(each for each in marks if isinstance(each, Label)))


def _at(x: float, y: float, shapes: str, turn: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) rotate({turn:.0f}) scale({scale})">{shapes}</g>'


def _card(fill: str = WHITE, face: str = "") -> str:
    return f'<rect x="-8" y="-11" width="16" height="22" rx="2" fill="{fill}"/>{face}'


def _arrow(*points: Point, bend: Point | None = None, colour: str = RED, dashed: bool = False) -> str:
    """Through the points, or from the first to the last in a curve towards `bend`."""
    (x, y), (from_x, from_y) = points[-1], bend or points[-2]
    stops = [f"{each[0]:.1f} {each[1]:.1f}" for each in points]
    path = f"{stops[0]}Q{from_x:.1f} {from_y:.1f} {stops[-1]}" if bend else "L".join(stops)
    dashes = ' stroke-dasharray="2 5"' if dashed else ""
    head = _at(
        x,
        y,
        f'<path d="M1 0l-6 3.4v-6.8z" fill="{colour}"/>',
        math.degrees(math.atan2(y - from_y, x - from_x)),
    )
    return f'<g stroke="{colour}"><path d="M{path}" stroke-width="2"{dashes}/>{head}</g>'


BACK = _card(FADED, f'<path d="M0-6l4 6-4 6-4-6z" stroke="{WHITE}" stroke-width="1"/>')
FACE = _card(
    face=f'<circle cy="-3" r="3.6" fill="{RED}" stroke="none"/><path d="M-4 4h8M-4 7h5" stroke-width="1"/>'
)
DECK = _at(2, 2, _card()) + BACK
FAN = _at(-9, 2, _card(), -20) + _at(0, -1, _card()) + _at(9, 2, FACE, 20)
STAR = f'<path d="M0-15l4 11 11 4-11 4-4 11-4-11-11-4 11-4z" fill="{theme.GOLD}"/>'
HEAP = _at(-3, 1, _card(), -60) + _at(2, 0, FACE, 25)
# By phase, each about 40 across and centred on the origin.
PICTOGRAMS = {
    "draw": _at(-7, 0, DECK) + _arrow((12, 11), (12, -11)),
    "play": FAN,
    "play_again": FAN,
    "send": _at(-9, 0, BACK) + _arrow((3, 0), (18, 0)),
    "contest": BACK + _arrow((-10, -6), (-20, -6)) + _arrow((10, 6), (20, 6)),
    "receive": _at(9, 0, FACE) + _arrow((-18, 0), (-4, 0)),
    "recruit": _at(5, -2, FACE)
    + f'<circle cx="-6" cy="6" r="8" fill="{theme.GOLD}"/><path d="M-8 4h4v4h-4z"/>',
    "discard": _at(-5, 0, HEAP) + _arrow((15, -11), (15, 11)),
    "end": f'<path d="M-8 15v-29"/><path d="M-8-13h21l-5 7 5 7h-21z" fill="{RED}"/>',
}


def turn(lesson: Lesson) -> Diagram:
    """The phases from top to bottom, and the way back to the top for the next player."""
    marks: list[Mark] = []
    x, end = 46, len(lesson.stages) * STAGE_HEIGHT
    for index, stage in enumerate(lesson.stages):
        y = index * STAGE_HEIGHT + 28
        marks += [
            f'<circle cx="{x}" cy="{y}" r="25" fill="#f6eeda" stroke="{FADED}"/>',
            _at(x, y, PICTOGRAMS.get(stage.id, STAR)),
            Label(f"{index + 1}  {stage.name}", 82, y - 27, WIDTH - 82, 22, 16, bold=True),
            Label(stage.prompt, 82, y - 5, WIDTH - 82, 32, colour=FADED),
        ]
        if index:
            marks.append(_arrow((x, y - STAGE_HEIGHT + 27), (x, y - 28), colour=FADED))
    marks += [
        _arrow((x, end - 13), (x, end + 12), (4, end + 12), (4, 28), (18, 28)),
        Label(lesson.next_turn, 58, end - 4, WIDTH - 58, 32, 14, RED, bold=True),
    ]
    return _diagram(end + 30, marks)


def _route(t: Text, route: Route, top: float) -> Iterator[Mark]:
    """The sender sits at the bottom, so their right hand is the reader's."""
    x, y, way = 58, top + 52, -1 if route.way == "left" else 1

    def place(seat: float, radius: float = RING) -> Point:
        angle = math.tau * seat / SEATS * way
        return x + radius * math.sin(angle), y + radius * math.cos(angle)

    for seat in range(SEATS):
        yield _at(*place(seat), f'<circle r="{8 if seat else 12}" fill="{WHITE if seat else INK}"/>')
    yield Label(t("teach.you"), x - 12, y + RING - 12, 24, 24, 11, WHITE, centre=True)
    card = FACE if route.face_up else BACK
    if route.way == "across":
        yield _arrow((x + 8, y + 27), (x + 24, y - 21))
        yield _arrow((x + 14, y - 26), (x - 3, y + 26), colour=FADED, dashed=True)
        yield _at(x - 13, y - 4, card, scale=1.15)
    else:
        for seat in range(SEATS):
            start, end = seat + (0.22 if seat else 0.3), seat + (0.76 if seat < SEATS - 1 else 0.7)
            bend = place((start + end) / 2, RING * 1.06)
            yield _arrow(place(start), place(end), bend=bend, colour=FADED if seat else RED, dashed=seat > 0)
        yield _at(x, y - 2, card, scale=1.3)
    yield Label(route.name, 120, top + 10, WIDTH - 120, 22, 16, bold=True)
    yield Label(route.detail, 120, top + 33, WIDTH - 120, 62, colour=FADED)
    yield f'<path d="M0 {top + ROUTE_HEIGHT - 2}H{WIDTH}" stroke="#c9bb9c" stroke-width="1"/>'


def _goal(goal: Goal, left: float, top: float, width: float) -> Iterator[Mark]:
    for index in range(goal.cards):
        x = left + width / 2 + (index - (goal.cards - 1) / 2) * 22
        yield _at(x, top + 14, _card(goal.colour), scale=1.15)
        yield Label(goal.mark, x - 9, top + 4, 18, 20, 12, WHITE, centre=True)
    yield Label(goal.outcome, left + 2, top + 29, width - 4, 44, 12, centre=True, bold=True)


def _circle(lesson: Lesson) -> Iterator[Mark]:
    """Clockwise from the top left. The first pile only feeds the circle, so the last leads to the second."""
    (market, deck, hand, heap), pictures = lesson.piles, (PICTOGRAMS["recruit"], DECK, FAN, HEAP)
    places = ((48, 50), (WIDTH - 62, 50), (WIDTH - 62, 290), (48, 290))
    for pile, picture, (x, y) in zip(lesson.piles, pictures, places, strict=True):
        yield _at(x, y, picture, scale=1.9)
        yield Label(pile.name, x - 48, y + 32, 96, 34, 15, centre=True, bold=True)
    yield from (_arrow((90, 58), (222, 58)), Label(market.onward, 88, 8, 136, 44, colour=RED, centre=True))
    yield from (_arrow((240, 122), (240, 252)), Label(deck.onward, 246, 140, 70, 90, colour=RED))
    yield from (_arrow((208, 290), (90, 290)), Label(hand.onward, 96, 296, 110, 46, colour=RED, centre=True))
    yield _arrow((78, 256), (212, 110), colour=FADED, dashed=True)
    yield Label(heap.onward, 14, 140, 120, 60, colour=FADED, centre=True)


def travel(t: Text, lesson: Lesson) -> Diagram:
    marks: list[Mark] = list(_circle(lesson)) if lesson.piles else []
    top = 362 if lesson.piles else 0
    for route in lesson.routes:
        marks += _route(t, route, top)
        top += ROUTE_HEIGHT
    marks.append(Label(lesson.travel_note, 0, top, WIDTH, 50, colour=RED, centre=True))
    for index, goal in enumerate(lesson.goals):
        width = WIDTH / len(lesson.goals)
        marks += _goal(goal, index * width, top + 52, width)
    return _diagram(top + (126 if lesson.goals else 52), marks)
