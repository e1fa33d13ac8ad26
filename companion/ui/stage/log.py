"""The shared log, and undo and redo that name their step."""

from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.storage.records import Line
from companion.tables.history import Undoable
from companion.tables.table import Table
from companion.text import Text
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.events import part, shared
from companion.ui.ui import CURRENT, Panel, Ui
from rules.core.model import SeatId

PAGE_LINES = 25
NARROW_BUTTON = 40  # beside a table, where the answers to a question need the rest of the row


def headline(t: Text, line: Line) -> str:
    what = t.note(line.notes[0], line.names)
    return t(f"log.{line.kind}", what=what) if line.kind in ("undo", "redo") else what


def _has_table_screen(ui: Ui) -> bool:
    return ui.at_table and ui.sight.has_table_screen and not ui.addresses.one_device


def _signed(t: Text, has_table_screen: bool, line: Line, *parts: str) -> str:
    """With who entered it, where that is a player or the table screen."""
    if line.by:
        parts += (t("log.by", name=line.by),)
    elif line.by is None and has_table_screen:
        parts += (t("log.by_screen"),)
    return " · ".join(parts)


def undo_or_redo(ui: Ui, mark: Undoable, kind: str) -> None:
    """`kind` is "undo" or "redo"."""
    if not mark.tells or not ui.sight.actor.host:
        ui.act(Table.undo_or_redo, mark)
        return
    question = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
    warning = ui.t(f"log.{kind}_warning")
    ui.open(
        kit.confirmation(
            question, warning, ui.t(f"log.{kind}_anyway"), lambda: ui.act(Table.undo_or_redo, mark)
        )
    )


def told(ui: Ui, line: object) -> str:
    """A step and who took it, for someone whose tap came after it."""
    if isinstance(line, Line):
        # A step's last note is where it left the game, as when accepting intel also ends the turn.
        outcome = [ui.t.note(each, line.names) for each in line.notes[1:][-1:]]
        return _signed(ui.t, _has_table_screen(ui), line, headline(ui.t, line), *outcome)
    return ui.t("note.moved_on")


class Offered(NamedTuple):
    """An undo or a redo, and its button's key."""

    mark: Undoable
    key: str


class Latest(NamedTuple):
    """All that the strip under a table shows. It is public, and mostly the same on every phone."""

    t: Text
    line: Line | None
    undo: Offered | None
    redo: Offered | None
    names: dict[SeatId, str]
    answered: str | None
    has_game: bool
    is_narrow: bool  # beside a table, and not under it


def latest(ui: Ui) -> Latest:
    sight, answered = ui.sight, ui.answers.answered

    def offered(kind: str, mark: Undoable | None) -> Offered | None:
        return (
            Offered(mark, ui.aim(kind, (mark.round, mark.number, mark.label)))
            if mark and sight.acts
            else None
        )

    return Latest(
        t=ui.t,
        line=ui.latest_line,
        undo=offered("undo", sight.undo),
        redo=offered("redo", sight.redo),
        names=sight.names,
        answered=answered[0] if answered else None,
        has_game=sight.view is not None,
        is_narrow=ui.is_wide or ui.is_stage,
    )


def buttons(now: Latest) -> list[ft.Control]:
    """Redo or the whole log, and undo. Each keeps its place, so that neither slides under a finger."""
    first = _undo_or_redo_button(now, now.redo, "redo") if now.redo else _log_button(now.t)
    second = _undo_or_redo_button(now, now.undo, "undo") if now.undo else ft.Container()
    width = NARROW_BUTTON if now.is_narrow else theme.TOUCH
    return [kit.keyed("first", first, width=width), kit.keyed("second", second, width=width * now.has_game)]


@shared
def _log_button(t: Text) -> ft.Control:
    return kit.icon_button(
        ft.Icons.HISTORY, t("log.title"), harmless(lambda: CURRENT.get().open(LogPage())), key="log"
    )


def _undo_or_redo_button(now: Latest, offered: Offered, kind: str) -> ft.Control:
    mark, key = offered
    says = now.t(f"log.{kind}", what=now.t.note(mark.label, now.names))
    icon = ft.Icons.UNDO if kind == "undo" else ft.Icons.REDO
    return kit.icon_button(icon, says, lambda: undo_or_redo(CURRENT.get(), mark, kind), key=key)


def last_line(now: Latest) -> ft.Control:
    t, line, undo = now.t, now.line, now.undo.mark if now.undo else None
    what, rest = t("log.empty"), ""
    if line:
        what = headline(t, line)
        rest = " · ".join(t.note(each, line.names) for each in line.notes[1:4])
    if undo and not (line and line.kind != "undo" and line.notes[0] == undo.label):
        rest = t("log.next_undo", what=t.note(undo.label, now.names))
    colour = theme.GOLD if now.answered else theme.FADED
    return _two_lines(what, now.answered or rest, colour, 160 if now.is_narrow else 205)


@shared
def _two_lines(what: str, rest: str, colour: str, width: float) -> ft.Control:
    is_long = kit.ems(what) * theme.LABEL * theme.LARGE_TEXT > width
    words = kit.name(
        what, theme.SMALL if rest and is_long else theme.LABEL, theme.TEXT, width, 2, centre=False
    )
    below = kit.line(rest, theme.SMALL, colour, visible=bool(rest), style=kit.CLOSE_SET)
    return kit.column(words, below, gap=0)


def in_a_line(ui: Ui) -> str:
    if ui.sight.news:
        return ui.sentence(ui.sight.news)
    return headline(ui.t, line) if (line := ui.latest_line) else ui.t("log.empty")


@part
def _short_line(ui: Ui, line: Line) -> ft.Control:
    return kit.text(
        headline(ui.t, line), theme.LABEL, theme.FADED, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS
    )


def recent(ui: Ui, lines: tuple[Line, ...]) -> ft.Control:
    """Built from the bottom up, so that the oldest is what doesn't fit."""
    return ft.ListView([_short_line(ui, line) for line in lines], spacing=6, reverse=True)


@part
def _full_line(ui: Ui, line: Line, has_table_screen: bool) -> ft.Control:
    t = ui.t
    when = f"{ui.local_time(line.at):%H:%M}"
    details = [lookup.reason(ui, line.game or ui.sight.game, note, line.names) for note in line.notes[1:]]
    signed = _signed(t, has_table_screen, line, when)
    return kit.card(kit.text(headline(t, line)), *details, kit.text(signed, theme.SMALL, theme.FADED))


@dataclass(eq=False)
class LogPage:
    skip: int = 0

    def __call__(self, ui: Ui) -> Panel:
        t, sight = ui.t, ui.sight
        lines = sight.archive.log(PAGE_LINES + 1, self.skip)
        body = [_full_line(ui, line, _has_table_screen(ui)) for line in lines[:PAGE_LINES]] or [
            kit.hint(t("log.empty"))
        ]
        if len(lines) > PAGE_LINES:
            body.append(
                kit.button(t("log.older"), harmless(lambda: ui.open(LogPage(self.skip + PAGE_LINES))))
            )
        return Panel(t("log.title"), body, footer=undo_and_redo(ui), page=True)


def undo_and_redo(ui: Ui) -> list[ft.Control]:
    """Undo and redo, each with its step spelt out."""
    marks = {"undo": ui.sight.undo, "redo": ui.sight.redo} if ui.sight.acts else {}

    def spelt_out(kind: str, mark: Undoable) -> ft.Control:
        label = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
        key = ui.aim(f"named-{kind}", (mark.round, mark.number, label))
        return kit.button(label, lambda: undo_or_redo(ui, mark, kind), key=key, size=theme.LABEL)

    return [spelt_out(kind, mark) for kind, mark in marks.items() if mark]
