"""The cards that aren't characters: new words for the printed ones, and a table's own."""

import functools
from typing import Self

import flet as ft
from pydantic import JsonValue

from companion.games.intel.house_rules.edited import edited_card
from companion.games.intel.house_rules.stored import Edits, NewCard
from companion.games.intel.pack import pack_of
from companion.games.intel.screens.house_forms.card_forms import BoxForm, KeptEdit
from companion.house.model import House
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.forms import drafts
from companion.ui.forms import editing as forms
from companion.ui.ui import Panel, Ui


def link(ui: Ui, game: str) -> ft.Control:
    return kit.item(
        ui.t("fs.editor.cards"),
        lambda: ui.open(functools.partial(_page, game)),
        detail=ui.t("fs.editor.cards_detail") if ui.sight.actor.host else None,
        trailing=ft.Icon(ft.Icons.CHEVRON_RIGHT),
        key="game_cards",
    )


def _page(game: str, ui: Ui) -> Panel:
    t, host = ui.t, ui.sight.actor.host
    edits: Edits = forms.own(ui).edits(game)

    def edit(card: str) -> None:
        drafts.begin(ui, CardForm(ui, game, card))

    def line(id: str, name: str, text: str, status: str | None) -> ft.Control:
        tag = status and kit.tag(t(f"fs.editor.{status}"), theme.GOLD)
        if host:
            return kit.item(name, functools.partial(edit, id), detail=text, trailing=tag, key=id)
        return kit.keyed(id, kit.card(kit.row(kit.text(name, expand=True), tag), kit.hint(text)))

    body = [line(each.id, each.name, each.text, "added") for each in edits.added_cards]
    for card in pack_of(game).editing.editable.cards():
        edited = edited_card(edits, card)
        body.append(line(card.id, t.of(card.name), t.of(edited.text), None if edited == card else "edited"))
    add = host and kit.button(t("fs.editor.add_card"), lambda: edit(""), key="add_card")
    return Panel(t("fs.editor.cards"), body, footer=kit.present([add]), page=True)


class KeptCard(KeptEdit):
    id: str
    card: NewCard


class CardForm(BoxForm):
    """For the card with this id, printed or added. An id that is neither adds one."""

    kind = "intel.card"

    def __init__(self, ui: Ui, game: str, id: str) -> None:
        self.id = id
        edits: Edits = forms.own(ui).edits(game)
        self.printed = next((each for each in pack_of(game).editing.editable.cards() if each.id == id), None)
        super().__init__(ui, game, id)
        self.saved = next((each for each in edits.added_cards if each.id == id), None)
        text = ui.t.of(edited_card(edits, self.printed).text) if self.printed else ""
        self.start = self.saved or NewCard(name="", text=text)
        self._fill(self.start)

    def _fill(self, card: NewCard) -> None:
        self.name, self.text = kit.Field(card.name), kit.Field(card.text)

    def _card(self) -> NewCard:
        return NewCard(name=self.name.value, text=self.text.value)

    def work(self, ui: Ui) -> KeptCard | None:
        return (
            None
            if self._card() == self.start
            else KeptCard(game=self.game, seen=self.seen, id=self.id, card=self._card())
        )

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        ui.sight.actor.require_host()
        kept = KeptCard.model_validate(work)
        form = cls(ui, kept.game, kept.id)
        form._fill(kept.card)
        return form.going_on_from(kept)

    def version(self, t: Text, house: House) -> str:
        edits: Edits = house.edits(self.game)
        if self.printed:
            return t.of(edited_card(edits, self.printed).text)
        return next((f"{each.name}\n{each.text}" for each in edits.added_cards if each.id == self.id), "")

    def own_version(self, t: Text, house: House) -> str:
        return super().own_version(t, house) or f"{self.name.value}\n{self.text.value}"

    def _deleted(self, house: House) -> House:
        return house.edit(self.game, self.editing.remove_card, self.id)

    def edited(self, edits: Edits) -> Edits:
        if self.printed:  # a form left empty goes back to the printed words
            return self.editing.reword_card(
                edits, self.printed, self.text.value.strip() or self.printed.text.zh
            )
        return self.editing.put_card(edits, self._card(), self.id)

    def _effect(self) -> str:
        if self.printed is None:
            return "fs.editor.card_by_hand"
        is_mission = self.editing.editable.is_mission(self.printed)
        return "fs.editor.card_claimed" if is_mission else "fs.editor.card_wording"

    def __call__(self, ui: Ui) -> Panel:
        t, printed, saved = ui.t, self.printed, self.saved
        name = t.of(printed.name) if printed else self.start.name
        return forms.form(
            ui,
            t("fs.editor.edit", name=name) if name else t("fs.editor.add_card"),
            forms.draft_notice(ui, self),
            not printed and kit.text_field(self.name, t("fs.editor.card_name")),
            kit.text_field(self.text, t("fs.editor.card_text"), lines=3),
            kit.hint(t(self._effect()), key="effect"),
            printed and kit.hint(t("fs.editor.if_blank", text=printed.text), key="printed"),
            save=lambda: self.save(ui),
            delete=(lambda: self.ask_to_delete(ui, name, self._deleted)) if saved else None,
        )
