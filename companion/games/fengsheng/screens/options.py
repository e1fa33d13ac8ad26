"""The table's options, set in the lobby."""

import functools
from collections.abc import Sequence

import flet as ft

from companion import seating
from companion.games.fengsheng.screens.common import GAME, explain
from companion.text import Text
from companion.ui import kit, lobby, theme
from companion.ui.ui import Action, Panel, Ui
from rules.fengsheng.model.state import Options
from rules.intel.box import IDENTITIES, Split

CHOICES: dict[str, Sequence[str]] = {
    "characters": ("own", "offer", "beginners", "none"),
    "sends": ("any", "one"),
    "first": ("death", "victory"),
    "drifters": ("alone", "together"),
}
SWITCHES = ("lure_self", "sender_intercepts")


def split_label(t: Text, split: Split) -> str:
    return t.listing(
        [f"{t.term(identity)} {copies}" for identity, copies in zip(IDENTITIES, split, strict=True)]
    )


def _split(ui: Ui, options: Options) -> list[ft.Control]:
    t, size = ui.t, sum(not chair.sitting_out for chair in ui.sight.chairs)
    printed: tuple[Split, ...] = ui.house.box(GAME).splits.get(size, ())
    usual = printed[0] if printed else None
    current = options.split or usual
    # The usual split is stored as None, so that it follows the size of the table.
    offers = [(None, t("fs.options.usual")), *((split, "/".join(map(str, split))) for split in printed[1:])]

    def step(index: int, by: int) -> None:
        def stepped(now: Options) -> Options:
            copies = list(now.split or usual or (1, 1, 1))
            copies[index] = min(9, max(0, copies[index] + by))
            return now.but(split=tuple(copies))

        ui.act(seating.step_option, stepped)

    def line(index: int) -> ft.Control:
        name = t.term(IDENTITIES[index])
        fewer, extra = t("fs.options.fewer", name=name), t("fs.options.extra", name=name)
        copies = str(current[index]) if current else "–"
        return kit.stepper(name, copies, functools.partial(step, index), fewer=fewer, extra=extra)

    mismatch = current is not None and sum(current) != size
    return kit.present(
        [
            kit.heading(t("fs.options.split", count=size)),
            kit.choice(offers, options.split, lambda split: lobby.change_options(ui, split=split)),
            *map(line, range(len(IDENTITIES))),
            mismatch
            and kit.text(t("note.fs.split_size", cards=sum(current or ()), players=size), 13, theme.ALERT),
        ]
    )


def draw(ui: Ui) -> list[ft.Control]:
    t, options = ui.t, ui.sight.options

    def change(name: str, value: object) -> None:
        (lobby.answer_options if name == "sends" else lobby.change_options)(ui, **{name: value})

    def choice(name: str) -> list[ft.Control]:
        values = [(value, t(f"fs.options.{name}_{value}")) for value in CHOICES[name]]
        return [
            kit.heading(t(f"fs.options.{name}")),
            kit.choice(values, getattr(options, name), functools.partial(change, name), across=2),
        ]

    return [
        *choice("characters"),
        *choice("sends"),
        *_split(ui, options),
        *choice("first"),
        *choice("drifters"),
        kit.heading(t("fs.options.cards")),
        *(
            kit.tick(t(f"fs.options.{name}"), getattr(options, name), functools.partial(change, name))
            for name in SWITCHES
        ),
        kit.item(t("fs.options.editions"), explain(ui, "editions"), icon=ft.Icons.HELP_OUTLINE),
    ]


def before_first_game(ui: Ui, go_on: Action) -> Panel:
    """Asked once, since the rule text and every other source disagree on it."""

    def answer(value: str) -> None:
        lobby.change_options(ui, sends=value)
        go_on()

    values = [(value, ui.t(f"fs.options.sends_{value}")) for value in CHOICES["sends"]]
    return Panel(
        ui.t("fs.options.sends"),
        [kit.hint(ui.t("fs.options.sends_detail"))],
        footer=[kit.choice(values, None, answer)],
    )
