"""The club's finished games, a page at a time."""

import functools
from collections.abc import Sequence

import flet as ft

from companion.storage.records import PastGame
from companion.ui import kit
from companion.ui.evening.past_games import open_recap, when
from companion.ui.events import part
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

LATEST_GAMES, PAGE_GAMES = 4, 20


def _line(ui: Ui, game: PastGame) -> ft.Control:
    t = ui.t
    winners = t.listing([game.names[seat] for seat in game.result.winners])
    outcome = t("evening.winners", names=winners) if winners else t("evening.no_winner")
    return kit.item(
        f"{t.term(game.game)} · {outcome}",
        lambda: open_recap(ui, game.id),
        detail=when(ui, game),
        trailing=ft.Icon(ft.Icons.ARROW_FORWARD, size=18, color=screens_of(ui, game.game).accent),
        key=f"game-{game.id}",
    )


@part
def _lines(ui: Ui, games: Sequence[PastGame], count: int, heading: bool) -> ft.Control:
    """One game more than `count` means that there are older ones."""

    def older() -> None:
        ui.open(functools.partial(_older, games[count - 1].id))

    return kit.column(
        heading and kit.heading(ui.t("evening.past")),
        *(_line(ui, game) for game in games[:count]),
        len(games) > count and kit.button(ui.t("evening.older"), older),
    )


def _older(before: int, ui: Ui) -> Panel | None:
    if not (games := ui.sight.archive.past_games(PAGE_GAMES + 1, before)):
        return None
    return Panel(ui.t("evening.past"), [_lines(ui, games, PAGE_GAMES, False)], page=True, lasting=True)


def latest(ui: Ui) -> ft.Control | None:
    games = ui.sight.archive.past_games(LATEST_GAMES + 1)
    return _lines(ui, games, LATEST_GAMES, True) if games else None
