"""Telling the host of records that can't be read, and listing them."""

import flet as ft

from companion.storage.damage import StoredRecord
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.core.model import Note


def question(ui: Ui) -> Panel | None:
    """Once for each start, and never in the middle of a game."""
    t = ui.t
    if ui.sight.in_play or not ui.sight.actor.host:
        return None
    if not (records := ui.sight.archive.newly_unreadable()):
        return None

    def noted() -> None:
        ui.access.note_unreadable()

    def look() -> None:
        noted()
        ui.open(_page)

    answers = kit.row(
        kit.button(t("set_aside.noted"), noted, key="set-aside-noted", expand=True),
        kit.button(t("set_aside.look"), look, tone="primary", key="set-aside-look", expand=True),
    )
    title = t("set_aside.notice", count=len(records))
    return Panel(title, [kit.text(t("set_aside.notice_detail"), theme.LABEL)], footer=[answers])


def _page(ui: Ui) -> Panel | None:
    body = section(ui)
    return Panel(ui.t("set_aside.title"), body[1:], page=True) if body else None


def section(ui: Ui) -> list[ft.Control]:
    found = ui.sight.archive.unreadable() if ui.sight.actor.host else {}
    if not found:
        return []
    rows = [_row(ui, record, cause) for record, cause in found.items()]
    return [kit.heading(ui.t("set_aside.title")), kit.hint(ui.t("set_aside.detail")), *rows]


def _row(ui: Ui, record: StoredRecord, cause: Note) -> ft.Control:
    t, name = ui.t, ui.sentence(record.name)

    def delete() -> None:
        ui.access.delete_unreadable(record)

    asking = kit.confirmation(
        t("set_aside.delete"), f"{name}\n{t('set_aside.delete_detail')}", t("evening.delete_yes"), delete
    )
    key = f"set-aside-{record.kind}-{record.round or record.owner}"
    return kit.item(name, lambda: ui.open(asking), detail=ui.sentence(cause), key=key)
