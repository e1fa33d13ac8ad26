"""Where everything lies on the stage, in the page's own pixels."""

import functools
from typing import NamedTuple

from companion.ui import theme
from rules.intel.box import COLOURS, DECISIVE, Colour

Point = tuple[float, float]

# How many tiles go along the bottom, each side and the top, by table size.
WIDE = {2: (0, 1, 0), 3: (1, 0, 2), 4: (1, 1, 1), 5: (1, 1, 2)}
WIDE |= {6: (2, 1, 2), 7: (2, 1, 3), 8: (2, 1, 4), 9: (3, 1, 4)}
UPRIGHT = WIDE | {2: (1, 0, 1), 6: (1, 2, 1), 7: (1, 2, 2), 8: (1, 3, 1), 9: (1, 3, 2)}
# These are multiplied by a plan's `unit`.
GAP = 14
MIDDLE_WIDTH, MIDDLE_HEIGHT = 550, 250  # enough for a question
TALLEST_MIDDLE = 320
LOWEST_TILE = 130
DOCK_HEIGHT = 3 * theme.TOUCH + 12


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, by: float) -> "Rect":
        return Rect(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def divided(self, by: float) -> "Rect":
        return Rect(*(round(each / by, 1) for each in self))


class Inside(NamedTuple):
    """A tile's parts, measured from its own corner. The slots are a row for each colour."""

    caption: Rect
    slots: Rect

    @property
    def is_stacked(self) -> bool:
        return self.slots.top >= self.caption.bottom

    @property
    def slot_size(self) -> float:
        """Of the shape that is drawn in a cell."""
        return round(0.86 * min(self.slots.width / DECISIVE, self.slots.height / len(COLOURS)))

    def cell(self, colour: Colour, index: int) -> Rect:
        """Intel beyond the last slot is heaped on it."""
        width, height = self.slots.width / DECISIVE, self.slots.height / len(COLOURS)
        column, row = min(index, DECISIVE - 1), COLOURS.index(colour)
        return Rect(self.slots.left + column * width, self.slots.top + row * height, width, height)


class Plan(NamedTuple):
    room: Rect
    unit: float  # how much larger than on a laptop everything is
    tiles: tuple[Rect, ...]  # all of one size, in the order of play: anticlockwise from the bottom
    inside: Inside
    middle: Rect
    dock: Rect


def below_bar(width: float, height: float, foot: float = 0) -> Rect:
    """The room that a page of this size has for its board. `foot` is a caption's height, before zooming."""
    factor = theme.zoom(width, height)
    return Rect(0, theme.BAR * factor, width, height - (theme.BAR + foot) * factor)


@functools.lru_cache(maxsize=64)
def plan(count: int, room: Rect) -> Plan:
    """Tiles go round the edge, and leave the bottom right corner to the dock."""
    is_wide = room.width > room.height
    unit = max(1, min(room.width / 1280, room.height / 640) if is_wide else room.width / 800)
    gap, area = GAP * unit, room.inset(0.75 * GAP * unit)
    bottom, side, top = (WIDE if is_wide else UPRIGHT)[count]
    width, height = _wide_tile(area, unit, top) if is_wide else _upright_tile(area, unit, side)
    dock_width = min(width, (area.width - 2 * width - 3 * gap) / 2) if bottom == 2 else width
    dock = Rect(area.right - dock_width, area.bottom - DOCK_HEIGHT * unit, dock_width, DOCK_HEIGHT * unit)

    def spread(tiles: int, start: float, end: float, size: float) -> list[float]:
        """Their near edges, about the middle of the span."""
        step = size + min(3 * gap, (end - start - tiles * size) / max(1, tiles - 1))
        first = (start + end - size - (tiles - 1) * step) / 2
        return [first + index * step for index in range(tiles)]

    upper = area.top + (height + gap) * bool(top)
    lower = area.bottom - (height + gap) * bool(bottom)
    start = area.left + (dock.width + gap) * (bottom < 3)  # centred, unless they need the other corner
    along_bottom = [(x, area.bottom - height) for x in spread(bottom, start, dock.left - gap, width)]
    down_side = spread(side, upper, min(lower, dock.top - gap) if bottom else lower, height)
    corners = [
        *along_bottom[bottom // 2 :],
        *((area.right - width, y) for y in reversed(down_side)),
        *((x, area.top) for x in reversed(spread(top, area.left, area.right, width))),
        *((area.left, y) for y in down_side),
        *along_bottom[: bottom // 2],
    ]
    beside = (width + gap) * bool(is_wide or side)
    tall = min(lower - upper, (TALLEST_MIDDLE if is_wide else 2 * MIDDLE_HEIGHT) * unit)
    middle = Rect(area.left + beside, (upper + lower - tall) / 2, area.width - 2 * beside, tall)
    tiles = tuple(Rect(x, y, width, height) for x, y in corners)
    return Plan(room, unit, tiles, _inside(width, height), middle, dock)


def _wide_tile(area: Rect, unit: float, along_top: int) -> tuple[float, float]:
    """Four go across and three down. Fewer are wider, as far as the middle can spare it."""
    gap = GAP * unit
    width = (area.width - 3 * gap) / 4
    if along_top < 4:
        width = max(width, min(1.12 * width, (area.width - MIDDLE_WIDTH * unit) / 2 - gap))
    if not along_top:
        return width, min(1.05 * width, area.height - 2 * (DOCK_HEIGHT * unit + gap))
    height = min(0.95 * width, area.height / 3 - gap, (area.height - MIDDLE_HEIGHT * unit) / 2 - gap)
    return width, max(height, LOWEST_TILE * unit)


def _upright_tile(area: Rect, unit: float, down_side: int) -> tuple[float, float]:
    gap, rows = GAP * unit, 2 + max(down_side, 1)
    width = (area.width - 2 * gap) / 3
    return width, min(1.05 * width, (area.height - (rows - 1) * gap) / rows)


def _inside(width: float, height: float) -> Inside:
    """The name stands beside the slots in a low tile, and over them in a tall one."""
    edge = 0.045 * min(width, height)
    if width > 1.3 * height:
        across = min(height - 2 * edge, 0.49 * width)
        slots = Rect(width - edge - across, edge, across, height - 2 * edge)
        return Inside(Rect(0, 0, slots.left, height), slots)
    top = 0.33 * height
    return Inside(Rect(0, 0, width, top), Rect(edge, top, width - 2 * edge, height - top - edge))
