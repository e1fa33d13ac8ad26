"""The shared log, and undo and redo that name their step."""

import time
from dataclasses import dataclass

import flet as ft

from companion.tables.history import Mark
from companion.tables.store import Line
from companion.tables.table import Table
from companion.text import Text
from companion.ui import kit, lookup, theme
from companion.ui.events import part, shared
from companion.ui.ui import CURRENT, Panel, Ui

PAGE_LINES = 25


def headline(t: Text, line: Line) -> str:
    what = t.note(line.notes[0], line.names)
    return t(f"log.{line.kind}", what=what) if line.kind in ("undo", "redo") else what


def _author(t: Text, line: Line) -> str:
    return t("log.by", name=line.by) if line.by else t("log.by_screen")


def cross(ui: Ui, mark: Mark, kind: str) -> None:
    """`kind` is "undo" or "redo"."""
    if not mark.tells or not ui.sight.actor.host:
        ui.act(Table.cross, mark)
        return
    question = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
    warning = ui.t(f"log.{kind}_warning")
    ui.open(
        kit.confirmation(question, warning, ui.t(f"log.{kind}_anyway"), lambda: ui.act(Table.cross, mark))
    )


def strip(ui: Ui) -> ft.Control:
    """The last thing that happened, and the way to take it back."""
    sight = ui.sight
    undo, redo = (sight.undo, sight.redo) if sight.acts else (None, None)
    return kit.row(
        _last_line(ui, sight.recent[0] if sight.recent else None, undo),
        redo and _cross_button(ui, redo, "redo"),
        undo and _cross_button(ui, undo, "undo"),
        gap=0,
        height=theme.TOUCH,
    )


def _cross_button(ui: Ui, mark: Mark, kind: str) -> ft.Control:
    says = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
    icon = ft.Icons.UNDO if kind == "undo" else ft.Icons.REDO
    return kit.icon_button(
        icon,
        says,
        lambda: cross(ui, mark, kind),
        key=ui.aim(kind, (mark.round, mark.number, says)),
    )


def _last_line(ui: Ui, line: Line | None, undo: Mark | None) -> ft.Control:
    t = ui.t
    what, rest = t("log.empty"), ""
    if line:
        what = headline(t, line)
        rest = " · ".join([*(t.note(each, line.names) for each in line.notes[1:4]), _author(t, line)])
    if undo and not (line and line.kind != "undo" and line.notes[0] == undo.label):
        rest = t("log.next_undo", what=ui.sentence(undo.label))
    return _log_button(what, rest)


@shared
def _log_button(what: str, rest: str) -> ft.Control:
    words = kit.column(kit.line(what, 14), kit.line(rest, 11.5, theme.FADED), gap=0)
    return kit.pressable(words, lambda: CURRENT.get().open(LogPage()), "log", expand=True, height=theme.TOUCH)


@part
def _short_line(ui: Ui, line: Line) -> ft.Control:
    return kit.text(headline(ui.t, line), 13, theme.FADED, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)


def recent(ui: Ui, lines: tuple[Line, ...]) -> ft.Control:
    """Built from the bottom up, so that the oldest is what doesn't fit."""
    return ft.ListView([_short_line(ui, line) for line in lines], spacing=6, reverse=True)


@part
def _full_line(ui: Ui, game: str, line: Line) -> ft.Control:
    t = ui.t
    when = time.strftime("%H:%M", time.localtime(line.at))
    details = [lookup.reason(ui, game, note, line.names) for note in line.notes[1:]]
    return kit.card(
        kit.text(headline(t, line)), *details, kit.text(f"{when} · {_author(t, line)}", 11.5, theme.FADED)
    )


@dataclass(eq=False)
class LogPage:
    skip: int = 0

    def __call__(self, ui: Ui) -> Panel:
        t, sight = ui.t, ui.sight
        lines = ui.at.table.store.lines(sight.code, PAGE_LINES + 1, self.skip)
        body = [_full_line(ui, sight.game, line) for line in lines[:PAGE_LINES]] or [kit.hint(t("log.empty"))]
        if len(lines) > PAGE_LINES:
            body.append(kit.button(t("log.older"), lambda: ui.open(LogPage(self.skip + PAGE_LINES))))
        return Panel(t("log.title"), body, footer=crossings(ui), page=True)


def crossings(ui: Ui) -> list[ft.Control]:
    """Undo and redo, each with its step spelt out."""
    marks = {"undo": ui.sight.undo, "redo": ui.sight.redo} if ui.sight.acts else {}

    def spelt_out(kind: str, mark: Mark) -> ft.Control:
        label = ui.t(f"log.{kind}", what=ui.sentence(mark.label))
        key = ui.aim(f"named-{kind}", (mark.round, mark.number, label))
        return kit.button(label, lambda: cross(ui, mark, kind), key=key, size=14)

    return [spelt_out(kind, mark) for kind, mark in marks.items() if mark]
