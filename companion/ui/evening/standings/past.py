"""The club's finished games, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft

from companion.storage.records import PastGame
from companion.ui import kit
from companion.ui.evening import corrections
from companion.ui.evening.past_games import open_recap, when
from companion.ui.evening.standings import rows, selection
from companion.ui.events import part
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Panel, Ui

LATEST_GAMES, PAGE_GAMES = 4, 20


def _line(ui: Ui, game: PastGame) -> ft.Control:
    t = ui.t
    return kit.item(
        f"{t.term(game.game)} · {corrections.outcome(t, game, game.counted.winners)}",
        lambda: open_recap(ui, game.id),
        detail=" · ".join([*corrections.remarks(t, game), when(ui, game)]),
        trailing=ft.Icon(ft.Icons.ARROW_FORWARD, size=18, color=screens_of(ui, game.game).accent),
        key=f"game-{game.id}",
    )


@part
def _lines(ui: Ui, games: Sequence[PastGame]) -> ft.Control:
    return kit.column(*(_line(ui, game) for game in games))


@dataclass(eq=False)
class OlderGames:
    """A page begins after a game and not at a count, so it stays put while other tables finish theirs."""

    after: list[int]  # a game's id, for each page up to this one

    def __call__(self, ui: Ui) -> Panel | None:
        while self.after and not (games := ui.sight.archive.past_games(PAGE_GAMES + 1, self.after[-1])):
            self.after.pop()
        if not self.after:
            return None
        shown, earlier, page = games[:PAGE_GAMES], self.after[:-1], len(self.after)

        def turning_to(after: list[int]) -> Action:
            return lambda: setattr(self, "after", after)

        footer = rows.page_turner(
            ui.t,
            ui.t("club.page_number", page=page),
            turning_to(earlier) if earlier else None,
            turning_to([*self.after, shown[-1].id]) if games[PAGE_GAMES:] else None,
        )
        body = [_lines(ui, shown)]
        return Panel(ui.t("evening.past"), body, footer=footer, page=True, lasting=True, subject=str(page))


@part
def _latest(ui: Ui, games: Sequence[PastGame]) -> ft.Control:
    shown = games[:LATEST_GAMES]
    return kit.column(
        kit.heading(ui.t("evening.past")),
        *(_line(ui, game) for game in shown),
        len(games) > LATEST_GAMES
        and kit.button(ui.t("evening.older"), lambda: ui.open(OlderGames([shown[-1].id]))),
    )


def latest(ui: Ui) -> ft.Control | None:
    """From the end of the month or year on show."""
    archive = ui.sight.archive
    games = archive.past_games(LATEST_GAMES + 1, archive.club.first_game_after(selection.span(ui)))
    return _latest(ui, games) if games else None
