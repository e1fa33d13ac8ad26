"""Typing in the players who have no phone, several at a time."""

from dataclasses import dataclass

from companion import seating
from companion.seating.listing import joined_names
from companion.ui import kit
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

        def accept() -> None:
            ui.act(seating.set_names if self.whole else seating.add_names, self.field.value)
            ui.dismiss(self)

        body = [
            kit.hint(t("names.whole" if self.whole else "names.more")),
            kit.text_field(self.field, t("name"), lines=3, focus=not self.field.value),
            kit.button(t("ok"), accept, tone="primary", key="ok"),
            not ui.addresses.one_device and kit.hint(t("people.add_detail")),
        ]
        return Panel(title(ui, self.whole), kit.present(body), page=True)


def title(ui: Ui, whole: bool = False) -> str:
    return ui.t("names.title" if whole else "names.add" if ui.addresses.one_device else "people.add")


def add(ui: Ui) -> None:
    ui.open(NamesPage(kit.Field(), whole=False))


def edit(ui: Ui) -> None:
    playing = [chair.name for chair in ui.sight.chairs if not chair.sitting_out]
    ui.open(NamesPage(kit.Field(joined_names(playing)), whole=True))
