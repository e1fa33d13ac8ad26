"""The leading players on the table screen, as large as their number allows."""

import functools

import flet as ft

from companion.tables.club.tally import Board
from companion.ui import kit, spread, theme
from companion.ui.evening.standings.details import PersonPage, WholeList
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui

SHOWN = 9
HEADING, GAP = 92, 3
LEAST_ROW, MOST_ROW = 28, 72
PLACE, SCORE = 36, 150


def _row(ui: Ui, board: Board, name: str, width: float, height: float) -> ft.Control:
    """Its bar lies behind it, in the player's own colour if they are seated."""
    players, names = board.players, ui.sight.names
    score, place, best = players.score(name), players.place(name), players.score(players.order[0]).wins
    colours = player_colours(names)
    own = next((colours[seat] for seat in names if names[seat] == name), None)
    ink, fill = own or (theme.TEXT, theme.RULE)
    accent = theme.GOLD if place == 1 and score.wins else theme.TEXT
    size = theme.HEADLINE if height >= 44 else theme.TITLE
    tally = ui.t("evening.score", wins=score.wins, games=score.games)
    words = kit.row(
        kit.title(str(place), size, accent, centre=True, width=PLACE, style=kit.CLOSE_SET),
        kit.name(name, size, ink, width - PLACE - SCORE - 16, centre=False, expand=True),
        kit.close_set(tally, theme.BODY, accent),
        kit.close_set(score.rate, theme.LABEL, theme.FADED, centre=True, width=46, no_wrap=True),
        gap=4,
        height=height,
    )
    bar = ft.Container(width=width * score.wins / (best or 1), height=height, bgcolor=fill, border_radius=6)
    face = ft.Container(ft.Stack([bar, words]), bgcolor=theme.DESK, border_radius=6)
    opens = functools.partial(ui.open, PersonPage(name))
    return kit.pressable(
        kit.spoken(ui.t.listing([name, tally]), face), opens, f"person-{name}", height=height
    )


def draw(ui: Ui, board: Board, heading: ft.Control, width: float, height: float) -> ft.Control:
    shown = board.players.order[:SHOWN]
    each = min(MOST_ROW, max(LEAST_ROW, (height - HEADING) / len(shown) - GAP))
    more = len(board.players) > SHOWN and kit.button(
        ui.t("club.see_all", count=len(board.players)),
        lambda: ui.open(WholeList("players", None)),
        tone="quiet",
        key="all-players",
    )
    return spread.scrolling(heading, *(_row(ui, board, name, width, each) for name in shown), more, gap=GAP)
