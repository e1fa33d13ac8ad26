"""Correcting a finished game, and how its recap and its picture then say so."""

import functools
from collections.abc import Iterable
from dataclasses import replace

import flet as ft

from companion.storage.records import Correction, PastGame
from companion.tables import evening
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.poster import Poster
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId


def outcome(t: Text, game: PastGame, winners: Iterable[SeatId]) -> str:
    names = t.listing([game.names[seat] for seat in winners])
    return t("evening.winners", names=names) if names else t("evening.no_winner")


def remarks(t: Text, game: PastGame) -> list[str]:
    made = {"by_host": game.correction.winners is not None, "left_out": game.correction.left_out}
    return [t(f"club.correct.{each}") for each in made if made[each]]


def notice(t: Text, game: PastGame) -> ft.Control | None:
    """Above the recap, which goes on telling the game as it was played."""
    if not (said := remarks(t, game)):
        return None
    winners = game.correction.winners
    return kit.card(
        kit.text(" · ".join(said), theme.LABEL, theme.GOLD),
        winners is not None and kit.title(outcome(t, game, winners)),
        winners is not None and kit.hint(t("club.correct.below")),
        edge=theme.GOLD,
    )


def on_poster(t: Text, game: PastGame, poster: Poster) -> Poster:
    if (winners := game.correction.winners) is not None:
        names = [game.names[seat] for seat in winners]
        chapters = (
            replace(
                each,
                people=tuple(replace(one, won=t("evening.won") * (one.name in names)) for one in each.people),
            )
            for each in poster.chapters
        )
        was = t("club.correct.was", outcome=outcome(t, game, game.result.winners))
        headline = t.listing(names) or t("evening.no_winner")
        poster = Poster(t("club.correct.stamp"), theme.STAMP, headline, (was,), tuple(chapters))
    return replace(poster, reasons=(*remarks(t, game), *poster.reasons))


class CorrectionPage:
    """Nothing changes until it is saved."""

    def __init__(self, game: PastGame) -> None:
        self.round_id = game.id
        self.winners, self.left_out = set(game.counted.winners), game.correction.left_out

    def _pick(self, seat: SeatId, has_won: bool) -> None:
        self.winners = self.winners | {seat} if has_won else self.winners - {seat}

    def __call__(self, ui: Ui) -> Panel | None:
        t, game = ui.t, ui.sight.archive.club.game(self.round_id, ui.refresh)
        if game is None or not ui.sight.actor.host:
            return None
        played = game.result

        def save(winners: Iterable[SeatId], left_out: bool) -> None:
            ui.act(evening.correct, self.round_id, set(winners), left_out)
            ui.dismiss(self)

        players = (
            kit.tick(
                name,
                seat in self.winners,
                functools.partial(self._pick, seat),
                detail=t.at(game.game).term(played.sides[seat]) if seat in played.sides else None,
                key=f"won-{seat}",
                rapid=True,
            )
            for seat, name in game.names.items()
        )
        leaving_out = kit.tick(
            t("club.correct.left_out"),
            self.left_out,
            functools.partial(setattr, self, "left_out"),
            detail=t("club.correct.left_out_detail"),
            key="left-out",
            rapid=True,
        )
        body = [
            kit.hint(t("club.correct.was", outcome=outcome(t, game, played.winners))),
            leaving_out,
            kit.heading(t("club.correct.who")),
            kit.column(*players, gap=6),
        ]
        buttons = kit.row(
            game.correction != Correction()
            and kit.button(
                t("club.correct.undo"), lambda: save(played.winners, False), key="as-played", expand=True
            ),
            kit.button(
                t("club.correct.save"),
                lambda: save(self.winners, self.left_out),
                tone="primary",
                key="save",
                expand=True,
            ),
        )
        return Panel(t("club.correct.title"), body, footer=[buttons], page=True, lasting=True)
