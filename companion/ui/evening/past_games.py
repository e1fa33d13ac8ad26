"""A finished game's recap."""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

import flet as ft

from companion.jobs import Background, Job, finished
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, poster, spread, theme
from companion.ui.evening import corrections, replay
from companion.ui.events import part
from companion.ui.poster import Chapter, Person, Poster
from companion.ui.screens import Tab, screens_of
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal

STEPS_READ_AT_ONCE = 100


def when(ui: Ui, game: PastGame) -> str:
    date = f"{ui.local_time(game.started):%Y-%m-%d %H:%M}"
    return ui.t("evening.when", date=date, count=len(game.names), code=game.code)


def _dateline(ui: Ui, game: PastGame) -> str:
    return f"{ui.t.term(game.game)} · {when(ui, game)}"


class Story(NamedTuple):
    game: PastGame
    recap: object


@part
def _story(ui: Ui, story: Story, grounds: object) -> ft.Control:
    """Drawn again when `grounds` changes, which is whatever else a recap may read."""
    told = screens_of(ui, story.game.game).recap(ui, story.game, story.recap)
    heading = kit.hint(_dateline(ui, story.game))
    return kit.column(heading, corrections.notice(ui.t, story.game), *told)


def _plain_poster(t: Text, game: PastGame, recap: object) -> Poster:
    """For a game that describes no picture of its own."""
    winners = game.result.winners
    people = tuple(
        Person(name, t.term(game.game), theme.PAPER_FADED, won=t("evening.won") * (seat in winners))
        for seat, name in game.names.items()
    )
    headline = t.listing([game.names[seat] for seat in winners]) or t("evening.no_winner")
    return Poster(t("picture.over"), theme.STAMP, headline, (), (Chapter(t("picture.players"), people),))


def _show_picture(ui: Ui, game: PastGame, recap: object) -> None:
    t, started = ui.t.at(game.game), ui.local_time(game.started)
    poster.show(
        ui,
        corrections.on_poster(t, game, (screens_of(ui, game.game).poster or _plain_poster)(t, game, recap)),
        title=t.term(game.game),
        dateline=t("picture.game_date", date=f"{started:%Y-%m-%d %H:%M}", count=len(game.names)),
        file_name=t("picture.recap_file", date=f"{started:%Y%m%d-%H%M}"),
    )


def _host_tools(ui: Ui, game: PastGame, **more: Any) -> list[ft.Control]:
    t = ui.t
    if not ui.sight.actor.host or ui.access.is_demo:
        return []
    asking = kit.confirmation(
        t("evening.delete"),
        t("evening.delete_detail"),
        t("evening.delete_yes"),
        lambda: ui.access.delete_game(game.id),
    )
    return [
        kit.button(t("evening.delete"), lambda: ui.open(asking), tone="danger", **more),
        kit.button(
            t("club.correct.title"),
            lambda: ui.open(corrections.CorrectionPage(game)),
            tone="dim",
            key="correct",
            **more,
        ),
    ]


def _foot(ui: Ui, game: PastGame) -> ft.Control:
    """Under the result, which goes on telling the game as it was played."""
    t, winners = ui.t, game.correction.winners
    said = [
        *corrections.remarks(t, game),
        *([] if winners is None else [corrections.outcome(t, game, winners)]),
    ]
    words = kit.column(
        bool(said) and kit.close_set(" · ".join(said), theme.LABEL, theme.GOLD),
        kit.close_set(_dateline(ui, game), theme.SMALL, theme.FADED),
        gap=2,
        expand=True,
    )
    return kit.row(words, *_host_tools(ui, game, size=theme.LABEL))


@dataclass(eq=False)
class RecapPage:
    """It closes when its game is deleted, or its ending is undone or changed."""

    round: int
    last_step: int | None
    recap: object = None  # until a long game has been read
    tab: int = 0  # on the table screen

    def _stands(self, ui: Ui) -> bool:
        return ui.sight.archive.last_step(self.round) == self.last_step

    def _picture_button(self, ui: Ui, game: PastGame, label: str, **more: Any) -> ft.Control:
        def show() -> None:
            if self._stands(ui):
                _show_picture(ui, game, self.recap)

        return kit.button(ui.t(label), show, key="picture", **more)

    def _on_stage(self, ui: Ui, game: PastGame, tabs: list[Tab]) -> Panel:
        def draw(width: float, height: float) -> ft.Control:
            with ui.worded_for(game.game):
                if self.tab:
                    return tabs[self.tab].draw(width, height)
                result = tabs[0].draw(width, height - theme.TOUCH - theme.GAP)
            return ft.Column([ft.Container(result, expand=True), _foot(ui, game)], spacing=theme.GAP)

        buttons = [
            spread.tab(
                ui.t(each.label), at == self.tab, functools.partial(setattr, self, "tab", at), f"tab{at}"
            )
            for at, each in enumerate(tabs)
        ]
        actions = [self._picture_button(ui, game, "picture.make"), replay.button(ui, game, self.recap)]
        return spread.page(ui, ui.t("evening.recap"), draw, buttons, actions, str(self.tab))

    def __call__(self, ui: Ui) -> Panel | None:
        title, game = ui.t("evening.recap"), ui.sight.archive.club.game(self.round, ui.refresh)
        if game is None or not self._stands(ui):
            return None
        if self.recap is None:
            return Panel(title, [], page=True, lasting=True)
        if spread.fits(ui) and (tabs := screens_of(ui, game.game).recap_tabs):
            return self._on_stage(ui, game, tabs(ui, game, self.recap))
        story = _story(ui, Story(game, self.recap), (ui.sight.past_notebooks, ui.width, ui.large_text))
        watch = replay.button(ui, game, self.recap, expand=True)
        picture = self._picture_button(
            ui,
            game,
            "picture.of_recap",
            size=theme.LABEL if watch else theme.BODY,
            tone="plain" if watch else "primary",
            expand=True,
        )
        body = [story, kit.row(*_host_tools(ui, game, expand=True))]
        return Panel(title, body, footer=[kit.row(picture, watch)], page=True, lasting=True)


def open_recap(ui: Ui, round_id: int) -> None:
    """A long game is read between other tables' taps."""
    reading, page = (
        ui.sight.archive.recap(round_id),
        RecapPage(round_id, ui.sight.archive.last_step(round_id)),
    )

    def read() -> Job[None]:
        try:
            _, page.recap = yield from reading
        except Refusal as refusal:
            ui.say(ui.sentence(refusal.note))
        finally:
            if page.recap is None:
                ui.dismiss(page)

    if (page.last_step or 0) <= STEPS_READ_AT_ONCE:
        _, page.recap = finished(reading)
    else:
        Background(read(), ui.refresh)
    ui.open(page)
