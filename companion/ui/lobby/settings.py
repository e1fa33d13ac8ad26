"""What the host settles before a game: which one, its options, and who goes first."""

import functools
from collections.abc import Callable
from dataclasses import replace

import flet as ft

from companion import seating
from companion.packs import boxes
from companion.ui import kit
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


def page(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if sight.view is not None:
        return None
    games = kit.choice(
        [(game, t.term(game)) for game in boxes.one_of_each(sight.game, *sight.archive.last_played())],
        sight.game,
        lambda game: ui.act(seating.pick_game, game),
    )
    firsts = [
        (None, t("lobby.draw")),
        *((chair.seat, chair.name) for chair in sight.chairs if not chair.sitting_out),
    ]
    body = [
        not sight.actor.host and kit.hint(t("lobby.host_sets")),
        kit.heading(t("lobby.game")),
        games,
        len(boxes.boxes_of(sight.game)) > 1 and _box(ui),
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


def first_question(game: str, question: Callable[[Ui], Panel], ui: Ui) -> Panel | None:
    """With the box above it, since a lid's name may be another box's. Picking that one ends the question."""
    if ui.sight.game != game:
        return None
    panel = question(ui)
    return replace(panel, body=[_box(ui), *panel.body]) if len(boxes.boxes_of(game)) > 1 else panel


def _box(ui: Ui) -> ft.Control:
    """Most tables never change it, so the choice is a tap deeper."""
    return kit.item(
        ui.t("boxes.which"),
        functools.partial(ui.open, _boxes),
        detail=ui.t(f"boxes.telltale.{ui.sight.game}"),
        trailing=ft.Icon(ft.Icons.CHEVRON_RIGHT),
        key="box",
    )


def _boxes(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if sight.view is not None:
        return None

    def pick(game: str) -> None:
        ui.act(seating.pick_game, game)
        ui.dismiss(_boxes)

    lines = [
        kit.item(
            t(f"boxes.telltale.{game}"),
            functools.partial(pick, game),
            detail=t("boxes.detail", name=t.term(game), third=t(f"boxes.third.{game}")),
            tone="chosen" if game == sight.game else "plain",
            key=f"box_{game}",
        )
        for game in boxes.boxes_of(sight.game)
    ]
    return Panel(t("boxes.which"), [kit.hint(t("boxes.how")), *lines])


def change_options(ui: Ui, **changes: object) -> None:
    ui.act(seating.change_options, changes, answered=False)


def answer_options(ui: Ui, **changes: object) -> None:
    """As `change_options`, for the option that the question before the first game asks about."""
    ui.act(seating.change_options, changes, answered=True)
