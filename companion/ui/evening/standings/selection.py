"""Which games this screen has chosen to count."""

import time
from typing import Literal, NamedTuple

from companion.access.club_records import Span
from companion.tables.club.evenings import Evening
from companion.tables.club.tally import Board
from companion.ui.ui import Ui

Period = Literal["tonight", "month", "ever"]
MEMORY = "standings"


class Selection(NamedTuple):
    period: Period = "tonight"
    game: str | None = None
    all_tables: bool = False  # for tonight, since longer periods are always the whole club's


def of(ui: Ui) -> Selection:
    chosen: Selection = ui.memory.get(MEMORY, Selection())
    return chosen


def choose(ui: Ui, selection: Selection) -> None:
    ui.memory[MEMORY] = selection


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
    period, game, _ = of(ui)
    if period == "tonight":
        evening, is_own = _evening(ui)
        return Span(None if is_own else evening.began, game)
    month = ui.local_time(time.time()).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return Span(month.timestamp() if period == "month" else 0, game)


def board(ui: Ui) -> Board | None:
    return ui.sight.archive.club.board(span(ui), ui.refresh)


def caption(ui: Ui) -> str:
    """Until a game ends tonight, the last evening is on show, and says so."""
    t, (period, game, _), now = ui.t, of(ui), time.time()
    when = t(f"club.{period}")
    if period == "month":
        today = ui.local_time(now)
        when = t("club.since_month", year=today.year, month=today.month)
    elif period == "tonight" and (evening := _evening(ui)[0]).games and evening.is_over:
        when = t("club.last_evening", date=f"{ui.local_time(evening.began):%Y-%m-%d}")
    return f"{when} · {t.term(game)}" if game else when
