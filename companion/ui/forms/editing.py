"""What every form that changes the house rules shares: whose rules it shows, its buttons, and saving."""

import functools
import secrets
from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, Self

import flet as ft

from companion.access import house_rules
from companion.house.model import House
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.forms import drafts
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Frozen

Change = Callable[[House], House]


def author(ui: Ui) -> str:
    """On a screen that people share, nobody is known to be the same person for longer than one visit."""
    if ui.sight.me and not (ui.sight.borrowed or ui.addresses.one_device):
        return ui.sight.me
    return str(ui.memory.setdefault(drafts.VISIT, secrets.token_hex(8)))


def own(ui: Ui) -> House:
    """`ui.house`, with this person's card edits that others don't see yet."""
    return house_rules.own(ui.access, author(ui))


def change(ui: Ui, edit: Change) -> None:
    house_rules.change(ui.access, author(ui), edit)


def form(
    ui: Ui, title: str, *body: kit.Maybe, save: Action, delete: Action | None = None, done: str = ""
) -> Panel:
    """A page of fields. A refusal from `save` leaves it open, with all that was typed."""
    t = ui.t
    buttons = kit.row(
        delete and kit.button(t("house.delete"), delete, tone="danger", key="delete", expand=True),
        kit.button(done or t("house.save"), save, tone="primary", key="save", expand=True),
    )
    return Panel(title, kit.present(body), footer=[buttons], page=True)


def draft_notice(ui: Ui, draft: drafts.Draft) -> ft.Control | None:
    """Above a form that doesn't show what is saved."""
    if not draft.was_resumed:
        return None
    discard = kit.button(
        ui.t("drafts.discard"), lambda: drafts.end(ui, draft), tone="danger", size=theme.LABEL, key="discard"
    )
    return kit.row(
        kit.text(ui.t("drafts.resumed"), theme.LABEL, theme.GOLD, expand=True), discard, key="resumed"
    )


class KeptForm(Frozen):
    seen: str | None = None


class EditForm(drafts.Draft):
    """A form for one thing in the house rules. It saves over another host's change only when told to."""

    done: ClassVar[str] = "house.saved"
    seen: str  # the version that was there when the form was opened

    @abstractmethod
    def version(self, t: Text, house: House) -> str:
        """All that this house says of the thing, or nothing if it doesn't have it."""

    @abstractmethod
    def written(self, house: House) -> House: ...

    def own_version(self, t: Text, house: House) -> str:
        return self.version(t, self.written(house))

    def note_version(self, ui: Ui) -> None:
        self.seen = self.version(Text("zh"), own(ui))

    def going_on_from(self, kept: KeptForm) -> Self:
        self.seen = self.seen if kept.seen is None else kept.seen
        return self

    def save(self, ui: Ui) -> None:
        zh, house = Text("zh"), own(ui)
        written = self.written(house)
        if written == house or self.version(zh, house) == self.seen:
            self._finish(ui, self.written)
        else:
            ui.open(functools.partial(self._which_stays, house))

    def _finish(self, ui: Ui, edit: Change) -> None:
        change(ui, edit)
        drafts.end(ui, self)
        ui.say(ui.t(self.done))

    def _which_stays(self, house: House, ui: Ui) -> Panel:
        t = ui.t

        def keep_theirs() -> None:
            ui.close()
            drafts.end(ui, self)

        def keep_mine() -> None:
            ui.close()
            self.seen = self.version(Text("zh"), house)
            self.save(ui)

        body = [
            kit.hint(t("house.conflict.detail")),
            kit.heading(t("house.conflict.theirs")),
            kit.card(kit.text(self.version(t, house) or t("house.conflict.gone"))),
            kit.heading(t("house.conflict.mine")),
            kit.card(kit.text(self.own_version(t, house))),
        ]
        buttons = kit.row(
            kit.button(t("house.conflict.keep_theirs"), keep_theirs, key="keep_theirs", expand=True),
            kit.button(t("house.conflict.keep_mine"), keep_mine, key="keep_mine", expand=True),
        )
        return Panel(t("house.conflict.title"), body, footer=[buttons], page=True)

    def ask_to_delete(self, ui: Ui, name: str, deleted: Change) -> None:
        t = ui.t
        title, delete = t("house.delete_named", name=name), functools.partial(self._finish, ui, deleted)
        ui.open(kit.confirmation(title, t("house.delete_detail"), t("house.delete"), delete))
