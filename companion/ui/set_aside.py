"""The host's list of records that can't be read."""

import flet as ft

from companion.tables import set_aside
from companion.tables.damage import Record
from companion.ui import kit
from companion.ui.ui import Ui
from rules.core.model import Note


def section(ui: Ui) -> list[ft.Control]:
    found = set_aside.listed(ui.at.hall, ui.at.table) if ui.sight.actor.host else {}
    if not found:
        return []
    rows = [_row(ui, record, cause) for record, cause in found.items()]
    return [kit.heading(ui.t("set_aside.title")), kit.hint(ui.t("set_aside.detail")), *rows]


def _row(ui: Ui, record: Record, cause: Note) -> ft.Control:
    t, name = ui.t, ui.sentence(record.name)

    def delete() -> None:
        set_aside.delete(ui.at.hall, ui.at.table, ui.at.actor, record)

    asking = kit.confirmation(
        t("set_aside.delete"), f"{name}\n{t('set_aside.delete_detail')}", t("evening.delete_yes"), delete
    )
    key = f"set-aside-{record.kind}-{record.round or record.owner}"
    return kit.item(name, lambda: ui.open(asking), detail=ui.sentence(cause), key=key)
