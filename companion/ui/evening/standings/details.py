"""The first lines of each list, the whole of one a page at a time, and one player's own results."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.tables.club.tally import Board, Ranking
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.evening.standings import merging, rows, selection
from companion.ui.evening.standings.rows import HEADINGS, Kind
from companion.ui.events import part
from companion.ui.ui import Panel, Ui

PAGE_LINES = 30
FIRST_LINES: dict[Kind, int] = {"players": 10, "sides": 6, "characters": 3, "pairs": 3, "partners": 5}


def _ranking(board: Board, kind: Kind, name: str | None) -> Ranking[Any]:
    ranking: Ranking[Any] = getattr(board.person(name) if name else board, kind)
    return ranking


def _lines(ui: Ui, kind: Kind, ranking: Ranking[Any], shown: slice, *below: kit.Maybe) -> ft.Control:
    return rows.ranked(ui.t, kind, ranking, shown, lambda name: ui.open(PersonPage(name)), *below)


@part
def first_lines(ui: Ui, board: Board, kinds: tuple[Kind, ...], name: str | None = None) -> ft.Control:
    """Of the club's lists, or with a `name` of that player's."""

    def section(kind: Kind) -> list[ft.Control]:
        if not (ranking := _ranking(board, kind, name)):
            return []
        more = len(ranking) > FIRST_LINES[kind] and kit.button(
            ui.t("club.see_all", count=len(ranking)),
            lambda: ui.open(WholeList(kind, name)),
            tone="quiet",
            size=theme.LABEL,
            key=f"all-{kind}",
        )
        return [kit.heading(ui.t(HEADINGS[kind])), _lines(ui, kind, ranking, slice(FIRST_LINES[kind]), more)]

    return kit.column(*(control for kind in kinds for control in section(kind)))


@part
def _page_of(ui: Ui, kind: Kind, ranking: Ranking[Any], page: int) -> ft.Control:
    return _lines(ui, kind, ranking, slice(page * PAGE_LINES, (page + 1) * PAGE_LINES))


@dataclass(eq=False)
class WholeList:
    kind: Kind
    name: str | None
    page: int = 0

    def __call__(self, ui: Ui) -> Panel | None:
        t, title = ui.t, ui.t(HEADINGS[self.kind])
        if (board := selection.board(ui)) is None:
            return Panel(title, [rows.counting(t)], page=True, lasting=True)
        name = self.name and board.find(self.name)
        if (self.name and not name) or not (ranking := _ranking(board, self.kind, name)):
            return None
        pages = math.ceil(len(ranking) / PAGE_LINES)
        page = min(self.page, pages - 1)
        footer = rows.numbered_pages(t, page, pages, functools.partial(setattr, self, "page"))
        caption = kit.hint(" · ".join(filter(None, (self.name, selection.caption(ui)))))
        body = [caption, _page_of(ui, self.kind, ranking, page)]
        return Panel(title, body, footer=footer, page=True, lasting=True, subject=str(page))


def extent(t: Text, board: Board, caption: str) -> str:
    return f"{caption} · {t('club.games', count=board.games)} · {t('club.people', count=len(board.players))}"


def dossier(label: str, title: str, detail: str, stamp: str | None) -> ft.Control:
    words = kit.column(
        kit.text(label, theme.SMALL, theme.PAPER_FADED),
        kit.title(title, theme.TITLE, theme.PAPER_INK),
        kit.text(detail, theme.LABEL, theme.PAPER_FADED),
        gap=1,
        expand=True,
    )
    return kit.card(kit.row(words, kit.stamp(stamp, theme.BODY) if stamp else None), colour=theme.PAPER)


@dataclass(eq=False)
class PersonPage:
    name: str

    def __call__(self, ui: Ui) -> Panel | None:
        t, club = ui.t, ui.sight.archive.club
        if (board := selection.board(ui)) is None:
            return Panel(self.name, [rows.counting(t)], page=True, lasting=True)
        people = club.people()
        if (name := board.find(people.name(self.name))) is None:
            return None
        score = board.players.score(name)
        spellings = [each for each, _ in club.merges() if people.key(each) == people.key(name)]
        tally = f"{t('evening.score', wins=score.wins, games=score.games)} · {score.rate}"
        body = [
            dossier(selection.caption(ui), name, tally, t("club.place", place=board.players.place(name))),
            spellings and kit.hint(t("club.also", names=t.listing(spellings))),
            first_lines(ui, board, ("sides", "characters", "partners"), name),
            ui.sight.actor.host
            and kit.button(t("club.merge.with"), lambda: ui.open(merging.NamePicker(name)), tone="dim"),
        ]
        return Panel(name, kit.present(body), page=True, lasting=True)
