"""A finished game's recap."""

from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.jobs import Background, Job, finished
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, poster, theme
from companion.ui.evening import corrections
from companion.ui.events import part
from companion.ui.poster import Chapter, Person, Poster
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal

STEPS_READ_AT_ONCE = 100


def when(ui: Ui, game: PastGame) -> str:
    date = f"{ui.local_time(game.started):%Y-%m-%d %H:%M}"
    return ui.t("evening.when", date=date, count=len(game.names), code=game.code)


class Story(NamedTuple):
    game: PastGame
    recap: object


@part
def _story(ui: Ui, story: Story, notebooks: object) -> ft.Control:
    """Drawn again when `notebooks` changes, since a recap may read them."""
    told = screens_of(ui, story.game.game).recap(ui, story.game, story.recap)
    heading = kit.hint(f"{ui.t.term(story.game.game)} · {when(ui, story.game)}")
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


@dataclass(eq=False)
class RecapPage:
    """Worked out once. It closes when its game is deleted, or its ending is undone or changed."""

    story: Story
    last_step: int | None

    def _stands(self, ui: Ui) -> bool:
        return ui.sight.archive.last_step(self.story.game.id) == self.last_step

    def __call__(self, ui: Ui) -> Panel | None:
        t, game = ui.t, ui.sight.archive.club.game(self.story.game.id, ui.refresh)
        if game is None or not self._stands(ui):
            return None
        story = self.story._replace(game=game)  # with its latest names and correction

        def picture() -> None:
            if self._stands(ui):
                _show_picture(ui, *story)

        def delete() -> None:
            ui.access.delete_game(story.game.id)

        asking = kit.confirmation(
            t("evening.delete"), t("evening.delete_detail"), t("evening.delete_yes"), delete
        )
        tools = (
            ui.sight.actor.host
            and not ui.access.is_demo
            and kit.row(
                kit.button(t("evening.delete"), lambda: ui.open(asking), tone="danger", expand=True),
                kit.button(
                    t("club.correct.title"),
                    lambda: ui.open(corrections.CorrectionPage(story.game)),
                    tone="dim",
                    key="correct",
                    expand=True,
                ),
            )
        )
        return Panel(
            t("evening.recap"),
            kit.present([_story(ui, story, ui.sight.past_notebooks), tools]),
            footer=[kit.button(t("picture.of_recap"), picture, tone="primary", key="picture")],
            page=True,
            lasting=True,
        )


def open_recap(ui: Ui, round_id: int) -> None:
    """A long game is read between other tables' taps."""
    reading, last_step = ui.sight.archive.recap(round_id), ui.sight.archive.last_step(round_id)
    if (last_step or 0) <= STEPS_READ_AT_ONCE:
        return ui.open(RecapPage(Story(*finished(reading)), last_step))

    def page() -> Job[RecapPage | None]:
        try:
            return RecapPage(Story(*(yield from reading)), last_step)
        except Refusal as refusal:
            ui.say(ui.sentence(refusal.note))
            return None

    work = Background(page(), ui.refresh)

    def layer(ui: Ui) -> Panel | None:
        if work.is_over:
            return work.result(ui) if work.result else None
        return Panel(ui.t("evening.recap"), [], page=True, lasting=True)

    return ui.open(layer)
