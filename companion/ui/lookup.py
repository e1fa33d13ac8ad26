"""The lookup's screens."""

from collections.abc import Mapping

import flet as ft

from companion.ui import kit
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Note, SeatId


def search_page(ui: Ui) -> Layer:
    return lambda ui: Panel(ui.t("lookup.title"), [], page=True)


def open_search(ui: Ui) -> None:
    ui.open(search_page(ui))


def open_entry(ui: Ui, game: str | None, entry: str) -> None:
    ui.open(search_page(ui))


def reason(ui: Ui, game: str, note: Note, names: Mapping[SeatId, str]) -> ft.Control:
    """A sentence with the kind of source behind it. Tapping it opens the entry that explains it."""
    words = kit.row(
        kit.text(ui.t.note(note, names), 14, expand=True), note.source and kit.source_tag(note.source)
    )
    if note.entry is None:
        return words
    return ft.Container(kit.pressable(words, lambda: open_entry(ui, game, note.entry or ""), note.code))
