"""A seat's new name is either a mend or another person, and only the table knows which."""

import functools
from collections.abc import Callable

from companion import seating
from companion.seating.names import looks_alike
from companion.tables.club.names import is_numbered
from companion.ui import kit
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import SeatId


def may_be_another(ui: Ui, seat: SeatId, name: str) -> bool:
    """Worth asking only of a named player who has games, or a notebook, to lose."""
    old = ui.name(seat)
    return not (is_numbered(old) or looks_alike(old, name)) and ui.access.has_played(seat)


def who_is_it(seat: SeatId, name: str, answer: Callable[[bool], object]) -> Layer:
    """`answer` is told whether it is another person."""

    def draw(ui: Ui) -> Panel | None:
        if (chair := ui.sight.chair(seat)) is None:
            return None

        def reply(is_another: bool) -> None:
            answer(is_another)
            ui.dismiss(draw)

        items = [
            kit.item(
                ui.t(f"who.{key}", name=chair.name),
                functools.partial(reply, key == "another"),
                detail=ui.t(f"who.{key}_detail", name=chair.name, new=name),
                key=f"{key}#{seat}",
            )
            for key in ("same", "another")
        ]
        return Panel(ui.t("who.title", name=chair.name, new=name), items)

    return draw


def rename(ui: Ui, seat: SeatId) -> None:
    def accept(typed: str) -> None:
        name = ui.access.name_for(seat, typed)
        ui.toast = None

        def change(is_another: bool) -> None:
            ui.act(seating.substitute if is_another else seating.rename, seat, name)

        if may_be_another(ui, seat, name):
            ui.open(who_is_it(seat, name, change))
        else:
            change(False)

    ui.open(kit.Prompt(ui.t("people.rename"), ui.t("name"), accept, ui.name(seat)))


def ask_substitutes_name(ui: Ui, seat: SeatId, accept: Callable[[str], object]) -> None:
    title, detail = ui.t("who.substitute", name=ui.name(seat)), ui.t("who.blank_notebook", name=ui.name(seat))
    ui.open(kit.Prompt(title, ui.t("name"), accept, detail=detail))
