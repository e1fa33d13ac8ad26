"""The lesson on a phone: the three basics, the cards, a turn and how things travel."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft

from companion.text import Text
from companion.ui import kit, lookup, panels, theme
from companion.ui.events import part
from companion.ui.forms import house
from companion.ui.learning import basics, diagrams, printing
from companion.ui.learning.diagrams import Diagram, Strip
from companion.ui.lesson import CardLine, Lesson
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

PADDING = 10
NAME_WIDTH = 84
TWO_COLUMNS = 600
RULINGS_NAMED = 3
SHADE, TIMING_INK = "#dfd2b4", "#962a1e"


def _columns(controls: Sequence[ft.Control], across: int) -> ft.Control:
    """Read downwards."""
    down = -(-len(controls) // across)
    columns = (
        kit.column(*controls[start : start + down], gap=0, expand=True)
        for start in range(0, len(controls), down)
    )
    return kit.row(*columns, vertical_alignment=ft.CrossAxisAlignment.START)


def _line(ui: Ui, game: str, card: CardLine, shaded: bool) -> ft.Control:
    name = kit.close_set(card.name, theme.LABEL, theme.PAPER_INK, weight=ft.FontWeight.BOLD, width=NAME_WIDTH)
    words = kit.column(
        kit.close_set(card.what, theme.LABEL, theme.PAPER_INK),
        kit.close_set(card.timing, theme.SMALL, TIMING_INK),
        gap=3,
        expand=True,
    )
    line = ft.Container(
        kit.row(name, words, gap=4), padding=ft.Padding(4, 7, 4, 7), bgcolor=SHADE if shaded else None
    )
    says = kit.spoken(
        ui.t.listing([each for each in (card.name, card.when, card.whom, card.what) if each]), line
    )

    def explain() -> None:
        if card.entry:
            lookup.open_entry(ui, game, card.entry)
        else:
            ui.open(lambda ui: Panel(card.name, [kit.text(card.what)]))

    return kit.pressable(says, explain, f"card-{card.entry or card.name}", radius=0)


@part
def _sheet(ui: Ui, game: str, cards: tuple[CardLine, ...], across: int) -> ft.Control:
    down = -(-len(cards) // across)
    lines = [_line(ui, game, card, index % down % 2 == 0) for index, card in enumerate(cards)]
    return _paper(ui.t.term(game), ui.t("teach.key"), _columns(lines, across))


def _strip(strip: Strip) -> ft.Control:
    words = kit.column(
        kit.close_set(strip.title, theme.BODY, theme.PAPER_INK, weight=ft.FontWeight.BOLD),
        kit.text(strip.text, theme.LABEL, theme.PAPER_FADED, style=basics.LINES),
        gap=2,
        expand=True,
    )
    width, height = strip.size
    picture = ft.Image(strip.svg, width=width, height=height, exclude_from_semantics=True)
    return ft.Container(kit.row(picture, words, gap=PADDING), padding=ft.Padding.symmetric(vertical=4))


@part
def _drawn(diagram: Diagram, aside: str, across: int) -> ft.Control:
    note = kit.text(diagram.note, theme.LABEL, TIMING_INK, style=basics.LINES)
    return _paper(diagram.title, aside, _columns([*map(_strip, diagram.strips), note], across))


def _paper(title: str, aside: str, body: ft.Control) -> ft.Control:
    heading = kit.row(
        kit.title(title, theme.BODY, theme.PAPER_INK, style=kit.CLOSE_SET),
        aside and kit.close_set(aside, theme.SMALL, TIMING_INK),
        wrap=True,
        vertical_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return ft.Container(kit.column(heading, body), bgcolor=theme.PAPER, padding=PADDING, border_radius=3)


def _rulings(ui: Ui) -> kit.Maybe:
    titles = [each.title for each in ui.house.rulings_of(ui.sight.game)]
    label = ui.t("teach.rulings", count=len(titles))
    detail = ui.t.listing(titles[:RULINGS_NAMED])
    return titles and kit.item(label, lambda: ui.open(house.page), detail=detail, key="rulings")


def _tabs(t: Text, lesson: Lesson) -> list[tuple[str, str]]:
    return [*((tab, t(f"teach.{tab}")) for tab in ("basics", "cards", "turn")), ("travel", lesson.travel_tab)]


@dataclass(eq=False)
class LessonPage:
    """It follows the table's game, options and house rules as the host changes them."""

    tab: str = "basics"

    def __call__(self, ui: Ui) -> Panel | None:
        t = ui.t
        if (teach := screens_of(ui).lesson) is None:
            return None
        lesson = teach(ui)
        tabs = [
            kit.button(
                label,
                functools.partial(setattr, self, "tab", tab),
                tone="chosen" if tab == self.tab else "plain",
                key=f"tab-{tab}",
                size=theme.LABEL,
                rapid=True,
                expand=True,
            )
            for tab, label in _tabs(t, lesson)
        ]
        body = kit.present(self._body(ui, lesson))
        return Panel(t("lobby.how"), body, footer=[kit.row(*tabs, gap=4)], page=True, subject=self.tab)

    def _body(self, ui: Ui, lesson: Lesson) -> list[kit.Maybe]:
        t, game, across = ui.t, ui.sight.game, 2 if panels.room(ui)[0] >= TWO_COLUMNS else 1
        if self.tab == "cards":
            return [_sheet(ui, game, lesson.cards, across), _rulings(ui)]
        if self.tab == "turn":
            return [_drawn(diagrams.turn(t("teach.turn_title"), lesson), "", across)]
        if self.tab == "travel":
            return [_drawn(diagrams.travel(lesson), t("teach.you") if lesson.routes else "", across)]
        button = functools.partial(kit.button, tone="dim", size=theme.LABEL, expand=True)
        more = kit.row(
            button(t("teach.rules"), lambda: _open_rules(ui), key="rules"),
            button(t("teach.print"), lambda: printing.start(ui), key="print"),
        )
        return [basics.draw(t, game, across > 1), more]


def _open_rules(ui: Ui) -> None:
    lookup.open_entry(ui, ui.sight.game, "how-to-play")


def open_lesson(ui: Ui) -> None:
    """A game that has none is taught in words."""
    if screens_of(ui).lesson:
        ui.open(LessonPage())
    else:
        _open_rules(ui)
