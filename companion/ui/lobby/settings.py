"""What the host settles before a game: which one, its options, and who goes first."""

from companion import seating
from companion.packs.pack import PACKS
from companion.ui import kit
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


def page(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if sight.view is not None:
        return None
    games = kit.choice(
        [(game, t.term(game)) for game in PACKS], sight.game, lambda game: ui.act(seating.pick_game, game)
    )
    firsts = [
        (None, t("lobby.draw")),
        *((chair.seat, chair.name) for chair in sight.chairs if not chair.sitting_out),
    ]
    body = [
        not sight.actor.host and kit.hint(t("lobby.host_sets")),
        kit.heading(t("lobby.game")),
        games,
        kit.keyed(sight.game, kit.column(*screens_of(ui).options(ui))),
        kit.heading(t("lobby.first")),
        kit.choice(firsts, sight.first, lambda seat: ui.act(seating.pick_first, seat), across=3),
    ]
    return Panel(
        t("lobby.settings"),
        kit.present(body),
        footer=[kit.button(t("done"), ui.close, tone="primary")],
        page=True,
    )


def change_options(ui: Ui, **changes: object) -> None:
    ui.act(seating.change_options, changes, answered=False)


def answer_options(ui: Ui, **changes: object) -> None:
    """As `change_options`, for the option that the question before the first game asks about."""
    ui.act(seating.change_options, changes, answered=True)
