"""The lesson on a phone: the cards, a turn and how things travel, each on one screen."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import flet as ft

from companion.text import Text
from companion.ui import kit, lookup, panels, theme
from companion.ui.events import part
from companion.ui.forms import house
from companion.ui.learning import diagrams, printing
from companion.ui.learning.diagrams import Diagram
from companion.ui.lesson import CardLine, Lesson
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

PADDING = 10
NAME_WIDTH = 66
TWO_COLUMNS = 540
FRAME_HEIGHT = 112  # the tabs, the paper's heading and the margins
LINE_HEIGHTS = (30, 56)  # as far as a line shrinks or grows to fill the screen
RULINGS_NAMED = 3
TWO_LINES = 48
CJK = "\u2e80"
SHADE, TIMING_INK = "#dfd2b4", "#962a1e"


def _room(ui: Ui) -> tuple[float, float]:
    """On the paper, without scrolling."""
    width, height = panels.room(ui)
    return min(panels.PAGE_WIDTH, width - 2 * theme.MARGIN) - 2 * PADDING, height - FRAME_HEIGHT


class _Setting(NamedTuple):
    """The same for every line of a sheet, so that none looks more important than another."""

    height: float
    lines: int  # for a card's effect
    what_size: float
    timing_size: float


def _setting(cards: Sequence[CardLine], width: float, height: float) -> _Setting:
    height = max(LINE_HEIGHTS[0], min(LINE_HEIGHTS[1], height))
    lines, room = 2 if height >= TWO_LINES else 1, width - NAME_WIDTH - 12

    def fitting(text: str, lines: int) -> float:
        # `kit.ems` is generous to Latin letters, and a line that wraps wastes some of its room.
        return room * (1.04 if max(text) < CJK else 1) * (1.7 if lines > 1 else 1) / kit.ems(text)

    what = min([14, height * 0.42, *(fitting(each.what, lines) for each in cards if not each.own)])
    return _Setting(height, lines, what, min([what - 1, *(fitting(each.timing, 1) for each in cards)]))


def _line(ui: Ui, game: str, card: CardLine, setting: _Setting, shaded: bool) -> ft.Control:
    height, lines, what_size, timing_size = setting
    cut: dict[str, Any] = {"overflow": ft.TextOverflow.ELLIPSIS, "style": kit.CLOSE_SET}
    words = kit.column(
        kit.text(card.what, what_size, theme.PAPER_INK, max_lines=lines, **cut),
        kit.text(card.timing, timing_size, TIMING_INK, max_lines=1, **cut),
        gap=2,
        expand=True,
    )
    name = kit.fitted(
        card.name, 15, theme.PAPER_INK, NAME_WIDTH - 4, lines=1.7, centre=False, weight=ft.FontWeight.BOLD
    )
    line = ft.Container(
        kit.row(ft.Container(name, width=NAME_WIDTH), words, gap=4),
        height=height,
        padding=ft.Padding.symmetric(horizontal=4),
        bgcolor=SHADE if shaded else None,
    )
    says = kit.spoken(
        ui.t.listing([each for each in (card.name, card.when, card.whom, card.what) if each]), line
    )

    def explain() -> None:
        if card.entry:
            lookup.open_entry(ui, game, card.entry)
        else:
            ui.open(lambda ui: Panel(card.name, [kit.text(card.what)]))

    return kit.pressable(says, explain, f"card-{card.entry or card.name}", radius=0, height=height)


@part
def _sheet(ui: Ui, game: str, cards: tuple[CardLine, ...], width: float, height: float) -> ft.Control:
    across = 2 if width >= TWO_COLUMNS else 1
    down = -(-len(cards) // across)
    setting = _setting(cards, width / across, height // down)
    lines = [_line(ui, game, card, setting, index % down % 2 == 0) for index, card in enumerate(cards)]
    columns = (
        kit.column(*lines[start : start + down], gap=0, expand=True) for start in range(0, len(lines), down)
    )
    return kit.row(*columns, gap=0, vertical_alignment=ft.CrossAxisAlignment.START)


@part
def _drawn(diagram: Diagram, width: float, height: float, zoom: float) -> ft.Control:
    """It shrinks to be seen whole, but never below its size on a phone."""
    scale = min(width / diagrams.WIDTH, max(height / diagram.height, 1 / zoom))
    size: dict[str, Any] = {"width": diagrams.WIDTH * scale, "height": diagram.height * scale}
    labels = [
        ft.Container(
            kit.text(
                each.text,
                kit.size_to_fit(each.text, each.size, each.width, each.height) * scale,
                each.colour,
                centre=each.centre,
                weight=ft.FontWeight.BOLD if each.bold else None,
                style=kit.CLOSE_SET,
            ),
            left=each.left * scale,
            top=each.top * scale,
            width=each.width * scale,
            height=each.height * scale,
            alignment=kit.CENTRE if each.centre else ft.Alignment.CENTER_LEFT,
        )
        for each in diagram.labels
    ]
    shapes = ft.Image(diagram.svg, exclude_from_semantics=True, **size)
    return ft.Container(ft.Stack([shapes, *labels], **size), alignment=kit.CENTRE)


def _paper(title: str, aside: str, body: ft.Control) -> ft.Control:
    heading = kit.row(
        kit.title(title, 15, theme.PAPER_INK, max_lines=1),
        kit.line(aside, 11, TIMING_INK, style=kit.CLOSE_SET, expand=True),
        height=24,
    )
    return ft.Container(
        kit.column(heading, body, gap=0),
        bgcolor=theme.PAPER,
        padding=ft.Padding(PADDING, 2, PADDING, 6),
        border_radius=3,
    )


def _rulings(ui: Ui) -> kit.Maybe:
    titles = [each.title for each in ui.house.rulings_of(ui.sight.game)]
    label = ui.t("teach.rulings", count=len(titles))
    detail = ui.t.listing(titles[:RULINGS_NAMED])
    return titles and kit.item(label, lambda: ui.open(house.page), detail=detail, key="rulings")


def _tabs(t: Text, lesson: Lesson) -> list[tuple[str, str]]:
    return [("cards", t("teach.cards")), ("turn", t("teach.turn")), ("travel", lesson.travel_tab)]


@dataclass(eq=False)
class LessonPage:
    """It follows the table's game, options and house rules as the host changes them."""

    tab: str = "cards"

    def __call__(self, ui: Ui) -> Panel | None:
        t, game = ui.t, ui.sight.game
        if (teach := screens_of(ui).lesson) is None:
            return None
        lesson, (width, height) = teach(ui), _room(ui)
        zoom = theme.zoom(ui.width, ui.height)
        if self.tab == "cards":
            sheet = _sheet(ui, game, lesson.cards, width, height)
            body = kit.present([_paper(t.term(game), t("teach.key"), sheet), _rulings(ui)])
        elif self.tab == "turn":
            body = [_paper(t("teach.turn_title"), "", _drawn(diagrams.turn(lesson), width, height, zoom))]
        else:
            body = [_paper(lesson.travel_title, "", _drawn(diagrams.travel(t, lesson), width, height, zoom))]
        button = functools.partial(kit.button, expand=True, size=14, room=4)
        tabs = [
            button(
                label,
                functools.partial(setattr, self, "tab", tab),
                tone="chosen" if tab == self.tab else "plain",
                key=f"tab-{tab}",
                rapid=True,
            )
            for tab, label in _tabs(t, lesson)
        ]
        footer = kit.row(
            *tabs,
            button(t("teach.rules"), lambda: _open_rules(ui), tone="dim", key="rules"),
            button(t("teach.print"), lambda: printing.start(ui), tone="dim", key="print"),
            gap=4,
        )
        return Panel(t("lobby.how"), body, footer=[footer], page=True, subject=self.tab)


def _open_rules(ui: Ui) -> None:
    lookup.open_entry(ui, ui.sight.game, "how-to-play")


def open_lesson(ui: Ui) -> None:
    """A game that has none is taught in words."""
    if screens_of(ui).lesson:
        ui.open(LessonPage())
    else:
        _open_rules(ui)
