"""The table's options, set in the lobby."""

import flet as ft

from companion.games.fengsheng.screens.common import explain
from companion.games.intel import options
from companion.games.intel.ask.desk import Change
from companion.games.intel.guide.pad import KEY_HEIGHT
from companion.ui import kit, lobby
from companion.ui.ui import Action, Panel, Ui
from rules.fengsheng.model.state import Options
from rules.intel.ask.question import Question

SENDS = ("any", "one")
SWITCHES = ("lure_self", "sender_intercepts")


def draw(ui: Ui) -> list[ft.Control]:
    t = ui.t

    def switch(name: str) -> ft.Control:
        is_on = getattr(ui.sight.options, name)
        return kit.tick(t(f"fs.options.{name}"), is_on, lambda on: lobby.change_options(ui, **{name: on}))

    return [
        *options.characters(ui),
        *options.choice(ui, "sends", SENDS, lobby.answer_options),
        *options.split(ui),
        options.memory(ui),
        *options.choice(ui, "first", ("death", "victory")),
        *options.choice(ui, "drifters", ("alone", "together")),
        kit.heading(t("fs.options.cards")),
        *map(switch, SWITCHES),
        kit.item(t("fs.options.editions"), explain(ui, "editions"), icon=ft.Icons.HELP_OUTLINE),
    ]


def before_first_game(ui: Ui, go_on: Action) -> Panel:
    """Asked once, since the rule text and every other source disagree on it."""

    def answer(value: str) -> None:
        lobby.change_options(ui, sends=value)
        go_on()

    values = [(value, ui.t(f"fs.options.sends_{value}")) for value in SENDS]
    return Panel(
        ui.t("fs.options.sends"),
        [kit.hint(ui.t("fs.options.sends_detail"))],
        footer=[kit.choice(values, None, answer)],
    )


def for_a_receipt(ui: Ui, question: Question, change: Change) -> list[kit.Maybe]:
    """Asked with no table, where the asker says whether death or victory comes first."""
    t, scene = ui.t, question.scene
    assert isinstance(scene.options, Options)

    def put_first(first: str) -> None:
        change(question.but(scene=scene.but(options=scene.options.but(first=first))))

    orders = [(each, t(f"fs.ask.receipt.{each}_first")) for each in ("death", "victory")]
    return [
        kit.heading(t("fs.ask.receipt.order")),
        kit.choice(orders, scene.options.first, put_first, height=KEY_HEIGHT, size=13),
    ]
