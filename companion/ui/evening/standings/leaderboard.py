"""The leading players on the table screen, as large as their number allows."""

import functools

import flet as ft

from companion.tables.club.tally import Board
from companion.ui import kit, spread, theme
from companion.ui.evening.standings import selection
from companion.ui.evening.standings.details import PersonPage, WholeList, extent
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui

SHOWN = 9
HEADING, GAP = 34, 4
LEAST_ROW, MOST_ROW = 32, 96
PLACE, SCORE = 36, 162


def _row(ui: Ui, board: Board, name: str, width: float, height: float) -> ft.Control:
    """Its bar lies behind it, in the player's own colour if they are seated."""
    players, names = board.players, ui.sight.names
    score, place, best = players.score(name), players.place(name), players.score(players.order[0]).wins
    colours = player_colours(names)
    own = next((colours[seat] for seat in names if names[seat] == name), None)
    ink, fill = own or (theme.TEXT, theme.RULE)
    leads = place == 1 and score.wins > 0
    accent = theme.GOLD if leads else theme.TEXT
    size = theme.DISPLAY if height >= 80 else theme.HEADLINE if height >= 44 else theme.TITLE
    tally = ui.t("evening.score", wins=score.wins, games=score.games)
    words = kit.row(
        kit.title(str(place), size, accent, centre=True, width=PLACE, style=kit.CLOSE_SET),
        kit.name(name, size, ink, width - PLACE - SCORE - 16, centre=False, expand=True),
        kit.close_set(tally, theme.BODY, accent),
        kit.close_set(score.rate, theme.LABEL, theme.TEXT, centre=True, width=58, no_wrap=True),
        gap=4,
        height=height,
    )
    bar = ft.Container(width=width * score.wins / (best or 1), height=height, bgcolor=fill, border_radius=6)
    edge = ft.BoxDecoration(border=ft.Border.all(2, theme.GOLD), border_radius=6) if leads else None
    face = ft.Container(
        ft.Stack([bar, words]), bgcolor=theme.DESK, border_radius=6, foreground_decoration=edge
    )
    opens = functools.partial(ui.open, PersonPage(name))
    return kit.pressable(
        kit.spoken(ui.t.listing([name, tally]), face), opens, f"person-{name}", height=height
    )


def draw(ui: Ui, board: Board, width: float, height: float) -> ft.Control:
    caption = kit.close_set(extent(ui.t, board, selection.caption(ui)), theme.TITLE, theme.GOLD)
    heading = kit.row(ft.Container(height=HEADING), ft.Container(caption, expand=True), gap=0)
    shown = board.players.order[:SHOWN]
    each = min(MOST_ROW, max(LEAST_ROW, (height - HEADING) / len(shown) - GAP))
    more = len(board.players) > SHOWN and kit.button(
        ui.t("club.see_all", count=len(board.players)),
        lambda: ui.open(WholeList("players", None)),
        tone="quiet",
        key="all-players",
    )
    return spread.scrolling(heading, *(_row(ui, board, name, width, each) for name in shown), more, gap=GAP)
