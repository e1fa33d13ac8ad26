"""The stack as a picture: newest on top, with what cancels what and the order of resolution."""

from collections.abc import Mapping, Sequence

import flet as ft

from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.box import Box
from rules.intel.edition import Edition
from rules.intel.play import Play, Resolved, entry_for, play_name

ROW, GAP = 34, 4
LANE = 7
BESIDE_LABEL = 28  # a row's number and padding
STRUCK = ft.TextStyle(
    height=kit.CLOSE_LINES,
    letter_spacing=0,
    decoration=ft.TextDecoration.LINE_THROUGH,
    decoration_color=theme.ALERT,
    decoration_thickness=2,
)


def _label(ui: Ui, box: Box, names: Mapping[SeatId, str], play: Play) -> str:
    played = f"{names[play.by]} · {ui.t.of(play_name(box, play))}"
    return f"{played} → {names[play.target]}" if play.target else played


def _size_within(labels: Sequence[str], width: float) -> float:
    """The largest at which each takes one line, whether or not the text is large."""
    room = (width - BESIDE_LABEL) / theme.LARGE_TEXT / max(map(kit.ems, labels), default=1)
    return max((size for size in theme.SIZES if size <= min(room, theme.TITLE)), default=theme.SMALL)


def _row(
    ui: Ui,
    edition: Edition,
    box: Box,
    names: Mapping[SeatId, str],
    play: Play,
    place: int,
    outcome: str | None,
    together: bool,
    small: bool,
    size: float,
) -> ft.Control:
    t, void = ui.t, outcome not in (None, "done")
    # In the ring there is no room for a tag, so only a card that still waits is drawn as paper.
    spent = small and outcome == "done"
    ink = theme.FADED if void else theme.GREEN if spent else theme.PAPER_INK
    label = _label(ui, box, names, play)
    number = ft.Container(
        kit.close_set(str(place), theme.SMALL, theme.INK if void else theme.PAPER),
        width=20,
        height=20,
        border_radius=10,
        bgcolor=ink,
        alignment=kit.CENTRE,
    )
    tags = not small and kit.column(
        together and kit.tag(t("fs.ask.together"), ink),
        outcome and kit.tag(t(f"fs.outcome.{outcome}"), theme.ALERT if void else "#2f6b33"),
        gap=1,
        centre=True,
    )
    text = kit.close_set(label, size, ink, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS, expand=True)
    if void:
        text.style = STRUCK
    tick = spent and ft.Icon(ft.Icons.CHECK_BOX, size=20, color=ink, semantics_label=t("fs.outcome.done"))
    words = kit.row(tick or number, text, tags, gap=5)
    entry = entry_for(box, play) or edition.order_entry
    return kit.pressable(
        words,
        harmless(lambda: lookup.open_entry(ui, edition.id, entry)),
        f"{place}{label}",
        tone="dim" if void or spent else "paper",
        padding=1 if small else 3,
        radius=4,
        height=ROW if small else theme.TOUCH,
    )


def draw(
    ui: Ui,
    edition: Edition,
    box: Box,
    names: Mapping[SeatId, str],
    stack: Sequence[Play],
    outcomes: Mapping[int, str] = {},
    most: int | None = None,
    width: float = 0,
) -> ft.Control:
    """The `most` newest are drawn in low rows. Given their `width`, their words are as large as fits."""
    places = {index: place for place, index in enumerate(edition.resolution_order(stack), 1)}
    shown = list(reversed(range(len(stack))))[:most]
    links = [
        (row, shown.index(aim))
        for row, index in enumerate(shown)
        if (aim := stack[index].aim) in shown and aim is not None
    ]
    gutter = 8 + LANE * min(len(links), 3) if links else 0
    labels = [_label(ui, box, names, stack[index]) for index in shown]
    size = theme.LABEL if most is None else _size_within(labels, width - gutter)
    rows = [
        _row(
            ui,
            edition,
            box,
            names,
            stack[index],
            places[index],
            outcomes.get(index),
            sum(each.batch == stack[index].batch for each in stack) > 1,
            small=most is not None,
            size=size,
        )
        for index in shown
    ]
    layers: list[ft.Control] = [
        ft.Container(kit.column(*rows, gap=GAP), padding=ft.Padding.only(right=gutter))
    ]
    height = theme.TOUCH if most is None else ROW
    for lane, (start, end) in enumerate(links):
        # A bracket from each answer down to the card that it names, faint if it was itself cancelled.
        colour = theme.ALERT if outcomes.get(shown[start], "done") == "done" else theme.PAPER_FADED
        side, width = ft.BorderSide(2, colour), 8 + LANE * (lane % 3 + 1)
        top, bottom = start * (height + GAP) + height * 0.68, end * (height + GAP) + height * 0.32
        layers += [
            ft.Container(
                right=gutter - width,
                top=top,
                width=width - 2,
                height=bottom - top,
                border=ft.Border(top=side, right=side, bottom=side),
            ),
            ft.Icon(ft.Icons.ARROW_LEFT, size=24, color=colour, right=gutter - 16, top=bottom - 13),
        ]
    return ft.Stack(layers)


def resolved(
    ui: Ui,
    edition: Edition,
    box: Box,
    names: Mapping[SeatId, str],
    done: Sequence[Resolved],
    most: int | None = None,
    width: float = 0,
) -> ft.Control:
    stack = [each.play for each in sorted(done, key=lambda each: each.index)]
    outcomes: dict[int, str] = {each.index: each.outcome for each in done}
    return draw(
        ui,
        edition,
        box,
        names,
        stack,
        outcomes | dict.fromkeys(edition.beaten(box, done), "beaten"),
        most,
        width,
    )
