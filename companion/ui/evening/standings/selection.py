"""Which games this screen has chosen to count."""

import time
from datetime import datetime
from typing import Literal, NamedTuple

from companion.access.club_records import Span
from companion.tables.club.evenings import Evening
from companion.tables.club.tally import Board
from companion.text import Text
from companion.ui.ui import Ui

Period = Literal["tonight", "month", "ever"]
MEMORY = "standings"


class Dates(NamedTuple):
    year: int
    month: int = 0  # none is the whole year

    def label(self, t: Text) -> str:
        return t("club.in_month" if self.month else "club.in_year", year=self.year, month=self.month)


class Selection(NamedTuple):
    period: Period = "tonight"
    game: str | None = None
    all_tables: bool = False  # for tonight, since longer periods are always the whole club's
    dates: Dates | None = None  # in place of this month


def of(ui: Ui) -> Selection:
    chosen: Selection = ui.memory.get(MEMORY, Selection())
    return chosen


def choose(ui: Ui, selection: Selection) -> None:
    ui.memory[MEMORY] = selection


def this_month(ui: Ui) -> Dates:
    today = ui.local_time(time.time())
    return Dates(today.year, today.month)


def dates(ui: Ui) -> Dates:
    return of(ui).dates or this_month(ui)


def label(t: Text, chosen: Selection) -> str:
    return chosen.dates.label(t) if chosen.period == "month" and chosen.dates else t(f"club.{chosen.period}")


def has_other_tables(ui: Ui) -> bool:
    """Whether tonight is a choice between this table's games and the club's."""
    own, club = ui.sight.archive.club.evenings()
    return of(ui).period == "tonight" and own.ended >= club.began and own.games < club.games


def _evening(ui: Ui) -> tuple[Evening, bool]:
    """With whether it is this table's own. A table that hasn't played tonight is shown the club's."""
    own, club = ui.sight.archive.club.evenings()
    is_own = own.ended >= club.began and not (of(ui).all_tables and has_other_tables(ui))
    return (own if is_own else club), is_own


def span(ui: Ui) -> Span:
    period, game, *_ = of(ui)
    if period == "tonight":
        evening, is_own = _evening(ui)
        return Span(None if is_own else evening.began, game)
    if period == "ever":
        return Span(0, game)
    year, month = dates(ui)
    first = datetime(year, month or 1, 1, tzinfo=ui.zone)
    following = first.replace(month=month + 1) if 0 < month < 12 else first.replace(year=year + 1, month=1)
    return Span(first.timestamp(), game, following.timestamp())


def board(ui: Ui) -> Board | None:
    return ui.sight.archive.club.board(span(ui), ui.refresh)


def caption(ui: Ui) -> str:
    """Until a game ends tonight, the last evening is on show, and says so."""
    t, (period, game, *_) = ui.t, of(ui)
    when = t(f"club.{period}")
    if period == "month":
        when = dates(ui).label(t)
    elif period == "tonight" and (evening := _evening(ui)[0]).games and evening.is_over:
        when = t("club.last_evening", date=f"{ui.local_time(evening.began):%Y-%m-%d}")
    return f"{when} · {t.term(game)}" if game else when
