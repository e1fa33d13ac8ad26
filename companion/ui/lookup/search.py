"""The ways into the lookup, and its search page."""

import dataclasses
import functools
from collections.abc import Mapping

import flet as ft

from companion.house.model import House
from companion.lookup.library import GUESSES_SHOWN, MAX_QUERY, Found, library_for
from companion.packs.entry import Entry
from companion.packs.pack import PACKS
from companion.ui import kit, paper, theme
from companion.ui.events import part
from companion.ui.lookup import pages, spotlight
from companion.ui.screens import screens_of
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Note, SeatId


def search_page(ui: Ui, game: str | None = None) -> Layer:
    return SearchPage(pages.playing(ui) or game or next(iter(PACKS)))


def open_search(ui: Ui) -> None:
    """An empty search, in place of whatever part of the lookup is open."""
    pages.leave(ui)
    if isinstance(ui.base, SearchPage):
        ui.base = search_page(ui, ui.base.index.game)
    else:
        ui.open(search_page(ui))


def open_entry(ui: Ui, game: str | None, entry: str) -> None:
    """With no game given, the one being played comes first."""
    games = [game] if game else [each for each in (pages.playing(ui), *PACKS) if each]
    library = library_for(ui.house)
    ui.open(pages.EntryPage(next((each for each in games if library.entry(each, entry)), games[0]), entry))


def reason(ui: Ui, game: str, note: Note, names: Mapping[SeatId, str]) -> ft.Control:
    """A sentence with the kind of source behind it. Tapping it opens the entry that explains it."""
    words = kit.row(
        kit.text(ui.t.note(note, names), 14, expand=True), note.source and kit.source_tag(note.source)
    )
    if note.entry is None:
        return words
    return ft.Container(kit.pressable(words, lambda: open_entry(ui, game, note.entry or ""), note.code))


class SearchPage(pages.LookupPage):
    def __init__(self, game: str) -> None:
        self.field = kit.Field()
        self.index = pages.Index(game)
        self.focus = True
        self._drawn_in: int | None = None
        # Every move at the table redraws this page, and needs no new search.
        self._answers = functools.lru_cache(maxsize=1)(_search)

    def __call__(self, ui: Ui) -> Panel:
        t, query = ui.t, self.field.value.strip()
        # Someone who comes back from an entry is reading, and doesn't want the keyboard again.
        if self._drawn_in is not None and ui.frame > self._drawn_in + 1:
            self.focus = False
        self._drawn_in = ui.frame
        header = kit.row(
            ft.Container(kit.text_field(self.field, t("lookup.field"), focus=self.focus), expand=True),
            kit.icon_button(
                ft.Icons.BACKSPACE_OUTLINED, t("lookup.clear"), lambda: open_search(ui), key="clear"
            ),
            gap=2,
        )
        body = self._results(ui, query) if query else self._opening(ui)
        found = self._found(ui, query)
        page = pages.panel(ui, t("lookup.title"), *body, header=header)
        return dataclasses.replace(page, subject=found.entries[0].id if found.sure else "")

    def _found(self, ui: Ui, query: str) -> Found:
        return self._answers(ui.house, query, pages.playing(ui) or self.index.game)

    def _opening(self, ui: Ui) -> list[kit.Maybe]:
        t, library, game = ui.t, library_for(ui.house), pages.playing(ui) or self.index.game
        ids = screens_of(ui, game).suggestions(ui.sight.view if ui.at_table else None)
        suggested = tuple(entry for id in ids if (entry := library.entry(game, id)))
        link = ui.addresses.link(f"/rules/{ui.sight.code}").partition("://")[2] if ui.at_table else None
        return [
            spotlight.reminder(ui),
            bool(suggested) and kit.keyed("suggested", _suggestions(ui, suggested)),
            self.index.draw(ui),
            link and kit.hint(f"{t('lookup.private')}\n{t('lookup.own_link', link=link)}"),
        ]

    def _results(self, ui: Ui, query: str) -> list[kit.Maybe]:
        t, game = ui.t, pages.playing(ui)
        if len(query) > MAX_QUERY:
            too_long = t("rule.too_long", length=len(query), limit=MAX_QUERY)
            return [kit.card(kit.text(too_long, 15, theme.ALERT), edge=theme.ALERT, key="too_long")]
        answers, sure = self._found(ui, query)
        if not answers:
            nothing = kit.card(
                kit.text(t("lookup.nothing"), 17), kit.hint(t("lookup.nothing_detail")), key="nothing"
            )
            return [nothing, self.index.draw(ui)]
        if not sure:
            titles = (pages.listed(ui, each, game, opening=False) for each in answers[:GUESSES_SHOWN])
            return [kit.keyed("unsure", kit.text(t("rule.unsure"), 15)), *titles, self.index.draw(ui)]
        best, *others = answers
        return [
            kit.keyed("best", _best(ui, best)),
            pages.actions(ui, best),
            bool(others) and kit.keyed("others", kit.heading(t("lookup.others"))),
            *(pages.listed(ui, each, game) for each in others),
        ]


def _search(house: House, query: str, prefer: str) -> Found:
    return library_for(house).find(query, prefer=prefer)


@part
def _best(ui: Ui, entry: Entry) -> ft.Control:
    more = ft.Container(kit.text(ui.t("lookup.more"), 12.5, theme.PAPER_FADED), alignment=ft.Alignment(1, 0))
    return kit.pressable(paper.entry(ui.t, entry, more), lambda: pages.show(ui, entry), "best", radius=3)


@part
def _suggestions(ui: Ui, entries: tuple[Entry, ...]) -> ft.Control:
    chips = [
        kit.button(ui.t.of(entry.title), functools.partial(pages.show, ui, entry), key=entry.id, size=14)
        for entry in entries
    ]
    return kit.column(
        kit.text(ui.t("lookup.suggested"), 13, theme.GOLD), kit.row(*chips, gap=6, wrap=True), gap=6
    )
