"""Intel and its arrows as SVG. Points are complex numbers. SVG has no fonts here, so it holds no words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.shared.pieces import EDGE, FILL
from companion.ui import theme
from rules.intel.box import COLOURS, Colour, Intel, has_colour

# Each is two units across. Red is round, blue is a leaf, black is square.
SHAPES = {
    "red": "M-1 0A1 1 0 0 1 1 0A1 1 0 0 1-1 0Z",
    "blue": "M-1 1V.1Q-1-1 .1-1H1V-.1Q1 1-.1 1Z",
    "black": "M-.88-.88H.88V.88H-.88Z",
}


class Ground(NamedTuple):
    """The inks that show on one background."""

    lines: Mapping[str, str]
    outlines: Mapping[str, str]


ON_PAPER = Ground({**FILL, "black": theme.PAPER_INK}, dict.fromkeys(COLOURS, theme.PAPER))
ON_DESK = Ground(EDGE, EDGE)


def colours(intel: Intel) -> list[Colour]:
    return [colour for colour in COLOURS if has_colour(intel, colour)]


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1j


def xy(*points: complex) -> str:
    return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)


def token(intel: Intel, at: complex, size: float, ground: Ground) -> str:
    """A card of two colours is both shapes, overlapping."""
    both = colours(intel)
    radius, shifts = (size / 2, [0j]) if len(both) == 1 else (size * 0.35, [-1 - 1j, 1 + 1j])
    return "".join(
        f'<path transform="translate({xy(at + shift * size * 0.16)}) scale({radius:.1f})" d="{SHAPES[each]}" '
        f'fill="{FILL[each]}" stroke="{ground.outlines[each]}" stroke-width="{1 / radius:.2f}"/>'
        for each, shift in zip(both, shifts, strict=True)
    )


def arrow(intel: Intel, curve: Sequence[complex], width: float, ground: Ground) -> str:
    """`curve` is a start and three points for each cubic piece. The head stands beyond its end."""
    inks, end = [ground.lines[each] for each in colours(intel)], curve[-1]
    ahead = unit(end - curve[-2]) * head_length(width)
    side = unit(end - curve[0]) * 0.4j * width * (len(inks) - 1)
    lines = (
        f'<path d="M{xy(curve[0] + shift)}C{xy(*(each + shift for each in curve[1:]))}" fill="none" '
        f'stroke="{ink}" stroke-width="{width * 0.7 ** (len(inks) - 1):.1f}"/>'
        for ink, shift in zip(inks, (side, -side), strict=False)
    )
    head = f'<path d="M{xy(end + ahead * 0.48j, end + ahead, end - ahead * 0.48j)}Z" fill="{inks[0]}"/>'
    tail = f'<circle cx="{curve[0].real:.1f}" cy="{curve[0].imag:.1f}" r="{width:.1f}" fill="{inks[0]}"/>'
    return "".join([*lines, head, tail])


def head_length(width: float) -> float:
    return 4.5 + 2 * width


def faded(opacity: float, drawn: str) -> str:
    return drawn if opacity == 1 else f'<g opacity="{opacity}">{drawn}</g>'


def image(width: float, height: float, drawn: Iterable[str], says: str | None = None) -> ft.Image:
    box = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}"'
    source = f"<svg {box}>{''.join(drawn)}</svg>"
    return ft.Image(source, width=width, height=height, semantics_label=says, exclude_from_semantics=not says)
