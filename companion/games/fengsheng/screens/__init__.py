"""What the 81-card box adds to the shared screens. They decide no rule."""

from collections.abc import Callable
from dataclasses import replace

import flet as ft

from companion.games.intel.screens import demo, options, record_screens
from companion.games.intel.screens.guide.moves import Guide
from companion.games.intel.screens.guide.pad import KEY_HEIGHT
from companion.games.intel.screens.lesson import Teacher
from companion.games.intel.screens.refereed import with_referee
from companion.games.intel.screens.shared.parts import BoxParts
from companion.games.intel.screens.shared.pieces import explain, public_of
from companion.games.intel.screens.sheets import skills
from companion.text import Text
from companion.ui import kit, lobby
from companion.ui.ui import Action, Panel, Ui
from rules.fengsheng.usage import card_levels, merged
from rules.intel.ask.question import Question
from rules.intel.box import Box, Card, Phase, Usage
from rules.intel.state import Options
from rules.intel.view import Public

SENDS = ("any", "one")
SWITCHES = ("lure_self", "sender_intercepts")
PHASE_ENTRIES = {
    "play": ["probe", "response"],
    "send": ["sending", "intercept", "lock", "unwanted-intel"],
    "play_again": ["burn", "response"],
}


class FengshengTeacher(Teacher):
    def usage(self, box: Box, options: Options, card: Card) -> Usage:
        return merged(card_levels(box, options, card.id))

    def prompt(self, t: Text, phase: Phase, options: Options) -> str:
        if phase.id == "send":
            return t(f"teach.fengsheng.sends_{options.sends}", prompt=phase.prompt)
        return t.of(phase.prompt)


def _options(ui: Ui) -> list[ft.Control]:
    t = ui.t

    def switch(name: str) -> ft.Control:
        is_on = getattr(ui.sight.options, name)
        return kit.tick(t(f"fs.options.{name}"), is_on, lambda on: lobby.change_options(ui, **{name: on}))

    return [
        *options.characters(ui),
        *options.choice(ui, "sends", SENDS, lobby.answer_options),
        options.several_sends(ui),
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


def for_a_receipt(ui: Ui, question: Question, change: Callable[[Question], object]) -> list[kit.Maybe]:
    """Asked with no table, where the asker says whether death or victory comes first."""
    t, scene = ui.t, question.scene

    def put_first(first: str) -> None:
        change(question.but(scene=scene.but(options=scene.options.but(first=first))))

    orders = [(each, t(f"fs.ask.receipt.{each}_first")) for each in ("death", "victory")]
    return [
        kit.heading(t("fs.ask.receipt.order")),
        kit.choice(orders, scene.options.first, put_first, height=KEY_HEIGHT),
    ]


def _suggested(public: Public) -> list[str]:
    in_the_air = [play.card for play in reversed(public.stack) if play.card]
    return [*in_the_air, f"phase-{public.phase}", *PHASE_ENTRIES.get(public.phase, ["response", "death"])]


PARTS = BoxParts(
    notice=skills.summary,
    is_nudged=lambda ui: ui.sight.me in public_of(ui).nudged,
    skill_tags=skills.tags,
    skill_use=skills.using,
    suggested=_suggested,
    receipt_options=for_a_receipt,
)
SCREENS = replace(
    with_referee(record_screens(PARTS), Guide(), FengshengTeacher("fengsheng")),
    options=_options,
    demo=lambda: demo.script("fengsheng"),
    before_first_game=before_first_game,
)
