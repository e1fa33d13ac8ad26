"""A game in three cards, for the door page, a guest's lobby and the lesson's first page.

Each is a table of the catalogue, `basics.GAME.CARD`: a `title`, a `text`, and a caption for each picture.
"""

import functools
from typing import NamedTuple

import flet as ft

from companion.text import Text, catalogue
from companion.ui import kit, theme
from companion.ui.events import shared
from companion.ui.learning import pictures

CARDS = ("win", "turn", "travel")
NARROWEST_FIGURE = 6  # in font sizes; one with a long word takes more of the row
LINES = ft.TextStyle(height=1.25, letter_spacing=0)


class Figure(NamedTuple):
    svg: str
    caption: str


class Basic(NamedTuple):
    title: str
    figures: tuple[Figure, ...]
    text: str


@functools.cache
def cards(t: Text, game: str) -> tuple[Basic, ...]:
    """There are none for a game whose catalogue has none."""

    def card(prefix: str) -> Basic:
        names = (key.removeprefix(prefix) for key in catalogue() if key.startswith(prefix))
        figures = (
            Figure(pictures.figure(name), t(prefix + name)) for name in names if name not in ("title", "text")
        )
        return Basic(t(f"{prefix}title"), tuple(figures), t(f"{prefix}text"))

    prefixes = (f"basics.{game}.{name}." for name in CARDS)
    return tuple(card(each) for each in prefixes if f"{each}title" in catalogue())


def _figure(figure: Figure) -> ft.Control:
    width, height = pictures.FIGURE
    return kit.column(
        ft.Image(figure.svg, width=width, height=height, exclude_from_semantics=True),
        kit.close_set(figure.caption, theme.SMALL, theme.PAPER_FADED, centre=True),
        gap=1,
        centre=True,
        expand=round(max(NARROWEST_FIGURE, kit.longest_word(figure.caption) + 1)),
    )


def _card(number: int, card: Basic, is_wide: bool) -> ft.Control:
    title = kit.row(
        kit.title(str(number), theme.BODY, theme.STAMP, style=kit.CLOSE_SET),
        kit.title(card.title, theme.BODY, theme.PAPER_INK, style=kit.CLOSE_SET, expand=True),
    )
    figures = kit.row(*map(_figure, card.figures), gap=4, vertical_alignment=ft.CrossAxisAlignment.START)
    text = kit.text(card.text, theme.LABEL, theme.PAPER_INK, style=LINES)
    return ft.Container(
        kit.row(ft.Container(figures, expand=True), kit.column(title, text, gap=5, expand=True))
        if is_wide
        else kit.column(title, figures, text, gap=5),
        padding=ft.Padding(theme.MARGIN, 9, theme.MARGIN, 8),
        bgcolor=theme.PAPER,
        border_radius=3,
    )


@shared
def draw(t: Text, game: str, is_wide: bool = False) -> ft.Control:
    drawn = [_card(number, each, is_wide) for number, each in enumerate(cards(t, game), 1)]
    return kit.column(*drawn, gap=6)
