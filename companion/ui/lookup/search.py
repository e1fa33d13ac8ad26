"""The ways into the lookup, and its search page."""

import dataclasses
import functools
from collections.abc import Mapping

import flet as ft

from companion.house.model import House
from companion.jobs import Background, Job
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
    """`game` is that of the table whose lookup this is, for someone with no seat at it."""
    return SearchPage(pages.playing(ui) or game)


def open_search(ui: Ui) -> None:
    """An empty search, in place of whatever part of the lookup is open."""
    pages.leave(ui)
    if isinstance(ui.base, SearchPage):
        ui.base = SearchPage(ui.base.game, ui.base.index.game)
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
    def __init__(self, game: str | None, browsing: str | None = None) -> None:
        self.game = game
        self.field = kit.Field()
        self.index = pages.Index(browsing or game or next(iter(PACKS)))
        self.focus = True
        self._drawn_in: int | None = None
        self._asked: tuple[House, str, str | None] | None = None
        self._work: Background[Found] | None = None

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
        found = self._found(ui, query)
        body = self._results(ui, query, found) if query else self._opening(ui)
        page = pages.panel(ui, t("lookup.title"), *body, header=header)
        return dataclasses.replace(page, subject=found.entries[0].id if found and found.sure else "")

    def _prefer(self, ui: Ui) -> str | None:
        """The game that the asker has shown to be theirs: by their table, or by turning to its index."""
        is_default = self.game is None and self.index.game == next(iter(PACKS))
        return pages.playing(ui) or (None if is_default else self.index.game)

    def _found(self, ui: Ui, query: str) -> Found | None:
        """None until the search is over. Every move at the table redraws this page, and needs no new one."""
        asked = ui.house, query, self._prefer(ui)
        if self._work is None or asked != self._asked:
            if self._work:
                self._work.drop()
            self._asked = asked
            self._work = Background(_search(*asked), ui.refresh if query else lambda: None, hurry=bool(query))
        return self._work.result

    def _opening(self, ui: Ui) -> list[kit.Maybe]:
        t, library, game = ui.t, library_for(ui.house), pages.playing(ui) or self.index.game
        ids = screens_of(ui, game).suggestions(ui.sight.view if ui.at_table else None)
        suggested = tuple(entry for id in ids if (entry := library.entry(game, id)))
        has_link = ui.at_table and not ui.addresses.one_device
        link = ui.addresses.link(f"/rules/{ui.sight.code}").partition("://")[2] if has_link else None
        return [
            spotlight.reminder(ui),
            bool(suggested) and kit.keyed("suggested", _suggestions(ui, suggested)),
            self.index.draw(ui),
            link and kit.hint(f"{t('lookup.private')}\n{t('lookup.own_link', link=link)}"),
        ]

    def _results(self, ui: Ui, query: str, found: Found | None) -> list[kit.Maybe]:
        t, game = ui.t, self._prefer(ui)
        if len(query) > MAX_QUERY:
            too_long = t("rule.too_long", length=len(query), limit=MAX_QUERY)
            return [kit.card(kit.text(too_long, 15, theme.ALERT), edge=theme.ALERT, key="too_long")]
        if found is None:
            has_failed = self._work and self._work.is_over
            return [kit.keyed("searching", kit.hint(t("fault" if has_failed else "lookup.searching")))]
        answers, sure, other_box = found
        notice = other_box and kit.card(
            kit.text(other_box.sentence(t), 14), edge=theme.ALERT, key="other_box"
        )
        if not answers:
            nothing = kit.card(
                kit.text(t("lookup.nothing"), 17), kit.hint(t("lookup.nothing_detail")), key="nothing"
            )
            return [nothing, self.index.draw(ui)]
        if not sure:
            titles = (pages.listed(ui, each, game, opening=False) for each in answers[:GUESSES_SHOWN])
            return [
                notice or kit.keyed("unsure", kit.text(t("rule.unsure"), 15)),
                *titles,
                self.index.draw(ui),
            ]
        best, *others = answers
        return [
            notice,
            kit.keyed("best", _best(ui, best)),
            pages.actions(ui, best),
            bool(others) and kit.keyed("others", kit.heading(t("lookup.others"))),
            *(pages.listed(ui, each, game) for each in others),
        ]


def _search(house: House, query: str, prefer: str | None) -> Job[Found]:
    """With nothing typed yet, it builds the index while the player thinks."""
    library = library_for(house)
    if not query:
        yield from library.preparing(prefer)
    return (yield from library.finding(query, prefer=prefer))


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
