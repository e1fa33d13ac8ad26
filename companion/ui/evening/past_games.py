"""A finished game's recap."""

from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.storage.records import PastGame
from companion.ui import kit
from companion.ui.events import part
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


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
    return kit.column(kit.hint(f"{ui.t.term(story.game.game)} · {when(ui, story.game)}"), *told)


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
