"""The standings on show, as a picture to take home."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import flet as ft

from companion.tables.club.tally import Board, Ranking, Score
from companion.text import Text
from companion.ui import kit, poster, theme
from companion.ui.evening.standings import selection
from companion.ui.poster import MEDAL, Bar, Chapter, Person, Poster
from companion.ui.ui import Ui

PODIUM = (MEDAL, "#66707a", "#8a5230")
MOST_LEADERS = 9
MOST_PLAYERS, MOST_SIDES = 24, 9  # a phone's canvas has a greatest height


def _tally(t: Text, score: Score[Any]) -> str:
    return t("evening.score", wins=score.wins, games=score.games)


def _bars(t: Text, ranking: Ranking[Any], most: int, name: Callable[[Any], str]) -> tuple[Bar, ...]:
    scores = ranking.scores(stop=most)
    return tuple(
        Bar(
            name(each.who),
            _tally(t, each),
            each.wins / (scores[0].wins or 1),
            MEDAL if each.wins and ranking.place(each.who) == 1 else theme.PAPER_FADED,
        )
        for each in scores
    )


def describe(t: Text, board: Board) -> Poster:
    """After first place, the podium takes a place only if it has room for all who share it."""
    players = board.players
    places = {each: players.place(each.who) for each in players.scores(stop=MOST_LEADERS) if each.wins}
    podium = tuple(
        Person(each.who, t(f"picture.place_{place}"), PODIUM[place - 1], _tally(t, each))
        for each, place in places.items()
        if place == 1 or sum(other <= place for other in places.values()) <= len(PODIUM)
    )
    leaders = [each for each, place in places.items() if place == 1]
    sides = _bars(t, board.sides, MOST_SIDES, lambda side: t.at(side[0]).term(side[1]))
    if len({game for game, _ in board.sides.order}) > 1:
        games = (t.term(game) for game, _ in board.sides.order)
        sides = tuple(replace(bar, detail=game) for bar, game in zip(sides, games, strict=False))
    heading = t("picture.players") if len(players) <= MOST_PLAYERS else t("picture.top", count=MOST_PLAYERS)
    return Poster(
        stamp=t("picture.best" if leaders else "evening.no_winner"),
        colour=theme.STAMP,
        headline=t.listing([each.who for each in leaders]),
        reasons=tuple(_tally(t, each) for each in leaders[:1]),
        chapters=(
            Chapter(t("picture.podium"), people=podium),
            Chapter(heading, bars=_bars(t, players, MOST_PLAYERS, str)),
            Chapter(t("evening.sides"), bars=sides),
        ),
    )


def _show(ui: Ui) -> None:
    t, board, today = ui.t, selection.board(ui), ui.local_time(time.time())
    if board and board.players:
        size = f"{t('club.games', count=board.games)} · {t('club.people', count=len(board.players))}"
        poster.show(
            ui,
            describe(t, board),
            title=t("picture.scores"),
            dateline=f"{selection.caption(ui)} · {size} · {t('picture.made', date=f'{today:%Y-%m-%d}')}",
            file_name=t("picture.scores_file", date=f"{today:%Y%m%d}"),
        )


def button(ui: Ui, label: str = "picture.of_scores") -> ft.Control:
    return kit.button(ui.t(label), lambda: _show(ui), tone="primary", key="picture")
