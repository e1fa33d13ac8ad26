"""The options that every box has, set in the lobby."""

import functools
from collections.abc import Callable, Sequence

import flet as ft

from companion import seating
from companion.ui import kit, lobby, theme
from companion.ui.ui import Panel, Ui
from rules.intel.box import IDENTITIES, Box
from rules.intel.state import Options


def split(ui: Ui) -> list[ft.Control]:
    options: Options = ui.sight.options
    t, size = ui.t, sum(not chair.sitting_out for chair in ui.sight.chairs)
    box: Box = ui.house.box(ui.sight.game)
    printed = box.splits.get(size, ())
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

    mismatch = current is not None and sum(current) != size and current not in printed
    left_over = sum(current) - size if current and not mismatch else 0
    return kit.present(
        [
            kit.heading(t("fs.options.split", count=size)),
            kit.choice(offers, options.split, lambda split: lobby.change_options(ui, split=split)),
            *map(line, range(len(IDENTITIES))),
            bool(left_over) and kit.hint(t("fs.options.left_over", count=left_over)),
            size in box.unprinted_sizes and kit.hint(t("fs.options.unprinted", count=size)),
            mismatch
            and kit.text(
                t("note.fs.split_size", cards=sum(current or ()), players=size), theme.LABEL, theme.ALERT
            ),
        ]
    )


def choice(
    ui: Ui, name: str, values: Sequence[str], change: Callable[..., None] = lobby.change_options
) -> list[ft.Control]:
    labels = [(value, ui.t(f"fs.options.{name}_{value}")) for value in values]
    chosen = getattr(ui.sight.options, name)
    return [
        kit.heading(ui.t(f"fs.options.{name}")),
        kit.choice(labels, chosen, lambda value: change(ui, **{name: value}), across=2),
    ]


def characters(ui: Ui) -> list[ft.Control]:
    return choice(ui, "characters", ("own", "offer", "beginners", "none"))


def several_sends(ui: Ui) -> ft.Control:
    return kit.tick(
        ui.t("fs.options.several_sends"),
        ui.sight.options.several_sends,
        lambda on: lobby.change_options(ui, several_sends=on),
        detail=ui.t("fs.options.several_sends_detail"),
        key="several-sends",
    )


def _memory_sheet(ui: Ui) -> Panel | None:
    t, options = ui.t, ui.sight.options
    if ui.sight.view is not None or not isinstance(options, Options):
        return None
    notebooks = [(value, t(f"fs.memory.notebook_{value}")) for value in ("odds", "notes", "off")]
    body = [
        kit.hint(t("fs.memory.detail")),
        kit.tick(
            t("fs.memory.history"),
            options.history,
            lambda on: lobby.change_options(ui, history=on),
            detail=t("fs.memory.history_detail"),
            key="history",
        ),
        kit.heading(t("fs.memory.notebook")),
        kit.choice(notebooks, options.notebook, lambda value: lobby.change_options(ui, notebook=value)),
    ]
    return Panel(t("fs.memory.title"), body)


def memory(ui: Ui) -> ft.Control:
    """What the app remembers for the players. Few tables change it, so it is a tap deeper."""
    t, options = ui.t, ui.sight.options
    now = [
        t(f"fs.memory.history_{'on' if options.history else 'off'}"),
        t(f"fs.memory.notebook_{options.notebook}"),
    ]
    return kit.item(
        t("fs.memory.title"),
        lambda: ui.open(_memory_sheet),
        detail=" · ".join(now),
        icon=ft.Icons.HISTORY,
        key="memory",
    )
