"""The table's own rulings and card edits. Everyone reads them, and the host changes them."""

import functools
from collections.abc import Callable
from typing import Self

import flet as ft
from pydantic import JsonValue

from companion.house import rulings
from companion.house.model import House, HouseRuling
from companion.packs import boxes
from companion.packs.pack import PACKS
from companion.ui import kit, paper, theme
from companion.ui.events import part
from companion.ui.forms import drafts, house_file
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Frozen

EDITS_LISTED = 4
RULINGS_LISTED = 20  # drawing a hundred at once holds up every other table
KEYBOARD_ROOM = 200


def change(ui: Ui, edit: Callable[[House], House]) -> None:
    ui.access.edit_house(edit)


def form(
    ui: Ui, title: str, *body: kit.Maybe, save: Action, delete: Action | None = None, done: str = ""
) -> Panel:
    """A page of fields. A refusal from `save` leaves it open, with all that was typed."""
    t = ui.t
    buttons = kit.row(
        delete and kit.button(t("house.delete"), delete, tone="danger", key="delete", expand=True),
        kit.button(done or t("house.save"), save, tone="primary", key="save", expand=True),
    )
    # The keyboard covers the page without resizing it, so there must be room to scroll.
    room = ft.Container(height=KEYBOARD_ROOM, key="room")
    return Panel(title, kit.present([*body, room]), footer=[buttons], page=True)


def draft_notice(ui: Ui, draft: drafts.Draft) -> ft.Control | None:
    """Above a form that doesn't show what is saved."""
    if not draft.was_resumed:
        return None
    discard = kit.button(
        ui.t("drafts.discard"), lambda: drafts.end(ui, draft), tone="danger", size=13, key="discard"
    )
    return kit.row(kit.text(ui.t("drafts.resumed"), 13, theme.GOLD, expand=True), discard, key="resumed")


def ask_to_delete(ui: Ui, name: str, delete: Action) -> None:
    t = ui.t
    ui.open(
        kit.confirmation(
            t("house.delete_named", name=name), t("house.delete_detail"), t("house.delete"), delete
        )
    )


def page(ui: Ui) -> Panel:
    t, sight = ui.t, ui.sight
    host = sight.actor.host
    # A box that the club has never changed is listed only at its own table.
    listed = {*boxes.one_of_each(sight.game), *ui.house.cards, *(each.game for each in ui.house.rulings)}
    games = sorted((game for game in PACKS if game in listed), key=lambda game: game != sight.game)
    body = [
        kit.hint(t("house.detail") if host else f"{t('house.detail')}\n{t('house.host_edits')}"),
        *(kit.keyed(game, _game(ui, game, ui.house, host)) for game in games),
        kit.heading(t("house.file")),
        kit.item(
            t("house.export"),
            lambda: house_file.export(ui),
            detail=t("house.export_detail"),
            icon=ft.Icons.DOWNLOAD,
        ),
        host
        and kit.item(
            t("house.import"),
            lambda: house_file.open_import(ui),
            detail=t("house.import_detail"),
            icon=ft.Icons.UPLOAD,
        ),
    ]
    return Panel(t("house.title"), kit.present(body), page=True)


@part
def _game(ui: Ui, game: str, house: House, host: bool) -> ft.Control:
    t = ui.t
    written = _rulings(ui, game, house, host, skip=0)
    write = kit.item(
        t("house.write"), lambda: drafts.begin(ui, RulingForm(game)), icon=ft.Icons.ADD, key=f"write_{game}"
    )
    return kit.column(
        kit.heading(t.term(game)),
        _cards(ui, game, house),
        *written,
        write if host else not written and kit.hint(t("house.no_rulings")),
    )


def _cards(ui: Ui, game: str, house: House) -> ft.Control | None:
    t, editor, screen = ui.t, PACKS[game].editor, screens_of(ui, game).card_editor
    if not editor or not screen:
        return None
    edits = [t.note(each, {}) for each in editor.summary(house.edits(game))]
    if len(edits) > EDITS_LISTED + 1:
        edits[EDITS_LISTED:] = [t("house.more_edits", count=len(edits) - EDITS_LISTED)]
    detail = "\n".join(edits) or t("house.as_printed")
    return kit.item(
        t("house.cards"), lambda: ui.open(screen(ui)), detail=detail, icon=ft.Icons.BADGE, key="cards"
    )


def _rulings(ui: Ui, game: str, house: House, host: bool, skip: int) -> list[ft.Control]:
    """The latest, less the last `skip`, under a button for the rest."""
    own = house.rulings_of(game)
    end = max(0, len(own) - skip)
    start = max(0, end - RULINGS_LISTED)
    earlier = start and kit.button(
        ui.t("house.earlier", count=start),
        lambda: ui.open(functools.partial(_earlier_page, game, skip + RULINGS_LISTED)),
        key=f"earlier_{game}",
    )
    return kit.present([earlier, *(_ruling(ui, each, host) for each in own[start:end])])


def _earlier_page(game: str, skip: int, ui: Ui) -> Panel | None:
    body = _rulings(ui, game, ui.house, ui.sight.actor.host, skip)
    return Panel(ui.t("house.earlier_title"), body, page=True) if body else None


def _ruling(ui: Ui, ruling: HouseRuling, host: bool) -> ft.Control:
    t, key = ui.t, f"ruling {ruling.title}"
    text = kit.text(ruling.text, 14, theme.PAPER_INK)
    label = t("house.tap_to_edit") if host else t.term(ruling.game)
    sheet = paper.sheet(label, t.term("table"), ruling.title, text, size=14)
    if not host:
        return kit.keyed(key, sheet)
    return kit.pressable(sheet, functools.partial(_edit, ui, ruling), key, radius=3)


def _edit(ui: Ui, ruling: HouseRuling) -> None:
    drafts.begin(ui, RulingForm(ruling.game, ruling))


class KeptRuling(Frozen):
    game: str
    replaces: HouseRuling | None
    title: str
    text: str


class RulingForm(drafts.Draft):
    kind = "ruling"

    def __init__(self, game: str, ruling: HouseRuling | None = None) -> None:
        self.game, self.ruling = game, ruling
        self.title = kit.Field(ruling.title if ruling else "")
        self.text = kit.Field(ruling.text if ruling else "")
        self.subject = f"{game} {self.title.value}"

    def work(self, ui: Ui) -> KeptRuling | None:
        ruling, title, text = self.ruling, self.title.value, self.text.value
        if (title, text) == ((ruling.title, ruling.text) if ruling else ("", "")):
            return None
        return KeptRuling(game=self.game, replaces=ruling, title=title, text=text)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptRuling.model_validate(work)
        form = cls(kept.game, kept.replaces)
        form.title, form.text = kit.Field(kept.title), kit.Field(kept.text)
        return form

    def reopen(self, ui: Ui) -> None:
        ui.open(page)
        own = ui.house.rulings_of(self.game)
        later = own[::-1].index(self.ruling) if self.ruling in own else 0
        for skip in range(RULINGS_LISTED, later + 1, RULINGS_LISTED):
            ui.open(functools.partial(_earlier_page, self.game, skip))
        ui.open(self)

    def _written(self, house: House) -> House:
        ruling, words = self.ruling, (self.title.value, self.text.value)
        if ruling is None:
            return rulings.add_ruling(house, self.game, *words)
        if ruling not in house.rulings:
            # Another host got there first. This save is refused, and the next adds the words as a new ruling.
            self.ruling = None
        return rulings.change_ruling(house, ruling, *words)

    def __call__(self, ui: Ui) -> Panel:
        t, ruling = ui.t, self.ruling

        def save() -> None:
            change(ui, self._written)
            drafts.end(ui, self)
            ui.say(t("house.saved"))

        def delete(ruling: HouseRuling) -> None:
            change(ui, lambda house: rulings.remove_ruling(house, ruling))
            drafts.end(ui, self)

        return form(
            ui,
            t("house.ruling", game=t.term(self.game)),
            draft_notice(ui, self),
            kit.text_field(self.title, t("house.ruling_title")),
            kit.text_field(self.text, t("house.ruling_text"), lines=4),
            save=save,
            delete=(lambda: ask_to_delete(ui, ruling.title, lambda: delete(ruling))) if ruling else None,
        )
