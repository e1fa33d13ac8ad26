"""The few kinds of control that every screen is made of."""

import functools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import flet as ft

from companion.ui import measure, theme
from companion.ui.events import Handler, Swipe, part, run, shared
from companion.ui.ui import CURRENT, Action, Layer, Panel, Ui
from rules.core.model import Source

T = TypeVar("T")
Tone = Literal["plain", "primary", "chosen", "quiet", "dim", "danger", "paper"]
Maybe = object  # a control, or the false value that `condition and control` leaves
Padding = float | tuple[float, float]  # all round, or across and down
ems, longest_word = measure.ems, measure.longest_word
CENTRE = ft.Alignment.CENTER
KEY_GAP, KEY_PADDING, BUTTON_PADDING = 6, 2, (8, 0)
CLOSE_LINES = 1.1
CLOSE_SET = ft.TextStyle(height=CLOSE_LINES, letter_spacing=0)


def present(controls: Iterable[Maybe]) -> list[ft.Control]:
    return [control for control in controls if isinstance(control, ft.BaseControl)]  # type: ignore[misc]


# Text


def text_scale(ui: Ui) -> float:
    """How much larger than its size the page draws a text."""
    return theme.LARGE_TEXT if ui.large_text else 1


def fits(value: str, size: float, width: float, lines: int = 1) -> bool:
    """On this screen, close set, and with no word split. It is not for a `shared` part."""
    return measure.lines(value, width / size / text_scale(CURRENT.get())) <= lines


def text(
    value: str, size: float = theme.BODY, colour: str = theme.TEXT, *, centre: bool = False, **more: Any
) -> ft.Text:
    return ft.Text(
        value,
        size=size,
        color=colour,
        text_align=ft.TextAlign.CENTER if centre else ft.TextAlign.START,
        **more,
    )


def line(value: str, size: float = theme.BODY, colour: str = theme.TEXT, **more: Any) -> ft.Text:
    """One line, cut short if need be: only for what users have typed, or what is whole a tap away."""
    return text(value, size, colour, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS, **more)


def close_set(value: str, size: float = theme.BODY, colour: str = theme.TEXT, **more: Any) -> ft.Text:
    """For a box of a fixed height. Each line takes `CLOSE_LINES` times its size."""
    return text(value, size, colour, style=CLOSE_SET, **more)


@functools.lru_cache(maxsize=1024)
def _size_of_name(value: str, most: float, width: float, lines: int) -> tuple[float, int]:
    room = width / theme.LARGE_TEXT  # whatever the setting, which must never make a name smaller
    sizes = (size for size in theme.SIZES if size <= most and measure.lines(value, room / size) <= lines)
    size = max(sizes, default=theme.SMALL)
    return size, 1 if measure.lines(value, room / size) == math.inf else lines


def name(value: str, size: float, colour: str, width: float, lines: int = 1, **more: Any) -> ft.Text:
    """What a user has typed, in a fixed width. A long one takes a smaller size, and is cut but not split."""
    size, lines = _size_of_name(value, size, width, lines)
    cut = {"max_lines": lines, "overflow": ft.TextOverflow.ELLIPSIS}
    return close_set(value, size, colour, **{"centre": True, **cut, **more})


def hint(value: str, **more: Any) -> ft.Text:
    return text(value, theme.LABEL, theme.FADED, **more)


def title(value: str, size: float = theme.TITLE, colour: str = theme.TEXT, **more: Any) -> ft.Text:
    """A title that the serif font can't draw whole, such as a name, is all sans and not a mixture."""
    is_whole = theme.serif_characters(CURRENT.get().t.language).issuperset(value)
    family = theme.SERIF if is_whole else theme.SANS
    return text(value, size, colour, font_family=family, **more)


def heading(value: str) -> ft.Control:
    return ft.Container(text(value, theme.LABEL, theme.GOLD), padding=ft.Padding.only(top=theme.GAP))


def tag(value: str, colour: str = theme.FADED, size: float = theme.SMALL) -> ft.Control:
    padding = ft.Padding(5, 1, 5, 2)
    return ft.Container(
        close_set(value, size, colour), padding=padding, border=ft.Border.all(1, colour), border_radius=3
    )


def source_tag(source: Source) -> ft.Control:
    colours = {"rules": theme.GREEN, "community": theme.BLUE, "reading": theme.FADED, "table": theme.GOLD}
    return tag(CURRENT.get().t.term(source), colours[source])


def stamp(value: str, size: float = theme.TITLE, colour: str = theme.STAMP) -> ft.Control:
    return ft.Container(
        title(value, size, colour, centre=True),
        padding=ft.Padding.symmetric(horizontal=size * 0.45, vertical=size * 0.05),
        border=ft.Border.all(max(1.5, size / 9), colour),
        border_radius=4,
        rotate=-0.07,
    )


# Layout


def row(*controls: Maybe, gap: float = theme.GAP, centre: bool = False, **more: Any) -> ft.Row:
    alignment = ft.MainAxisAlignment.CENTER if centre else ft.MainAxisAlignment.START
    return ft.Row(present(controls), spacing=gap, run_spacing=gap, alignment=alignment, **more)


def column(*controls: Maybe, gap: float = theme.GAP, centre: bool = False, **more: Any) -> ft.Column:
    """Its children fill its width, or are centred in it."""
    across = ft.CrossAxisAlignment.CENTER if centre else ft.CrossAxisAlignment.STRETCH
    along = ft.MainAxisAlignment.CENTER if centre else ft.MainAxisAlignment.START
    return ft.Column(
        present(controls), spacing=gap, tight=True, horizontal_alignment=across, alignment=along, **more
    )


def key_size(label: str, width: float) -> float:
    """For a button that shares a row, and has this much room for its label."""
    return theme.LABEL if fits(label, theme.LABEL, width, 2) else theme.SMALL


def _label_room(across: int, width: float) -> float:
    ui = CURRENT.get()
    width = width or theme.keys_width(ui.width, ui.height) - 2 * theme.MARGIN
    return (width + KEY_GAP) / across - KEY_GAP - 2 * KEY_PADDING


def columns_for(labels: Iterable[str], most: int, size: float = theme.LABEL, width: float = 0) -> int:
    """How many buttons fit in a row, up to `most`, with no label split or cut. By default, across a page."""
    across = max(1, most)
    for label in labels:
        while across > 1 and not fits(label, size, _label_room(across, width), 2):
            across -= 1
    return across


def keypad(labels: Sequence[str], most: int, width: float = 0) -> tuple[int, float]:
    """How many keys go in a row, and their labels' size: the smaller one only if that saves a row."""
    across, close = (columns_for(labels, most, size, width) for size in (theme.LABEL, theme.SMALL))
    rows, fewest = math.ceil(len(labels) / across), math.ceil(len(labels) / close)
    across, size = (across, theme.LABEL) if rows == fewest else (close, theme.SMALL)
    return across if across == most else math.ceil(len(labels) / max(1, fewest)) or 1, size


def grid(controls: Sequence[ft.Control], across: int, gap: float = KEY_GAP) -> ft.Column:
    """Equal columns. Each control must have been made with `expand=True`."""
    rows = [list(controls[start : start + across]) for start in range(0, len(controls), across)]
    filled = (cells + [ft.Container(expand=True) for _ in range(across - len(cells))] for cells in rows)
    return column(*(row(*cells, gap=gap) for cells in filled), gap=gap)


def card(*controls: Maybe, colour: str = theme.DESK, edge: str | None = None, **more: Any) -> ft.Container:
    border = ft.Border.all(1, edge) if edge else None
    return ft.Container(
        column(*controls, gap=6), bgcolor=colour, padding=theme.MARGIN, border=border, border_radius=8, **more
    )


def keyed(key: str, control: ft.Control, **more: Any) -> ft.Container:
    """Built anew when the key changes, and kept in place when its neighbours come and go."""
    return ft.Container(control, key=key, **more)


@functools.lru_cache(maxsize=256)
def zoomed(factor: float, width: float, height: float, top: float = 0) -> Mapping[str, Any]:
    """The fields for a container in a stack, which fills this room with its content scaled by `factor`."""
    scale = ft.Scale(factor, alignment=ft.Alignment.TOP_LEFT)
    return {"left": 0, "top": top, "width": width / factor, "height": height / factor, "scale": scale}


def spoken(label: str, control: ft.Control) -> ft.Control:
    """What a screen reader says in place of the control's own text."""
    return ft.Semantics(content=control, label=label, exclude_semantics=True)


# Buttons. A key must be unique among its siblings; it is the label unless given.


@functools.cache
def _style(tone: Tone, accent: str, padding: Padding, radius: float | None) -> ft.ButtonStyle:
    fill, ink, edge = {
        "plain": (theme.RAISED, theme.TEXT, None),
        "primary": (accent, "#fff6e6", None),
        "chosen": (theme.GOLD, theme.INK, None),
        "quiet": (None, theme.TEXT, None),
        "dim": (None, theme.FADED, theme.RULE),
        "danger": (None, theme.ALERT, theme.RULE),
        "paper": (theme.PAPER, theme.PAPER_INK, None),
    }[tone]
    return ft.ButtonStyle(
        bgcolor=fill,
        color=ink,
        side=ft.BorderSide(1, edge) if edge else None,
        padding=ft.Padding(*padding * 2) if isinstance(padding, tuple) else padding,
        shape=None if radius is None else ft.RoundedRectangleBorder(radius=radius),
    )


def pressable(
    content: ft.Control,
    action: Action,
    key: str,
    *,
    tone: Tone = "quiet",
    padding: Padding = 0,
    radius: float | None = 8,
    rapid: bool = False,
    **more: Any,
) -> ft.Control:
    """Anything as a button. A `rapid` one counts every tap, however fast."""
    style = _style(tone, CURRENT.get().accent, padding, radius)
    tapped = Handler(action, rapid)
    if not isinstance(content, ft.Semantics):
        return ft.TextButton(content, on_click=tapped, key=key, style=style, **more)
    # A screen reader would otherwise find a second button inside the first.
    expand = more.pop("expand", None)
    button = ft.TextButton(content, on_click=tapped, key=key, style=style, **more)
    return ft.MergeSemantics(content=button, key=key, expand=expand)


def swipeable(content: ft.Control, land: Callable[[int], object], key: str) -> ft.Control:
    """The buttons inside still take taps and holds."""
    swipe: Any = Swipe(land)
    return ft.GestureDetector(
        content,
        on_vertical_drag_start=swipe,
        on_vertical_drag_end=swipe,
        exclude_from_semantics=True,
        key=key,
    )


def button(
    label: str,
    action: Action,
    *,
    tone: Tone = "plain",
    key: str | None = None,
    size: float = theme.BODY,
    height: float = theme.TOUCH,
    says: str | None = None,
    lines: int = 2,
    **more: Any,
) -> ft.Control:
    if tone == "chosen":
        says = CURRENT.get().t("chosen", what=says or label)
    content = ft.Text(
        label,
        size=size,
        text_align=ft.TextAlign.CENTER,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS,
        semantics_label=says,
    )
    padding = KEY_PADDING if more.get("expand") else BUTTON_PADDING
    return pressable(content, action, key or label, tone=tone, padding=padding, height=height, **more)


@shared
def _icon(icon: ft.IconData, says: str) -> ft.Control:
    return ft.Icon(icon, size=24, semantics_label=says)


def icon_button(
    icon: ft.IconData, says: str, action: Action, *, key: str | None = None, **more: Any
) -> ft.Control:
    more.setdefault("radius", 8 if "tone" in more else None)  # with no fill or edge, a shape is wasted bytes
    return pressable(_icon(icon, says), action, key or says, width=theme.TOUCH, height=theme.TOUCH, **more)


def item(
    label: str,
    action: Action,
    *,
    detail: str | None = None,
    icon: ft.IconData | None = None,
    trailing: Maybe = None,
    key: str | None = None,
    tone: Tone = "plain",
    **more: Any,
) -> ft.Control:
    """A full-width line in a menu or a list."""
    faded = theme.PAPER_FADED if tone in ("chosen", "paper") else theme.FADED
    words = column(
        ft.Text(label, size=theme.BODY), detail and text(detail, theme.LABEL, faded), gap=2, expand=True
    )
    content = row(ft.Icon(icon, size=20) if icon else None, words, trailing, gap=10)
    padded = ft.Container(content, padding=ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=15))
    return pressable(padded, action, key or label, tone=tone, **more)


def tick(
    label: str, on: bool, change: Callable[[bool], object], *, detail: str | None = None, **more: Any
) -> ft.Control:
    mark = ft.Icon(
        ft.Icons.CHECK_BOX if on else ft.Icons.CHECK_BOX_OUTLINE_BLANK,
        size=20,
        color=theme.GOLD if on else theme.FADED,
        semantics_label=CURRENT.get().t("on" if on else "off"),
    )
    if not more.get("rapid"):
        # A tap that was meant to tick it must not untick it.
        more["key"] = f"{more.get('key', label)}#{on}"
    return item(label, functools.partial(change, not on), detail=detail, trailing=mark, **more)


def stepper(
    label: str, value: str, step: Callable[[int], object], *, fewer: str, extra: str, **more: Any
) -> ft.Control:
    """A number between − and +. `fewer` and `extra` are the buttons' spoken labels."""
    return row(
        text(label, expand=True),
        icon_button(
            ft.Icons.REMOVE, fewer, functools.partial(step, -1), key="fewer", tone="plain", rapid=True
        ),
        text(value, theme.TITLE, centre=True, width=44),
        icon_button(ft.Icons.ADD, extra, functools.partial(step, 1), key="extra", tone="plain", rapid=True),
        **more,
    )


def choice(
    options: Sequence[tuple[T, str]],
    chosen: object,
    pick: Callable[[T], object],
    *,
    across: int = 0,
    within: float = 0,
    fewest: int = 1,
    **more: Any,
) -> ft.Control:
    """Up to `across` to a row, and fewer where their labels need the room. `within` is the width to fill.

    Players' names may be of any length, so they give `fewest`, and one that is too long for it is cut.
    """
    across, size = keypad([label for _, label in options], across or len(options), within)
    if across < fewest:
        across, size = fewest, theme.SMALL
    room = _label_room(across, within) / size / text_scale(CURRENT.get())
    buttons = [
        button(
            label,
            functools.partial(pick, value),
            tone="chosen" if value == chosen else "plain",
            key=f"{value}",
            size=size,
            lines=1 if measure.lines(label, room) == math.inf else 2,
            expand=True,
            **more,
        )
        for value, label in options
    ]
    return grid(buttons, across)


def confirmation(question: str, detail: str, yes: str, action: Action) -> Layer:
    """A sheet that asks first. After `action` it closes itself."""

    def draw(ui: Ui) -> Panel:
        def agree() -> None:
            action()
            ui.dismiss(draw)

        answers = row(
            button(ui.t("cancel"), ui.close, expand=True), button(yes, agree, tone="primary", expand=True)
        )
        return Panel(question, [text(detail)], footer=[answers])

    return draw


# Typing


@dataclass(eq=False)
class Field:
    """What has been typed. Writing it back would break pinyin input, so to clear it, make a new one."""

    value: str = ""
    submit: Action | None = None

    def __post_init__(self) -> None:
        self.serial = next(CURRENT.get().serials)


def text_field(
    field: Field,
    label: str,
    *,
    lines: int = 1,
    focus: bool = False,
    digits: bool = False,
    wraps: bool = False,
) -> ft.Control:
    """One line that `wraps` grows to show a long sentence, and Enter still submits it."""
    drawn = _text_field(field, label, lines, focus, digits, wraps)
    return keyed(f"field{field.serial}", drawn, padding=ft.Padding.only(top=4))  # its label floats up there


@part
def _text_field(field: Field, label: str, lines: int, focus: bool, digits: bool, wraps: bool) -> ft.Control:
    def typed(event: ft.Event[ft.TextField]) -> None:
        run(CURRENT.get(), lambda: setattr(field, "value", str(event.data or "")))

    return ft.TextField(
        value=field.value,
        label=label,
        autofocus=focus,
        multiline=lines > 1,
        min_lines=lines,
        max_lines=lines + (4 if lines > 1 else 2 * wraps),
        password=digits,
        keyboard_type=ft.KeyboardType.NUMBER if digits else ft.KeyboardType.TEXT,
        autocorrect=False,
        text_size=theme.BODY,
        on_change=typed,
        on_submit=Handler(lambda: field.submit and field.submit()),
    )


@dataclass(eq=False)
class Prompt:
    """A page that asks for one piece of text. It closes once `accept` has taken it."""

    title: str
    label: str
    accept: Callable[[str], object]
    value: str = ""
    detail: str = ""
    digits: bool = False
    lines: int = 1

    def __post_init__(self) -> None:
        self.field = Field(self.value, self._submit)

    def _submit(self) -> None:
        self.accept(self.field.value)
        CURRENT.get().dismiss(self)

    def __call__(self, ui: Ui) -> Panel:
        body = [
            hint(self.detail),
            text_field(self.field, self.label, focus=True, digits=self.digits, lines=self.lines),
            button(ui.t("ok"), self._submit, tone="primary"),
        ]
        return Panel(self.title, body, page=True)
