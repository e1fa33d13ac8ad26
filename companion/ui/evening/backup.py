"""Saving a backup, and restoring one: what the file holds, what to do where it differs, and the outcome."""

import asyncio
import functools
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field

import flet as ft

from companion.access import backups
from companion.access.backups import Backup, SavedClub, SavedTable
from companion.access.table_access import TableAccess
from companion.house import file as house_file
from companion.house.model import House
from companion.storage.backups import MEDIA_TYPE, dated_name
from companion.storage.roster import Roster
from companion.ui import files, kit, theme
from companion.ui.events import report
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Refusal

CHANGES_SHOWN = 2  # of each game's house rules
_tasks: set[asyncio.Task[None]] = set()  # the loop alone would let a task be collected


def _notice(title: str, words: str, *buttons: Callable[[Ui], ft.Control]) -> Layer:
    def draw(ui: Ui) -> Panel:
        return Panel(title, [kit.text(words)], footer=[each(ui) for each in buttons], page=True, lasting=True)

    return draw


def _ok(ui: Ui) -> ft.Control:
    return kit.button(ui.t("ok"), ui.close, key="backup-ok")


def _meanwhile(ui: Ui, title: str, work: Coroutine[None, None, Layer | None], if_stopped: str = "") -> None:
    """A page that waits, and gives way to the work's own or to why it stopped. Leaving it stops nothing."""
    waiting = _notice(title, ui.t("backup.wait"))

    async def wait() -> None:
        try:
            then = await work
        except Refusal as refusal:
            then = _notice(title, f"{ui.sentence(refusal.note)}\n\n{if_stopped}".strip(), _ok)
        except Exception as error:
            report(error)
            then = _notice(title, ui.t("fault"), _ok)
        ui.layers = [layer for each in ui.layers if (layer := then if each is waiting else each)]
        ui.refresh()

    ui.open(waiting)
    _tasks.add(task := asyncio.get_running_loop().create_task(wait()))
    task.add_done_callback(_tasks.discard)


def save(ui: Ui, access: TableAccess) -> None:
    """It says nothing afterwards, since only the browser knows whether the file was kept."""
    name = dated_name(ui.local_time(time.time()))

    async def send() -> None:
        files.save(ui, name, await backups.of_club(access), MEDIA_TYPE)

    if ui.addresses.one_device:
        files.save(ui, name, backups.of_device(access), MEDIA_TYPE)
    else:
        _meanwhile(ui, ui.t("backup.save"), send())


def _pick(ui: Ui, access: TableAccess) -> None:
    access.actor.require_host()
    limit = backups.max_bytes(access, one_device=ui.addresses.one_device)

    async def read(data: bytes) -> Layer:
        return RestorePage(await backups.opened(access, data, limit))

    label = ui.t("backup.choose", limit=limit // 2**20)
    files.pick(ui, label, limit, lambda _, data: _meanwhile(ui, ui.t("backup.restore"), read(data)))


def items(ui: Ui, access: Callable[[], TableAccess]) -> list[ft.Control]:
    t = ui.t
    holds = t("backup.holds_device" if ui.addresses.one_device else "backup.holds_club")
    return [
        kit.item(t("backup.save"), lambda: save(ui, access()), detail=holds, icon=ft.Icons.DOWNLOAD),
        kit.item(
            t("backup.restore"), lambda: _pick(ui, access()), detail=t("backup.adds"), icon=ft.Icons.UPLOAD
        ),
    ]


def page(ui: Ui) -> Panel | None:
    if not ui.sight.actor.host:
        return None
    return Panel(ui.t("backup.title"), items(ui, lambda: ui.access), page=True, lasting=True)


def _house_in_brief(ui: Ui, house: House) -> str:
    lines = []
    for game, notes in house_file.summary(house).items():
        changes = ui.t.listing([ui.sentence(each) for each in notes[:CHANGES_SHOWN]])
        lines.append(f"{ui.t.term(game)} · {changes}{'…' * (len(notes) > CHANGES_SHOWN)}")
    return "\n".join(lines)


def _game_in_brief(ui: Ui, roster: Roster) -> str:
    return f"{ui.t.term(roster.game)} · {ui.t.listing(list(roster.names.values()))}"


@dataclass(eq=False)
class RestorePage:
    """Where the two sides differ, what is here stays unless the host picks the backup's."""

    backup: Backup
    left_out: set[SavedClub] = field(default_factory=set)
    taken: set[str] = field(default_factory=set)  # "house" and "game"

    def __call__(self, ui: Ui) -> Panel:
        t, backup = ui.t, self.backup
        clubs = [each for each in backup.clubs if each not in self.left_out]
        house = next((each.house for each in clubs if each.house), None)
        house = None if house == backup.own_house else house
        tables = [table for each in reversed(clubs) for table in each.in_play]
        news = [
            t(f"backup.new.{kind}", count=count)
            for kind in ("games", "extras", "merges")
            if (count := sum(each.new[kind] for each in clubs))
        ]
        questions: list[ft.Control] = []
        if house and backup.own_house != House():
            ours, theirs = (_house_in_brief(ui, each) for each in (backup.own_house, house))
            questions += self._question(ui, "house", ours, theirs, t("backup.house.back"))
            house = house if "house" in self.taken else None
        elif house:
            news.append(t("backup.new.house"))
        if tables and backup.own_game:
            theirs = "\n".join(_game_in_brief(ui, each.roster) for each in tables)
            back = t("backup.game.back_on_device" if ui.addresses.one_device else "backup.game.back")
            questions += self._question(ui, "game", _game_in_brief(ui, backup.own_game), theirs, back)
            tables = tables if "game" in self.taken else []
        else:
            news += (t("backup.new.table", game=_game_in_brief(ui, each.roster)) for each in tables)
        # A new phone starts with the same people in their seats. At a server they sit down for themselves.
        lobby = next((each.lobby for each in clubs if each.lobby), None)
        if lobby and ui.addresses.one_device and not tables:
            tables = [SavedTable(lobby)]
            news.append(t("backup.new.seats", names=t.listing(list(lobby.names.values()))))

        def restore() -> None:
            ui.dismiss(self)
            work = self._restored(ui, clubs, house, tables)
            _meanwhile(ui, t("backup.restore"), work, t("backup.stopped"))

        body = [
            kit.heading(t("backup.holds")),
            *self._contents(ui),
            kit.heading(t("backup.new.title")),
            *map(kit.text, news or [t("backup.new.no_games" if questions else "backup.new.nothing")]),
            *questions,
        ]
        adds = news or house or tables
        button = kit.button(t("backup.add"), restore, tone="primary", key="backup-add") if adds else _ok(ui)
        return Panel(t("backup.restore"), body, footer=[button], page=True, lasting=True)

    def _contents(self, ui: Ui) -> list[ft.Control]:
        """A server's whole database may hold strangers' clubs too, and those can be left out."""
        t, clubs = ui.t, self.backup.clubs

        def held(club: SavedClub) -> str:
            parts = [t("backup.held.games", count=len(club.finished))]
            if club.finished:
                first, last = (f"{ui.local_time(club.finished[at].started):%Y-%m-%d}" for at in (0, -1))
                parts = [
                    t("backup.held.dated", games=parts[0], dates=" – ".join(dict.fromkeys((first, last))))
                ]
            parts += [t("backup.held.playing", count=club.playing)] * bool(club.playing)
            return "\n".join(parts + [t("backup.held.house")] * bool(club.house))

        def tick(club: SavedClub) -> ft.Control:
            return kit.tick(
                t.listing(list(club.names)) or t("backup.held.house"),
                club not in self.left_out,
                lambda on: (self.left_out.discard if on else self.left_out.add)(club),
                detail=held(club),
                key=f"club-{clubs.index(club)}",
            )

        if len(clubs) > 1:
            rows = [kit.hint(t("backup.held.clubs", count=len(clubs))), *map(tick, clubs)]
        else:
            rows = [kit.text(held(clubs[0]) if clubs else t("backup.held.nothing"))]
        if unreadable := sum(each.unreadable for each in clubs):
            rows.append(kit.text(t("backup.held.unreadable", count=unreadable), colour=theme.ALERT))
        return rows

    def _question(self, ui: Ui, what: str, ours: str, theirs: str, way_back: str) -> list[ft.Control]:
        def answer(key: str, detail: str, is_theirs: bool) -> ft.Control:
            pick = functools.partial(self.taken.add if is_theirs else self.taken.discard, what)
            tone: kit.Tone = "chosen" if is_theirs == (what in self.taken) else "plain"
            return kit.item(ui.t(f"backup.{key}"), pick, detail=detail, tone=tone, key=f"{what}-{key}")

        return [
            kit.heading(ui.t(f"backup.{what}.which")),
            answer("ours", ours, False),
            answer("theirs", theirs, True),
            kit.hint(way_back),
        ]

    async def _restored(
        self, ui: Ui, clubs: list[SavedClub], house: House | None, tables: list[SavedTable]
    ) -> Layer:
        codes = await self.backup.restore(clubs, house, tables)
        ui.house = self.backup.own_house  # for the lookup, where there is no table to tell it

        def go_on(ui: Ui) -> ft.Control:
            return kit.button(ui.t("backup.go_on"), lambda: ui.go(f"/t/{codes[-1]}"), tone="primary")

        return _notice(ui.t("backup.restore"), ui.t("backup.restored"), go_on if codes else _ok)
