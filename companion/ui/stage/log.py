"""The shared log, and undo and redo that name their step."""

from dataclasses import dataclass

import flet as ft

from companion.storage.records import Line
from companion.tables.history import Undoable
from companion.tables.table import Table
from companion.text import Text
from companion.ui import kit, lookup, theme
from companion.ui.events import part, shared
from companion.ui.ui import Panel, Ui

PAGE_LINES = 25


def headline(t: Text, line: Line) -> str:
    what = t.note(line.notes[0], line.names)
    return t(f"log.{line.kind}", what=what) if line.kind in ("undo", "redo") else what


def _signed(ui: Ui, line: Line, *parts: str) -> str:
    """With who entered it, unless that was the only screen there is."""
    if line.by:
        parts += (ui.t("log.by", name=line.by),)
    elif not ui.addresses.one_device:
        parts += (ui.t("log.by_screen"),)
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
        return _signed(ui, line, headline(ui.t, line), *outcome)
    return ui.t("note.moved_on")


def buttons(ui: Ui) -> list[ft.Control]:
    """Redo or the whole log, and undo. Each keeps its place, so that neither slides under a finger."""
    sight = ui.sight
    undo, redo = (sight.undo, sight.redo) if sight.acts else (None, None)
    first = _undo_or_redo_button(ui, redo, "redo") if redo else _log_button(ui)
    second = _undo_or_redo_button(ui, undo, "undo") if undo else ft.Container()
    return [
        kit.keyed("first", first),
        kit.keyed("second", second, width=theme.TOUCH * (sight.view is not None)),
    ]


@part
def _log_button(ui: Ui) -> ft.Control:
    return kit.icon_button(ft.Icons.HISTORY, ui.t("log.title"), lambda: ui.open(LogPage()), key="log")


def _undo_or_redo_button(ui: Ui, mark: Undoable, kind: str) -> ft.Control:
    says = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
    icon = ft.Icons.UNDO if kind == "undo" else ft.Icons.REDO
    return kit.icon_button(
        icon,
        says,
        lambda: undo_or_redo(ui, mark, kind),
        key=ui.aim(kind, (mark.round, mark.number, says)),
    )


def last_line(ui: Ui, answered: str | None) -> ft.Control:
    t, sight = ui.t, ui.sight
    line, undo = ui.latest_line, sight.undo if sight.acts else None
    what, rest = t("log.empty"), ""
    if line:
        what = headline(t, line)
        rest = _signed(ui, line, *(t.note(each, line.names) for each in line.notes[1:4]))
    if undo and not (line and line.kind != "undo" and line.notes[0] == undo.label):
        rest = t("log.next_undo", what=ui.sentence(undo.label))
    return _two_lines(
        what, answered or rest, theme.GOLD if answered else theme.FADED, 155 if ui.is_wide else 230
    )


@shared
def _two_lines(what: str, rest: str, colour: str, width: float) -> ft.Control:
    words = kit.fitted(what, 14, theme.TEXT, width, 1.7, centre=False, max_lines=2)
    return kit.column(words, kit.line(rest, 11.5, colour), gap=1)


@part
def _short_line(ui: Ui, line: Line) -> ft.Control:
    return kit.text(headline(ui.t, line), 13, theme.FADED, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)


def recent(ui: Ui, lines: tuple[Line, ...]) -> ft.Control:
    """Built from the bottom up, so that the oldest is what doesn't fit."""
    return ft.ListView([_short_line(ui, line) for line in lines], spacing=6, reverse=True)


@part
def _full_line(ui: Ui, line: Line) -> ft.Control:
    t = ui.t
    when = f"{ui.local_time(line.at):%H:%M}"
    details = [lookup.reason(ui, line.game or ui.sight.game, note, line.names) for note in line.notes[1:]]
    return kit.card(
        kit.text(headline(t, line)), *details, kit.text(_signed(ui, line, when), 11.5, theme.FADED)
    )


@dataclass(eq=False)
class LogPage:
    skip: int = 0

    def __call__(self, ui: Ui) -> Panel:
        t, sight = ui.t, ui.sight
        lines = sight.archive.log(PAGE_LINES + 1, self.skip)
        body = [_full_line(ui, line) for line in lines[:PAGE_LINES]] or [kit.hint(t("log.empty"))]
        if len(lines) > PAGE_LINES:
            body.append(kit.button(t("log.older"), lambda: ui.open(LogPage(self.skip + PAGE_LINES))))
        return Panel(t("log.title"), body, footer=undo_and_redo(ui), page=True)


def undo_and_redo(ui: Ui) -> list[ft.Control]:
    """Undo and redo, each with its step spelt out."""
    marks = {"undo": ui.sight.undo, "redo": ui.sight.redo} if ui.sight.acts else {}

    def spelt_out(kind: str, mark: Undoable) -> ft.Control:
        label = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
        key = ui.aim(f"named-{kind}", (mark.round, mark.number, label))
        return kit.button(label, lambda: undo_or_redo(ui, mark, kind), key=key, size=14)

    return [spelt_out(kind, mark) for kind, mark in marks.items() if mark]
