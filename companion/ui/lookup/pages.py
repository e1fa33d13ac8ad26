"""The pages that the lookup leads to: the index, an entry, and its case in the referee."""

import dataclasses
from dataclasses import dataclass

import flet as ft

from companion.house.model import House
from companion.lookup.library import library_for
from companion.lookup.sources import citation_of
from companion.packs.entry import Entry
from companion.packs.pack import PACKS
from companion.ui import kit, paper, theme
from companion.ui.events import part
from companion.ui.lookup import sources, spotlight
from companion.ui.screens import screens_of
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Words


class LookupPage:
    """The lowest of these, and whatever is open above it, is the lookup."""


def _depth_before(ui: Ui) -> int:
    if isinstance(ui.base, LookupPage):
        return 0
    return next((at for at, layer in enumerate(ui.layers) if isinstance(layer, LookupPage)), len(ui.layers))


def leave(ui: Ui) -> None:
    """Back to the screen that the lookup was opened from, however deep it has gone."""
    del ui.layers[_depth_before(ui) :]


def _way_out(ui: Ui) -> str:
    return ui.t("lookup.to_game" if ui.at_table and not _depth_before(ui) else "lookup.to_before")


def panel(ui: Ui, title: str, *body: kit.Maybe, header: kit.Maybe = None) -> Panel:
    out = bool(ui.layers) and kit.button(_way_out(ui), lambda: leave(ui), key="leave")
    return Panel(title, kit.present(body), kit.present([header]), kit.present([out]), page=True, lasting=True)


def playing(ui: Ui) -> str | None:
    return ui.sight.game if ui.at_table else None


def show(ui: Ui, entry: Entry) -> None:
    ui.open(EntryPage(entry.game, entry.id))


def listed(ui: Ui, entry: Entry, game: str | None, *, opening: bool = True) -> ft.Control:
    """An entry as a line in a list. It names its game unless that is `game`."""
    return kit.keyed(f"{entry.game}/{entry.id}", _line(ui, entry, entry.game != game, opening))


@part
def _line(ui: Ui, entry: Entry, name_game: bool, with_opening: bool) -> ft.Control:
    t = ui.t
    opening = t.of(entry.text).partition("\n")[0][:70]
    below = kit.present(
        [
            name_game and kit.tag(t.term(entry.game), theme.TEXT),
            entry.disputed and kit.tag(t("lookup.disputed"), theme.ALERT),
            with_opening and kit.line(opening, theme.SMALL, theme.FADED, expand=True, key="preview"),
        ]
    )
    words = kit.column(
        kit.row(kit.text(t.of(entry.title), theme.BODY, expand=True), kit.source_tag(entry.source)),
        bool(below) and kit.row(*below, gap=6),
        gap=2,
    )
    return kit.pressable(words, lambda: show(ui, entry), entry.id, tone="plain", padding=10)


@dataclass(eq=False)
class Index:
    """A game's sections, with a switch to the other games'."""

    game: str

    def draw(self, ui: Ui) -> ft.Control:
        return kit.keyed("index", _index(ui, self, self.game, ui.house))


@part
def _index(ui: Ui, index: Index, game: str, house: House) -> ft.Control:
    t = ui.t

    def section(heading: Words, entries: list[Entry]) -> ft.Control:
        label, name = t("lookup.section", heading=heading, count=len(entries)), entries[0].section
        return kit.button(
            label,
            lambda: ui.open(SectionPage(game, name)),
            key=name,
            size=theme.LABEL,
            tone="dim",
            expand=True,
        )

    games = [(each, t.term(each)) for each in PACKS]
    return kit.column(
        kit.heading(t("lookup.index")),
        kit.choice(games, game, lambda picked: setattr(index, "game", picked), across=2),
        kit.keyed(game, kit.grid([section(*each) for each in library_for(house).index(game)], 2)),
        gap=6,
    )


@dataclass(eq=False)
class SectionPage(LookupPage):
    game: str
    section: str

    def __call__(self, ui: Ui) -> Panel | None:
        for heading, entries in library_for(ui.house).index(self.game):
            if entries[0].section == self.section:
                return panel(ui, ui.t.of(heading), *(listed(ui, each, self.game) for each in entries))
        return None


class EntryPage(LookupPage):
    def __init__(self, game: str, id: str) -> None:
        self.game, self.id, self.index = game, id, Index(game)

    def __call__(self, ui: Ui) -> Panel:
        t, library = ui.t, library_for(ui.house)
        own = library.entry(self.game, self.id)
        # A game in progress may cite a ruling about a character that has since been changed or left out.
        entry = own or library_for(House()).entry(self.game, self.id)
        if entry is None:
            notice = kit.card(kit.text(t("lookup.missing"), theme.BODY), kit.hint(t("lookup.missing_detail")))
            return panel(ui, t("lookup.title"), notice, self.index.draw(ui))
        is_edited_card = entry.source == "table" and bool(entry.names)
        in_play = playing(ui) == entry.game and ui.sight.in_play
        rulings = [listed(ui, each, entry.game) for each in library.rulings_on(entry)]
        links = [listed(ui, each, entry.game) for each in library.links(entry)]
        return panel(
            ui,
            t("lookup.title"),
            paper.entry(t, entry),
            own is None and kit.text(t("lookup.as_printed"), theme.LABEL, theme.ALERT),
            is_edited_card and in_play and kit.hint(t("lookup.edited_card")),
            actions(ui, entry),
            bool(rulings) and kit.heading(t("lookup.rulings")),
            *rulings,
            bool(links) and kit.heading(t("lookup.related")),
            *links,
        )


@dataclass(eq=False)
class SourcesPage(LookupPage):
    entry: Entry

    def __call__(self, ui: Ui) -> Panel | None:
        """It closes if the table edits the card meanwhile."""
        entry = library_for(ui.house).entry(self.entry.game, self.entry.id) or self.entry
        citation = citation_of(entry)
        if citation is None:
            return None
        subject = kit.text(ui.t.of(entry.title), theme.BODY, weight=ft.FontWeight.BOLD)
        return panel(ui, ui.t("lookup.sources.title"), subject, *sources.body(ui.t.at(entry.game), citation))


def actions(ui: Ui, entry: Entry) -> ft.Control | None:
    can_try = bool(entry.case and screens_of(ui, entry.game).referee)
    trying = can_try and kit.button(
        ui.t("lookup.try"), lambda: _try(ui, entry), tone="primary", key="try", size=theme.LABEL, expand=True
    )
    cited = citation_of(entry) and kit.button(
        ui.t("lookup.sources.title"),
        lambda: ui.open(SourcesPage(entry)),
        key="sources",
        size=theme.LABEL,
        tone="dim",
    )
    buttons = kit.present([trying, spotlight.button(ui, entry), cited])
    return kit.row(*buttons, key="actions") if buttons else None


def _try(ui: Ui, entry: Entry) -> None:
    """On the printed cards, which the case was written for: a table may have left its characters out."""
    referee = screens_of(ui, entry.game).referee
    assert referee
    ui.open(Trial(referee(ui, entry.case), entry.story))
    if entry.game in ui.house.cards:
        ui.say(ui.t("lookup.tried_as_printed"))


@dataclass(eq=False)
class Trial(LookupPage):
    """The referee, with the lookup's way out, under the story of the case that it opened with."""

    referee: Layer
    story: Words | None

    def __call__(self, ui: Ui) -> Panel | None:
        inner = self.referee(ui)
        out = kit.icon_button(ft.Icons.CLOSE, _way_out(ui), lambda: leave(ui), key="leave")
        story = self.story and kit.card(
            kit.text(ui.t("lookup.story", story=self.story), theme.LABEL), edge=theme.GOLD, key="story"
        )
        return inner and dataclasses.replace(
            inner,
            header=[kit.row(kit.column(*inner.header, expand=True), out)],
            body=kit.present([story, *inner.body]),
        )
