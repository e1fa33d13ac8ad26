"""The table's own rulings and card edits. Everyone reads them, and the host changes them."""

import functools
from typing import Self

import flet as ft
from pydantic import JsonValue

from companion.house import rulings
from companion.house.model import House, HouseRuling
from companion.packs import boxes
from companion.packs.pack import PACKS
from companion.text import Text
from companion.ui import kit, paper, theme
from companion.ui.events import part
from companion.ui.forms import drafts, editing, house_file
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

EDITS_LISTED = 4
RULINGS_LISTED = 20  # drawing a hundred at once holds up every other table


def page(ui: Ui) -> Panel:
    t, sight = ui.t, ui.sight
    host, house = sight.actor.host, editing.own(ui)
    # A box that the club has never changed is listed only at its own table.
    listed = {*boxes.one_of_each(sight.game), *house.cards, *(each.game for each in house.rulings)}
    games = sorted((game for game in PACKS if game in listed), key=lambda game: game != sight.game)
    body = [
        kit.hint(t("house.detail") if host else f"{t('house.detail')}\n{t('house.host_edits')}"),
        house != ui.house and kit.text(t("house.held"), theme.LABEL, theme.GOLD, key="held"),
        *(kit.keyed(game, _game(ui, game, house, host)) for game in games),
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
    text = kit.text(ruling.text, theme.LABEL, theme.PAPER_INK)
    label = t("house.tap_to_edit") if host else t.term(ruling.game)
    sheet = paper.sheet(label, t.term("table"), ruling.title, text, size=theme.LABEL)
    if not host:
        return kit.keyed(key, sheet)
    return kit.pressable(sheet, functools.partial(_edit, ui, ruling), key, radius=3)


def _edit(ui: Ui, ruling: HouseRuling) -> None:
    drafts.begin(ui, RulingForm(ruling.game, ruling))


def _version(ruling: HouseRuling | None) -> str:
    return f"{ruling.title}\n{ruling.text}" if ruling else ""


class KeptRuling(editing.KeptForm):
    game: str
    replaces: HouseRuling | None
    title: str
    text: str


class RulingForm(editing.EditForm):
    kind = "ruling"

    def __init__(self, game: str, ruling: HouseRuling | None = None) -> None:
        self.game, self.ruling = game, ruling
        self.title = kit.Field(ruling.title if ruling else "")
        self.text = kit.Field(ruling.text if ruling else "")
        self.subject = f"{game} {self.title.value}"
        self.seen = _version(ruling)

    def work(self, ui: Ui) -> KeptRuling | None:
        ruling, title, text = self.ruling, self.title.value, self.text.value
        if (title, text) == ((ruling.title, ruling.text) if ruling else ("", "")):
            return None
        return KeptRuling(seen=self.seen, game=self.game, replaces=ruling, title=title, text=text)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptRuling.model_validate(work)
        form = cls(kept.game, kept.replaces)
        form.title, form.text = kit.Field(kept.title), kit.Field(kept.text)
        return form.going_on_from(kept)

    def reopen(self, ui: Ui) -> None:
        ui.open(page)
        own = ui.house.rulings_of(self.game)
        later = own[::-1].index(self.ruling) if self.ruling in own else 0
        for skip in range(RULINGS_LISTED, later + 1, RULINGS_LISTED):
            ui.open(functools.partial(_earlier_page, self.game, skip))
        ui.open(self)

    def _saved(self, house: House) -> HouseRuling | None:
        """As it is now: another host may have changed it."""
        title = self.ruling and self.ruling.title
        return next((each for each in house.rulings_of(self.game) if each.title == title), None)

    def version(self, t: Text, house: House) -> str:
        return _version(self._saved(house))

    def own_version(self, t: Text, house: House) -> str:
        return f"{self.title.value}\n{self.text.value}"

    def written(self, house: House) -> House:
        words = self.title.value, self.text.value
        if saved := self._saved(house):
            return rulings.change_ruling(house, saved, *words)
        return rulings.add_ruling(house, self.game, *words)

    def _deleted(self, house: House) -> House:
        saved = self._saved(house)
        return rulings.remove_ruling(house, saved) if saved else house

    def __call__(self, ui: Ui) -> Panel:
        t, ruling = ui.t, self.ruling
        return editing.form(
            ui,
            t("house.ruling", game=t.term(self.game)),
            editing.draft_notice(ui, self),
            kit.text_field(self.title, t("house.ruling_title")),
            kit.text_field(self.text, t("house.ruling_text"), lines=4),
            save=lambda: self.save(ui),
            delete=(lambda: self.ask_to_delete(ui, ruling.title, self._deleted)) if ruling else None,
        )
