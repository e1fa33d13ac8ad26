"""Typing in the players who have no phone, several at a time."""

import functools
from dataclasses import dataclass

import flet as ft

from companion import seating
from companion.seating.listing import MAX_TYPED, joined_names, split_names
from companion.seating.names import is_same
from companion.tables.club.names import is_numbered
from companion.ui import kit
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


@dataclass(eq=False)
class NamesPage:
    """With `whole`, the list is everyone who plays, in order. Otherwise it is those to add."""

    field: kit.Field
    whole: bool

    def __call__(self, ui: Ui) -> Panel | None:
        t = ui.t
        if not ui.sight.actor.host or (self.whole and ui.sight.view is not None):
            return None

        here = [chair.name for chair in ui.sight.chairs]
        known = [*here, *ui.sight.archive.regulars()]
        offered = seating.names_on_offer(known, () if self.whole else here)

        def accept() -> None:
            ui.act(seating.set_names if self.whole else seating.add_names, self.field.value, known)
            ui.dismiss(self)

        body = [
            kit.hint(t("names.whole" if self.whole else "names.more")),
            kit.text_field(self.field, t("name"), lines=3, focus=not (self.field.value or offered)),
            kit.button(t("ok"), accept, tone="primary", key="ok"),
            bool(offered) and kit.heading(t("names.regulars")),
            bool(offered) and self._regulars(offered, known),
            not ui.addresses.one_device and kit.hint(t("people.add_detail")),
        ]
        return Panel(t("names.title" if self.whole else "names.add"), kit.present(body), page=True)

    def _regulars(self, offered: list[str], known: list[str]) -> ft.Control:
        """They write in the field, so tapped and typed names make one list, in the order that they came."""

        def toggle(name: str) -> None:
            names = split_names(self.field.value, known)
            others = [each for each in names if not is_same(each, name)]
            self.field = kit.Field(joined_names([*names, name] if others == names else others))

        listed = split_names(self.field.value[:MAX_TYPED], known)
        buttons = [
            kit.button(
                name,
                functools.partial(toggle, name),
                tone="chosen" if any(is_same(name, each) for each in listed) else "plain",
                key=f"regular-{place}",
                size=14,
                room=7,
                expand=True,
            )
            for place, name in enumerate(offered)
        ]
        return kit.grid(buttons, 3)


def title(ui: Ui) -> str:
    return ui.t("names.add" if ui.addresses.one_device else "people.add")


def add(ui: Ui) -> None:
    ui.open(NamesPage(kit.Field(), whole=False))


def edit(ui: Ui) -> None:
    playing = [chair.name for chair in ui.sight.chairs if not chair.sitting_out]
    if not screens_of(ui).names_optional:
        playing = [name for name in playing if not is_numbered(name)]
    ui.open(NamesPage(kit.Field(joined_names(playing)), whole=True))
