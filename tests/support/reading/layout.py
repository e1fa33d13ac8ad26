"""Flutter's box layout, for a control tree as it is sent: how large each text is drawn, and what doesn't fit.

tests/browser/test_reading.py checks it against the real thing.
"""

from math import inf
from typing import NamedTuple

from tests.support.reading.lines import Style, broken
from tests.support.wire import walk, words

IN_BUTTON = Style(height=1.15, spacing=0)
LEAST_BUTTON = (64, 40)
TOLERANCE = 1.5
PASSED_THROUGH = ("Semantics", "MergeSemantics", "GestureDetector", "TransparentPointer", "ExcludeSemantics")


class Room(NamedTuple):
    least_width: float = 0
    width: float = inf
    least_height: float = 0
    height: float = inf

    def holding(self, width, height):
        return (
            max(self.least_width, min(self.width, width)),
            max(self.least_height, min(self.height, height)),
        )

    def fixed(self, width, height):
        across, down = self.holding(width or 0, height or 0)
        return Room(
            *(self[:2] if width is None else (across, across)),
            *(self[2:] if height is None else (down, down)),
        )

    def less(self, across, down):
        return Room(*(max(0, each - by) for each, by in zip(self, (across, across, down, down), strict=True)))

    def loose(self):
        return Room(0, self.width, 0, self.height)

    def turned(self):
        return Room(*self[2:], *self[:2])

    def filled(self, width, height):
        """All of it, where it has an end."""
        return self.holding(width if self.width == inf else inf, height if self.height == inf else inf)


class Around(NamedTuple):
    """What a control takes from those that hold it."""

    style: Style = Style()
    scale: float = 1
    keys: tuple[str, ...] = ()


class Drawn(NamedTuple):
    value: str
    size: float  # in the screen's own pixels
    keys: tuple[str, ...]


class Fault(NamedTuple):
    kind: str
    words: str
    keys: tuple[str, ...]
    detail: str = ""


def _insets(value):
    """Across and down, of a padding, a margin or a border."""
    if not isinstance(value, dict):
        return (2 * (value or 0),) * 2
    sides = [value.get(side) or 0 for side in ("left", "right", "top", "bottom")]
    left, right, top, bottom = (each.get("width", 1) if isinstance(each, dict) else each for each in sides)
    return left + right, top + bottom


def _scale(value):
    return value.get("scale", 1) if isinstance(value, dict) else 1 if value is None else value


def _children(control):
    return [each for each in control.get("controls", ()) if each.get("visible") is not False]


class Layout:
    def __init__(self, screen, text_scale=1):
        """`screen` is what `frame.draw` makes, as a phone gets it."""
        self.text_scale, self.texts, self.faults = text_scale, [], []
        self.sizes = {}  # by control id, in the screen's own pixels
        self._lay(screen, Room(), Around())

    def _lay(self, control, room, around):
        if control is None or control.get("visible") is False:
            return room.holding(0, 0)
        if None in control.values():  # a field that a patch has taken away
            control = {name: value for name, value in control.items() if value is not None}
        if "scale" in control:
            around = around._replace(scale=around.scale * _scale(control["scale"]))
        if key := control.get("key"):
            around = Around(around.style, around.scale, (*around.keys, str(key).partition("#")[0]))
        margin = _insets(control["margin"]) if "margin" in control else None
        inside = room.less(*margin) if margin else room
        if "width" in control or "height" in control:
            inside = inside.fixed(control.get("width"), control.get("height"))
        kind = "wrapper" if control["_c"] in PASSED_THROUGH else control["_c"].lower()
        width, height = inside.holding(*getattr(self, f"_{kind}")(control, inside, around))
        self.sizes[control["_i"]] = (width * around.scale, height * around.scale)
        return room.holding(width + margin[0], height + margin[1]) if margin else (width, height)

    def _fault(self, kind, said, around, detail=""):
        self.faults.append(Fault(kind, said, around.keys, detail))

    def _wrapper(self, control, room, around):
        return self._lay(control.get("content"), room, around)

    def _rotatedbox(self, control, room, around):
        if control.get("quarter_turns", 0) % 2 == 0:
            return self._wrapper(control, room, around)
        return self._wrapper(control, room.turned(), around)[::-1]

    def _icon(self, control, room, around):
        return (control.get("size", 18 if around.style == IN_BUTTON else 24),) * 2

    def _image(self, control, room, around):
        return 0, 0

    def _progressbar(self, control, room, around):
        return room.filled(0, 0)[0], control.get("bar_height", 4)

    def _container(self, control, room, around):
        padding, border = _insets(control.get("padding")), _insets(control.get("border"))
        across, down = padding[0] + border[0], padding[1] + border[1]
        inside = room.less(across, down) if across or down else room
        if not control.get("content"):
            return room.filled(across, down)
        is_aligned = "alignment" in control
        width, height = self._lay(control["content"], inside.loose() if is_aligned else inside, around)
        return room.filled(width + across, height + down) if is_aligned else (width + across, height + down)

    def _textbutton(self, control, room, around):
        across, down = _insets(control["style"].get("padding"))
        inside = room.loose().less(across, down)
        width, height = self._lay(control["content"], inside, Around(IN_BUTTON, around.scale, around.keys))
        return max(LEAST_BUTTON[0], width + across), max(LEAST_BUTTON[1], height + down)

    def _textfield(self, control, room, around):
        size = control["text_size"] * self.text_scale
        label, style = control.get("label", ""), Style(size, 1.5, 0.5)
        self.texts.append(Drawn(label, size * 0.75 * around.scale, around.keys))  # once it has floated up
        lines = broken(label, style, room.width - 32)
        if lines.split or lines.count > 2:
            self._fault("cut", label, around, "a field's label")
        return room.width, 24 + size * style.height * control.get("min_lines", 1)

    def _text(self, control, room, around):
        value, own, inherited = control.get("value", ""), control.get("style", {}), around.style
        value += "".join(span.get("text", "") for span in control.get("spans", ()))
        style = Style(
            control.get("size", own.get("size", inherited.size)) * self.text_scale,
            own.get("height", inherited.height),
            own.get("letter_spacing", inherited.spacing),
            control.get("font_family", inherited.family),
        )
        most = control.get("max_lines", inf)
        lines = broken(value, style, inf if control.get("no_wrap") else room.width)
        height = min(most, lines.count) * round(style.size * style.height)
        if value.strip():
            self.texts.append(Drawn(value, style.size * around.scale, around.keys))
            if lines.split and most > 1:
                self._fault("split", value, around, f"{lines.split[0]} in {room.width:.0f}")
            elif lines.count > most or lines.split or lines.width > room.width + TOLERANCE:
                kind = "ellipsis" if control.get("overflow") == "ellipsis" else "cut"
                self._fault(kind, value, around, f"{lines.count} lines in {room.width:.0f}")
            elif height > room.height + TOLERANCE + style.size * (style.height - 1) / 2:
                self._fault("cut", value, around, f"{height:.0f} high in {room.height:.0f}")
        return lines.width, height

    def _stack(self, control, room, around):
        placed = [each for each in _children(control) if _edges(each)]
        inside = room.fixed(*room.filled(0, 0)) if control.get("fit") == "expand" else room.loose()
        free = [self._lay(each, inside, around) for each in _children(control) if not _is_among(each, placed)]
        width, height = room.holding(*map(max, zip(*free, strict=True))) if free else room.filled(0, 0)
        for each in placed:
            across = width - each["left"] - each["right"] if _edges(each) >= {"left", "right"} else None
            down = height - each["top"] - each["bottom"] if _edges(each) >= {"top", "bottom"} else None
            size = self._lay(each, Room().fixed(across, down), around)
            if each.get("height") is None and size[1] > height + TOLERANCE and any(words(each)):
                self._overflow(each, around, size[1], height, "high")
        return width, height

    def _row(self, control, room, around):
        if control.get("wrap"):
            return self._wrap(control, room, around)
        return self._flex(control, room, around, control.get("vertical_alignment"), is_row=True)

    def _column(self, control, room, around):
        across = control.get("horizontal_alignment")
        return self._flex(control, room.turned(), around, across, is_row=False)[::-1]

    def _listview(self, control, room, around):
        column = {**control, "scroll": True, "horizontal_alignment": "stretch"}
        return self._column({"spacing": 0, **column}, room, around)

    def _flex(self, control, room, around, across, *, is_row):
        """As a row. A column's room and result are turned."""
        children, scrolls = _children(control), bool(control.get("scroll"))
        length = inf if scrolls else room.width

        def lay(child, least, most, thickness):
            inside = Room(least, most, *thickness)
            size = self._lay(child, inside if is_row else inside.turned(), around)
            return size if is_row else size[::-1]

        thickness = (room.height if across == "stretch" and room.height < inf else 0, room.height)
        shares = [int(each.get("expand") or 0) * (length < inf) for each in children]
        pairs = list(zip(children, shares, strict=True))
        sizes = [lay(child, 0, inf, thickness) for child, share in pairs if not share]
        gaps = control.get("spacing", 10) * max(0, len(children) - 1)
        left = max(0, length - gaps - sum(size[0] for size in sizes))
        for child, share in pairs:
            if share:
                most = left * share / sum(shares)
                sizes.append(lay(child, 0 if child.get("expand_loose") else most, most, thickness))
        used = gaps + sum(size[0] for size in sizes)
        if used > length + TOLERANCE:
            self._overflow(control, around, used, length, "wide" if is_row else "high")
        fills = room.width < inf and (scrolls or not control.get("tight"))
        return room.width if fills else used, max((size[1] for size in sizes), default=0)

    def _wrap(self, control, room, around):
        gap, runs = control.get("spacing", 10), []
        for child in _children(control):
            width, height = self._lay(child, Room(width=room.width), around)
            if runs and runs[-1][0] + gap + width <= room.width:
                runs[-1] = (runs[-1][0] + gap + width, max(runs[-1][1], height))
            else:
                runs.append((width, height))
        between = control.get("run_spacing", 10) * max(0, len(runs) - 1)
        return max((run[0] for run in runs), default=0), sum(run[1] for run in runs) + between

    def _overflow(self, control, around, used, room, way):
        said = [
            each["value"] for each in walk(control, hidden=True) if each["_c"] == "Text" and "value" in each
        ]
        if said:
            self._fault("overflow", " | ".join(said)[:80], around, f"{used:.0f} {way} in {room:.0f}")


def _edges(control):
    return {edge for edge in ("left", "top", "right", "bottom") if control.get(edge) is not None}


def _is_among(control, others):
    return any(control is each for each in others)
