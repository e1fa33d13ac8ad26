"""Small pictures in ink, for paper. They hold no words, since Flet's SVG has no fonts."""

import math

from companion.ui import theme
from companion.ui.lesson import Route

INK, FADED, RED, BLUE, WHITE = theme.PAPER_INK, theme.PAPER_FADED, theme.STAMP, "#2f6fb5", "#fffaf0"
FIGURE, STEP, RING = (72, 34), (54, 62), (108, 108)  # each kind's width and height
SEATS, RADIUS = 5, 41
Point = tuple[float, float]


def _svg(size: tuple[int, int], shapes: str) -> str:
    """With the origin at its centre."""
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="none" stroke="{INK}"'
        f' stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">'
        f"{_at(width / 2, height / 2, shapes)}</svg>"
    )


def _at(x: float, y: float, shapes: str, turn: float = 0, scale: float = 1) -> str:
    more = f" rotate({turn:.0f})" * bool(turn) + f" scale({scale})" * (scale != 1)
    return f'<g transform="translate({x:.4g} {y:.4g}){more}">{shapes}</g>'


def _card(fill: str = WHITE, face: str = "") -> str:
    return f'<rect x="-8" y="-11" width="16" height="22" rx="2" fill="{fill}"/>{face}'


def _disc(radius: float, fill: str = WHITE) -> str:
    return f'<circle r="{radius}" fill="{fill}"/>'


def _arrow(start: Point, end: Point, bend: Point | None = None, *, faint: bool = False) -> str:
    """Straight, or in a curve towards `bend`."""
    (x, y), (from_x, from_y), colour = end, bend or start, FADED if faint else RED
    way = f"Q{from_x:.4g} {from_y:.4g} " if bend else "L"
    dashes = ' stroke-dasharray="2 5"' * faint
    line = f'<path d="M{start[0]:.4g} {start[1]:.4g}{way}{x:.4g} {y:.4g}" stroke-width="2"{dashes}/>'
    angle = math.degrees(math.atan2(y - from_y, x - from_x))
    head = _at(x, y, f'<path d="M1 0l-6 3.4v-6.8z" fill="{colour}"/>', angle)
    return f'<g stroke="{colour}">{line}{head}</g>'


def _three(shape: str) -> str:
    return "".join(_at(x, 0, shape) for x in (-23, 0, 23))


def _to_neighbour(card: str, way: int) -> str:
    return _at(-23 * way, 0, card) + _arrow((-10 * way, 0), (13 * way, 0)) + _at(25 * way, 0, _disc(7))


def _god(energy: int) -> str:
    inks = [RED] * energy + ["#c9bb9c"] * (4 - energy)
    bars = (
        f'<path d="M{6 + 7 * n} 9V{-3 * n}" stroke="{ink}" stroke-width="4"/>' for n, ink in enumerate(inks)
    )
    return _at(-16, 0, STAR if energy else STAR.replace(theme.GOLD, "none")) + "".join(bars)


BACK = _card(FADED, f'<path d="M0-6l4 6-4 6-4-6z" stroke="{WHITE}" stroke-width="1"/>')
FACE = _card(
    face=f'<circle cy="-3" r="3.6" fill="{RED}" stroke="none"/><path d="M-4 4h8M-4 7h5" stroke-width="1"/>'
)
DECK = _at(2, 2, _card()) + BACK
FAN = _at(-9, 2, _card(), -20) + _at(0, -1, _card()) + _at(9, 2, FACE, 20)
STAR = f'<path d="M0-15l4 11 11 4-11 4-4 11-4-11-11-4 11-4z" fill="{theme.GOLD}"/>'
HEAP = _at(-3, 1, _card(), -60) + _at(2, 0, FACE, 25)
COIN = _disc(8, theme.GOLD) + '<path d="M-2-2h4v4h-4z"/>'
# By the name of a phase, a pile or a figure. Each is centred on the origin.
SHAPES = {
    "draw": _at(-7, 0, DECK) + _arrow((12, 11), (12, -11)),
    "play": FAN,
    "play_again": FAN,
    "send": _at(-9, 0, BACK) + _arrow((3, 0), (18, 0)),
    "contest": BACK + _arrow((-10, -6), (-20, -6)) + _arrow((10, 6), (20, 6)),
    "receive": _at(9, 0, FACE) + _arrow((-18, 0), (-4, 0)),
    "recruit": _at(5, -2, FACE) + _at(-6, 6, COIN),
    "discard": _at(-5, 0, HEAP) + _arrow((15, -11), (15, 11)),
    "end": f'<path d="M-8 15v-29"/><path d="M-8-13h21l-5 7 5 7h-21z" fill="{RED}"/>',
    "offer": _at(5, -2, FACE) + _at(-6, 6, COIN),
    "deck": DECK,
    "hand": FAN,
    "discards": HEAP,
    "shuffle": _at(-20, 0, HEAP) + _arrow((-2, 0), (12, 0)) + _at(24, 0, DECK),
    "red": _three(f'<circle r="10" fill="{RED}" stroke="none"/>'),
    "blue": _three(
        f'<path d="M-10 10V0A10 10 0 0 1 0-10h10V0A10 10 0 0 1 0 10z" fill="{BLUE}" stroke="none"/>'
    ),
    "black": _three(f'<path d="M-9-9H9V9H-9z" fill="{theme.INK}"/>'),
    "right": _to_neighbour(BACK, 1),
    "left": _to_neighbour(BACK, -1),
    "open": _to_neighbour(FACE, 1),
    "across": _at(-26, 3, BACK)
    + "".join(_at(x, 8, _disc(5)) for x in (-4, 11))
    + _at(28, 7, _disc(7))
    + _arrow((-14, -6), (22, -5), (4, -22)),
    "god": _god(4),
    "wounded": _god(2),
    "fallen": _god(0),
}


def figure(name: str) -> str:
    return _svg(FIGURE, SHAPES[name])


def step(name: str) -> str:
    """One of a chain, which points on to the next."""
    disc = f'<circle r="25" fill="#f6eeda" stroke="{FADED}"/>'
    onward = f'<path d="M-4 25h8l-4 4.5z" fill="{FADED}" stroke="{FADED}"/>'
    return _svg(STEP, _at(0, -4, disc + SHAPES.get(name, STAR)) + onward)


def ring(route: Route) -> str:
    """The sender is the gold seat at the bottom, so their right hand is the reader's."""
    way, card = -1 if route.way == "left" else 1, FACE if route.face_up else BACK

    def place(seat: float, radius: float = RADIUS) -> Point:
        angle = math.tau * seat / SEATS * way
        return round(radius * math.sin(angle), 1), round(radius * math.cos(angle), 1)

    shapes = [_at(*place(seat), _disc(8) if seat else _disc(11, theme.GOLD)) for seat in range(SEATS)]
    if route.way == "across":
        there, back = _arrow((8, 27), (24, -21)), _arrow((14, -26), (-3, 26), faint=True)
        return _svg(RING, "".join([*shapes, there, back, _at(-13, -4, card, scale=1.15)]))
    for seat in range(SEATS):
        start, end = seat + (0.22 if seat else 0.3), seat + (0.76 if seat < SEATS - 1 else 0.7)
        bend = place((start + end) / 2, RADIUS * 1.06)
        shapes.append(_arrow(place(start), place(end), bend, faint=seat > 0))
    return _svg(RING, "".join([*shapes, _at(0, -2, card, scale=1.3)]))
