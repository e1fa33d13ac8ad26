"""The scoreboard, past games and their recaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.storage.records import PastGame
from companion.tables.evening import Score
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.evening import set_aside
from companion.ui.events import part
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

PAGE_GAMES = 20


def _scores(t: Text, scores: Sequence[Score[str]]) -> ft.Control:
    """A bar for each, as long as its share of the best score."""
    best = max(score.wins for score in scores)

    def line(score: Score) -> ft.Control:
        leads = score.wins == best > 0
        colour, tally = (
            theme.GOLD if leads else theme.TEXT,
            t("evening.score", wins=score.wins, games=score.games),
        )
        words = kit.row(
            kit.line(score.who, 16, colour, expand=True, expand_loose=True),
            leads and ft.Icon(ft.Icons.EMOJI_EVENTS, size=16, color=theme.GOLD),
            gap=4,
            expand=True,
        )
        bar = ft.ProgressBar(
            score.wins / (best or 1), color=theme.GOLD if leads else theme.FADED, bgcolor=theme.RAISED
        )
        both = kit.column(kit.row(words, kit.text(tally, 14, colour)), bar, gap=3)
        return kit.spoken(t.listing([score.who, tally]), both)

    return kit.card(*map(line, scores))


def _when(ui: Ui, game: PastGame) -> str:
    date = f"{ui.local_time(game.started):%Y-%m-%d %H:%M}"
    return ui.t("evening.when", date=date, count=len(game.names), code=game.code)


@part
def _past_game(ui: Ui, game: PastGame) -> ft.Control:
    t = ui.t
    winners = t.listing([game.names[seat] for seat in game.result.winners])
    outcome = t("evening.winners", names=winners) if winners else t("evening.no_winner")
    return kit.item(
        f"{t.term(game.game)} · {outcome}",
        lambda: open_recap(ui, game.id),
        detail=_when(ui, game),
        trailing=ft.Icon(ft.Icons.ARROW_FORWARD, size=18, color=screens_of(ui, game.game).accent),
        key=f"game-{game.id}",
    )


def _past_games(ui: Ui, games: Sequence[PastGame], skip: int) -> list[ft.Control]:
    def older(ui: Ui) -> Panel | None:
        body = _past_games(ui, ui.sight.archive.past_games(), skip + PAGE_GAMES)
        return Panel(ui.t("evening.past"), body, page=True, lasting=True) if body else None

    lines = [_past_game(ui, game) for game in games[skip : skip + PAGE_GAMES]]
    more = len(games) > skip + PAGE_GAMES and kit.button(ui.t("evening.older"), lambda: ui.open(older))
    return kit.present([*lines, more])


def page(ui: Ui) -> Panel:
    t, games = ui.t, ui.sight.archive.past_games()
    board = ui.sight.archive.scoreboard()
    body: list[ft.Control] = [kit.hint(t("evening.nothing_yet"))]
    if board.games:
        body = [kit.heading(t("evening.players", count=board.games)), _scores(t, board.players)]
    if board.sides:
        sides = [score._replace(who=t.term(score.who)) for score in board.sides]
        body += [kit.heading(t("evening.sides")), _scores(t, sides)]
    if games:
        body += [kit.heading(t("evening.past")), *_past_games(ui, games, 0)]
    return Panel(t("evening.title"), [*set_aside.section(ui), *body], page=True, lasting=True)


class Story(NamedTuple):
    game: PastGame
    recap: object


@part
def _story(ui: Ui, story: Story, notebooks: object) -> ft.Control:
    """Drawn again when `notebooks` changes, since a recap may read them."""
    told = screens_of(ui, story.game.game).recap(ui, story.game, story.recap)
    return kit.column(kit.hint(f"{ui.t.term(story.game.game)} · {_when(ui, story.game)}"), *told)


@dataclass(eq=False)
class RecapPage:
    """Worked out once. It closes when its game is deleted, or its ending is undone or changed."""

    story: Story
    last_step: int | None

    def __call__(self, ui: Ui) -> Panel | None:
        t, game = ui.t, self.story.game
        if ui.sight.archive.last_step(game.id) != self.last_step:
            return None

        def delete() -> None:
            ui.access.delete_game(game.id)

        asking = kit.confirmation(
            t("evening.delete"), t("evening.delete_detail"), t("evening.delete_yes"), delete
        )
        remove = ui.sight.actor.host and kit.button(
            t("evening.delete"), lambda: ui.open(asking), tone="danger"
        )
        return Panel(
            t("evening.recap"),
            kit.present([_story(ui, self.story, ui.sight.past_notebooks), remove]),
            page=True,
            lasting=True,
        )


def open_recap(ui: Ui, round_id: int) -> None:
    ui.open(RecapPage(Story(*ui.sight.archive.recap(round_id)), ui.sight.archive.last_step(round_id)))
