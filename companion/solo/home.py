"""The first screen: which game, and what belongs to the device and not to a table."""

import functools
from contextlib import suppress
from dataclasses import dataclass, field

import flet as ft

from companion.access.table_access import TableAccess
from companion.games.registry import PACKS
from companion.solo import tables
from companion.solo.database import DeviceDatabase
from companion.storage.roster import Roster
from companion.ui import demo, kit, theme
from companion.ui.evening import backup
from companion.ui.screens import screens_of
from companion.ui.shell import menu
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal


def _which_referee(ui: Ui) -> Panel:
    def item(game: str) -> kit.Maybe:
        referee = screens_of(ui, game).referee
        return referee and kit.item(ui.t.term(game), lambda: ui.replace(referee(ui, None)), key=f"ask-{game}")

    return Panel(ui.t("door.ask"), kit.present(map(item, PACKS)))


@dataclass(eq=False)
class Home:
    database: DeviceDatabase
    facts: dict[str, object] = field(default_factory=dict)  # what the page knows of the browser
    news: str = ""  # a message for the next screen

    def __call__(self, ui: Ui) -> Panel:
        t, hall = ui.t, self.database.hall
        rosters = tables.rosters(hall)
        playing = rosters[0] if tables.is_playing(hall) else None
        games = [self._game(ui, game, playing) for game in PACKS]
        body = [
            not playing and kit.column(demo.pitch(ui), demo.button(ui, "plain"), key="offer"),
            kit.heading(t("solo.which")),
            kit.keyed("games", kit.grid(games, 2)),
            kit.item(t("door.ask"), lambda: ui.open(_which_referee), icon=ft.Icons.GAVEL, key="ask"),
            kit.item(t("solo.more"), lambda: ui.open(self._more), icon=ft.Icons.MORE_HORIZ, key="more"),
            bool(rosters) and not playing and self._backup_offer(ui, rosters[0].club),
            bool(self.facts.get("update"))
            and not playing
            and kit.item(
                t("solo.update"), lambda: ui.signal(update=True), icon=ft.Icons.DOWNLOAD, key="update"
            ),
            self.facts.get("fonts") is False and kit.hint(t("solo.fonts_to_come")),
            bool(self.facts.get("in_webview"))
            and kit.text(t("files.play_in_browser"), theme.LABEL, theme.GOLD),
            bool(self.facts.get("in_safari")) and kit.text(t("solo.add_to_home"), theme.LABEL, theme.GOLD),
        ]
        return Panel(t("app"), kit.present(body), page=True)

    def _access(self) -> TableAccess:
        access = tables.current(self.database.hall)
        access.take_back()
        return access

    def _backup_offer(self, ui: Ui, club: str) -> kit.Maybe:
        """Until the evening is over."""
        with suppress(Refusal):  # a damaged past mustn't keep anyone from playing
            if not (tonight := self.database.hall.standings.evening(club)).is_over:
                return kit.item(
                    ui.t("backup.save"),
                    lambda: backup.save(ui, self._access()),
                    detail=ui.t("backup.offer_detail", count=tonight.games),
                    icon=ft.Icons.DOWNLOAD,
                    key="backup",
                )
        return None

    def _game(self, ui: Ui, game: str, playing: Roster | None) -> ft.Control:
        t, seats = ui.t, PACKS[game].rules.seats
        goes_on = playing is not None and playing.game == game

        def enter() -> None:
            access = tables.current(self.database.hall)
            if not goes_on:
                tables.prepare(access, game)
            ui.go(f"/t/{access.table.roster.code}")

        def tapped() -> None:
            if playing and not goes_on:
                title = t("solo.abandon", game=t.term(playing.game))
                ui.open(kit.confirmation(title, t("menu.abandon_detail"), t("ok"), enter))
            else:
                enter()

        detail = t("solo.go_on") if goes_on else t("solo.players", least=seats[0], most=seats[-1])
        face = kit.column(
            kit.title(t.term(game), theme.TITLE, theme.PAPER_INK, centre=True),
            ft.Container(width=36, height=3, bgcolor=screens_of(ui, game).accent),
            kit.text(detail, theme.LABEL, theme.PAPER_FADED, centre=True),
            gap=6,
            centre=True,
        )
        tone: kit.Tone = "chosen" if goes_on else "paper"
        return kit.pressable(face, tapped, game, tone=tone, padding=4, radius=3, height=104, expand=True)

    def _more(self, ui: Ui) -> Panel:
        t, is_unfinished = ui.t, self.database.hall.store.is_unfinished
        others = [
            kit.item(
                " · ".join(
                    (t.term(roster.game), roster.code, *[t("solo.go_on")] * is_unfinished(roster.round))
                ),
                functools.partial(self._move_to, ui, roster.code),
                detail=t.listing(list(roster.names.values())),
                key=roster.code,
            )
            for roster in tables.rosters(self.database.hall)[1:]
            if roster.seats
        ]
        body = [
            kit.heading(t("backup.title")),
            kit.hint(t("backup.lasting" if self.facts.get("persisted") else "backup.not_lasting")),
            *backup.items(ui, self._access),
            *menu.screen_settings(ui),
            kit.hint(t("solo.fonts_kept" if self.facts.get("fonts") else "solo.fonts_to_come")),
            bool(others) and kit.heading(t("solo.other_tables")),
            *others,
        ]
        return Panel(t("solo.more"), kit.present(body), page=True)

    def _move_to(self, ui: Ui, code: str) -> None:
        store = self.database.hall.store
        with store.saving():
            store.touch(code)
        ui.go(f"/t/{code}")
