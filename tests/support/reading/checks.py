"""What makes a screen hard to read."""

from companion.ui import theme
from tests.support.reading.layout import Fault, Layout

SIZES = [(320, 568), (360, 640), (390, 844), (568, 320), (1280, 720)]
LEAST_PIXELS = {False: 12, True: 14}
ROUNDING = 0.01
# These may end in "…": the log's latest lines and an entry's opening, each whole a tap away.
PREVIEWS = {"log", "answers", "preview"}


def _may_be_cut(fault, names):
    return fault.kind == "ellipsis" and (fault.words in names or PREVIEWS & set(fault.keys))


def _smallest(layout):
    """Where a screen says the same thing twice, the smaller."""
    return {each.value: each.size for each in sorted(layout.texts, key=lambda each: -each.size)}


def faults(screen, size):
    """Each with whether Large text is on."""
    names = screen.club.names
    layouts = {
        large: Layout(screen.drawn_at(size, large), theme.LARGE_TEXT if large else 1)
        for large in (False, True)
    }
    plain = _smallest(layouts[False])
    for large, layout in layouts.items():
        for fault in layout.faults:
            if not _may_be_cut(fault, names):
                yield large, fault
        for each in layout.texts:
            if each.size < LEAST_PIXELS[large] - ROUNDING:
                yield large, Fault("small", each.value, each.keys, f"{each.size:.1f} px")
            elif large and each.size < plain.get(each.value, 0) - ROUNDING:
                yield large, Fault("shrunk", each.value, each.keys, f"{each.size:.1f} px")
