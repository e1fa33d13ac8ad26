"""The standings' first page, which also leads to past games."""

import functools
from itertools import takewhile
from typing import get_args

import flet as ft

from companion.tables.club.tally import Board
from companion.ui import kit, spread, theme
from companion.ui.evening import set_aside
from companion.ui.evening.standings import (
    dates,
    details,
    export,
    leaderboard,
    merging,
    past,
    picture,
    rows,
    selection,
)
from companion.ui.evening.standings.selection import Period, Selection
from companion.ui.events import part
from companion.ui.ui import Action, Panel, Ui

LEADERS_NAMED = 2
SIDE_WIDTH = 250


@part
def _periods(ui: Ui, chosen: Selection) -> ft.Control:
    def pick(period: Period) -> None:
        selection.choose(ui, chosen._replace(period=period))

    periods = [(each, selection.label(ui.t, chosen._replace(period=each))) for each in get_args(Period)]
    return kit.choice(periods, chosen.period, pick, rapid=True)


def _which_game(ui: Ui) -> Panel:
    t, chosen = ui.t, selection.of(ui)

    def item(game: str | None) -> ft.Control:
        def pick() -> None:
            selection.choose(ui, chosen._replace(game=game))
            ui.close()

        label = t.term(game) if game else t("club.all_games")
        return kit.item(
            label, pick, tone="chosen" if game == chosen.game else "plain", key=game or "all-games"
        )

    board = ui.sight.archive.club.board(selection.span(ui)._replace(game=None), ui.refresh)
    return Panel(t("club.which_game"), [item(game) for game in (None, *(board.played if board else ()))])


@part
def _filters(ui: Ui, chosen: Selection, by_game: bool, by_table: bool, by_date: bool) -> ft.Control:
    """Each is offered only where it would change something."""
    t = ui.t
    game = t.term(chosen.game) if chosen.game else t("club.all_games")
    tables = t("club.all_tables" if chosen.all_tables else "club.this_table")
    switch = functools.partial(selection.choose, ui, chosen._replace(all_tables=not chosen.all_tables))

    def button(label: str, icon: ft.IconData, action: Action, key: str) -> ft.Control:
        words = kit.row(
            kit.text(label, theme.LABEL, expand=True, expand_loose=True), ft.Icon(icon, size=18), centre=True
        )
        return kit.pressable(
            words, action, key, tone="dim", padding=6, height=theme.TOUCH, rapid=True, expand=True
        )

    return kit.row(
        by_game and button(game, ft.Icons.CHEVRON_RIGHT, lambda: ui.open(_which_game), "which-game"),
        by_table and button(tables, ft.Icons.SWAP_HORIZ, switch, "which-tables"),
        by_date
        and button(t("club.which_dates"), ft.Icons.CHEVRON_RIGHT, lambda: ui.open(dates.page), "which-dates"),
        gap=6,
    )


@part
def _leaders(ui: Ui, board: Board, caption: str) -> ft.Control:
    t, players = ui.t, board.players
    best = players.score(players.order[0])
    size = details.extent(t, board, caption)
    if not best.wins:
        return details.dossier(size, t("evening.no_winner"), "", None)
    tied = list(takewhile(lambda name: players.place(name) == 1, players.order))
    title = t("club.tied", count=len(tied)) if tied[LEADERS_NAMED:] else t.listing(tied)
    return details.dossier(
        size, title, t("evening.score", wins=best.wins, games=best.games), t("club.leader")
    )


@part
def _tools(ui: Ui, can_export: bool, is_host: bool) -> ft.Control:
    def tool(name: str, icon: ft.IconData, action: Action) -> ft.Control:
        label, detail = ui.t(f"club.{name}.title"), ui.t(f"club.{name}.detail")
        return kit.item(label, action, detail=detail, icon=icon, key=name, tone="dim")

    return kit.column(
        ft.Container(height=theme.GAP),
        can_export and tool("export", ft.Icons.DOWNLOAD, lambda: ui.open(export.sheet)),
        is_host and tool("merge", ft.Icons.GROUPS, lambda: ui.open(merging.NamePicker())),
        gap=6,
    )


def _offered_filters(ui: Ui, board: Board) -> kit.Maybe:
    chosen, by_table = selection.of(ui), selection.has_other_tables(ui)
    by_game = chosen.game is not None or len(board.played) > 1
    by_date = chosen.period == "month" and (chosen.dates is not None or len(dates.on_offer(ui)) > 1)
    return (by_game or by_table or by_date) and _filters(ui, chosen, by_game, by_table, by_date)


def _standings(ui: Ui, board: Board | None) -> list[kit.Maybe]:
    if board is None:
        return [rows.counting(ui.t)]
    filters = _offered_filters(ui, board)
    if not board.games:
        return [filters, kit.hint(ui.t("club.nothing_here"), centre=True)]
    lists = details.first_lines(ui, board, ("players", "sides", "characters", "pairs"))
    if not board.players:
        return [filters, kit.hint(ui.t("club.nobody_named"), centre=True), lists]
    return [filters, _leaders(ui, board, selection.caption(ui)), lists]


def _on_stage(ui: Ui, board: Board | None) -> Panel:
    """The players fill the screen, and all else scrolls beside them."""
    t, chosen = ui.t, selection.of(ui)

    def draw(width: float, height: float) -> ft.Control:
        rest = [past.latest(ui), _tools(ui, bool(board and board.games), ui.sight.actor.host)]
        if board and board.players:
            main = leaderboard.draw(ui, board, width - SIDE_WIDTH - theme.MARGIN, height)
            rest.insert(0, details.first_lines(ui, board, ("sides", "characters", "pairs")))
        else:
            main = spread.scrolling(*_standings(ui, board), alignment=ft.MainAxisAlignment.CENTER)
        filters = board and board.players and _offered_filters(ui, board)
        side = spread.scrolling(*set_aside.section(ui), filters, *rest, width=SIDE_WIDTH)
        return spread.side_by_side(ft.Container(main, expand=True), side)

    choices = (chosen._replace(period=each) for each in get_args(Period))
    tabs = [
        spread.tab(
            selection.label(t, each),
            each == chosen,
            functools.partial(selection.choose, ui, each),
            each.period,
        )
        for each in choices
    ]
    take_home = board and board.players and picture.button(ui, "picture.make")
    return spread.page(ui, t("evening.title"), draw, tabs, [take_home], selection.label(t, chosen))


def page(ui: Ui) -> Panel:
    t, chosen, board = ui.t, selection.of(ui), selection.board(ui)
    has_games = bool(ui.sight.archive.past_games(1))
    if has_games and spread.fits(ui):
        return _on_stage(ui, board)
    body: list[kit.Maybe] = [kit.hint(t("club.nothing"))]
    if has_games:
        tools = _tools(ui, bool(board and board.games), ui.sight.actor.host)
        body = [*_standings(ui, board), past.latest(ui), tools]
    return Panel(
        t("evening.title"),
        [*set_aside.section(ui), *kit.present(body)],
        [_periods(ui, chosen)] if has_games else [],
        [picture.button(ui)] if board and board.players else [],
        page=True,
        lasting=True,
        subject=selection.label(t, chosen),
    )


def open_tonight(ui: Ui) -> None:
    selection.choose(ui, Selection())
    ui.open(page)
