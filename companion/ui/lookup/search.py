"""The ways into the lookup, and its search page."""

import dataclasses
import functools
from collections.abc import Mapping

import flet as ft

from companion.house.model import House
from companion.jobs import Background, Job
from companion.lookup.library import GUESSES_SHOWN, MAX_QUERY, Found, library_for
from companion.lookup.side_by_side import JOIN
from companion.packs.entry import Entry
from companion.packs.pack import PACKS
from companion.ui import kit, paper, theme
from companion.ui.events import part
from companion.ui.lookup import pages, spotlight
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Note, SeatId


def search_page(ui: Ui, game: str | None = None) -> "SearchPage":
    """`game` is that of the table whose lookup this is, for someone with no seat at it.

    Where the game has a referee, the page is the referee's, and its field takes an argument too.
    """
    game = pages.playing(ui) or game
    referee = screens_of(ui, game or next(iter(PACKS))).referee
    page = referee(ui, None) if referee else None
    page = page if isinstance(page, SearchPage) else SearchPage(game)
    page.search = Search(game)
    page.start_typing()
    return page


def open_search(ui: Ui) -> None:
    """An empty field, in place of whatever part of the lookup is open."""
    found = next((each for each in (ui.base, *ui.layers) if isinstance(each, SearchPage)), None)
    pages.leave(ui)
    if found is None:
        ui.open(search_page(ui))
        return
    found.start_typing()
    if found is not ui.base and found not in ui.layers:
        ui.open(found)


def open_entry(ui: Ui, game: str | None, entry: str) -> None:
    """With no game given, the one being played comes first."""
    games = [game] if game else [each for each in (pages.playing(ui), *PACKS) if each]
    library = library_for(ui.house)
    ui.open(pages.EntryPage(next((each for each in games if library.entry(each, entry)), games[0]), entry))


def reason(ui: Ui, game: str, note: Note, names: Mapping[SeatId, str]) -> ft.Control:
    """A sentence, with its source unless that is the rulebook. Tapping it opens its entry."""
    badge = note.source and note.source != "rules" and kit.source_tag(note.source)
    words = kit.row(kit.text(ui.t.note(note, names), theme.LABEL, expand=True), badge)
    if note.entry is None:
        return words
    return ft.Container(kit.pressable(words, lambda: open_entry(ui, game, note.entry or ""), note.code))


class SearchPage(pages.LookupPage):
    def __init__(self, game: str | None) -> None:
        self.search = Search(game)

    def start_typing(self) -> None:
        self.search.clear(focus=True)

    def __call__(self, ui: Ui) -> Panel | None:
        return self.search.panel(ui, self.search.field_row(ui, ui.t("lookup.field"), self.start_typing))


class Search:
    """The field, and the entries that it finds."""

    def __init__(self, game: str | None) -> None:
        self.game = game
        self.index = pages.Index(game or next(iter(PACKS)))
        self._asked: tuple[House, str, str | None] | None = None
        self._work: Background[Found] | None = None
        self.clear(focus=False)

    def clear(self, *, focus: bool) -> None:
        self.field, self.focus = kit.Field(), focus
        self._drawn_in: int | None = None

    @property
    def query(self) -> str:
        return self.field.value.strip()

    def field_row(self, ui: Ui, label: str, clear: Action) -> ft.Control:
        # Someone who comes back from an entry is reading, and doesn't want the keyboard again.
        if self._drawn_in is not None and ui.frame > self._drawn_in + 1:
            self.focus = False
        self._drawn_in = ui.frame
        return kit.row(
            ft.Container(kit.text_field(self.field, label, focus=self.focus, wraps=True), expand=True),
            kit.icon_button(ft.Icons.CLOSE, ui.t("lookup.clear"), clear, key="clear"),
            gap=2,
            key="asking",
        )

    def panel(self, ui: Ui, header: ft.Control, *first: kit.Maybe) -> Panel:
        """`first` are shown until something is typed."""
        found = self._found(ui, self.query)
        body = self._results(ui, self.query, found) if self.query else [*first, *self._opening(ui)]
        page = pages.panel(ui, ui.t("lookup.title"), *body, header=header)
        return dataclasses.replace(page, subject=found.entries[0].id if found and found.sure else "")

    def related(self, ui: Ui, game: str) -> list[ft.Control]:
        """As titles alone, so that none is taken for the answer."""
        found = self._found(ui, self.query) if self.query else None
        entries = [
            each for each in (found.entries if found else ()) if JOIN not in each.id
        ]  # "no ruling found"
        return [pages.listed(ui, each, game, opening=False) for each in entries[:GUESSES_SHOWN]]

    def between_characters(self, ui: Ui) -> list[kit.Maybe]:
        """The rulings between this table's face-up characters."""
        if (game := pages.playing(ui)) is None:
            return []
        entries = library_for(ui.house).rulings_between(game, screens_of(ui, game).suggestions(ui.sight.view))
        titles = [pages.listed(ui, each, game, opening=False) for each in entries]
        return [
            bool(titles) and kit.keyed("between", kit.column(kit.heading(ui.t("lookup.between")), *titles))
        ]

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
            *self.between_characters(ui),
            self.index.draw(ui),
            link and kit.hint(f"{t('lookup.private')}\n{t('lookup.own_link', link=link)}"),
        ]

    def _results(self, ui: Ui, query: str, found: Found | None) -> list[kit.Maybe]:
        t, game = ui.t, self._prefer(ui)
        if len(query) > MAX_QUERY:
            too_long = t("rule.too_long", length=len(query), limit=MAX_QUERY)
            return [kit.card(kit.text(too_long, theme.BODY, theme.ALERT), edge=theme.ALERT, key="too_long")]
        if found is None:
            has_failed = self._work and self._work.is_over
            return [kit.keyed("searching", kit.hint(t("fault" if has_failed else "lookup.searching")))]
        answers, sure, other_box = found
        notice = other_box and kit.card(
            kit.text(other_box.sentence(t), theme.LABEL), edge=theme.ALERT, key="other_box"
        )
        if not answers:
            nothing = kit.card(
                kit.text(t("lookup.nothing"), theme.BODY), kit.hint(t("lookup.nothing_detail")), key="nothing"
            )
            return [nothing, self.index.draw(ui)]
        if not sure:
            titles = (pages.listed(ui, each, game, opening=False) for each in answers[:GUESSES_SHOWN])
            return [
                notice or kit.keyed("unsure", kit.text(t("rule.unsure"), theme.BODY)),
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
    more = ft.Container(
        kit.text(ui.t("lookup.more"), theme.SMALL, theme.PAPER_FADED), alignment=ft.Alignment(1, 0)
    )
    return kit.pressable(paper.entry(ui.t, entry, more), lambda: pages.show(ui, entry), "best", radius=3)


@part
def _suggestions(ui: Ui, entries: tuple[Entry, ...]) -> ft.Control:
    chips = [
        kit.button(
            ui.t.of(entry.title), functools.partial(pages.show, ui, entry), key=entry.id, size=theme.LABEL
        )
        for entry in entries
    ]
    return kit.column(
        kit.text(ui.t("lookup.suggested"), theme.LABEL, theme.GOLD), kit.row(*chips, gap=6, wrap=True), gap=6
    )
