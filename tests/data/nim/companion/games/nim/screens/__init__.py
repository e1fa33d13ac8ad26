from rules.nim import Take

from companion.packs.entry import Entry  # noqa: F401
from companion.packs.pack import Editor, Pack  # noqa: F401
from companion.packs.section import Section  # noqa: F401
from companion.storage.records import PastGame
from companion.ui import evening, kit, lobby, ring, stage, theme
from companion.ui.events import part
from companion.ui.screens import Screens
from companion.ui.ui import Ui


@part
def _name(name):
    return kit.text(name)


def board(ui: Ui, width, height):
    def table(width, height):
        left = kit.title(ui.t("nim.left", count=ui.sight.view))
        return ring.draw(ring.Ring(width, height, 90, 50), [*map(_name, ui.sight.names.values())], left)

    one = kit.button(
        ui.t("nim.take"), lambda: ui.send(Take(), rapid=True), key="one", rapid=True, expand=True
    )
    two = kit.button("2", lambda: ui.send(Take(stones=2)), key=ui.aim("two", ui.sight.view), expand=True)
    dock = evening.after_game_dock(ui) if ui.sight.finished else [kit.row(one, two)]
    return stage.draw(ui, width, height, table, dock)


def recap(ui, game: PastGame, stones):
    return [kit.text(f"{game.names[game.result.winners[0]]}: {stones}")]


SCREENS = Screens(
    accent=theme.GREEN,
    board=board,
    options=lambda ui: [kit.button("5", lambda: lobby.change_options(ui, stones=5), key="five")],
    recap=recap,
    suggestions=lambda view: ["how-to-play"],
)
