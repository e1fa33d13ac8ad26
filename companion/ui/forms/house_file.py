"""House rules as a file. A server has plain pages for this, and one device has the page here."""

from dataclasses import dataclass

import flet as ft

from companion.access import house_rules
from companion.house import file as house_file
from companion.house.model import House
from companion.jobs import Job, finished
from companion.packs.names import quoted
from companion.text import Text
from companion.ui import files, kit, theme
from companion.ui.forms import editing
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal, Words

FILE_NAME = "house-rules.toml"
MEDIA_TYPE = "application/toml; charset=utf-8"


def read_import(t: Text, name: str, data: bytes) -> Job[House]:
    try:
        return (yield from house_file.reading(data))
    except Refusal as refusal:
        why = t("house_file.bad", file=quoted(name), why=t.note(refusal.note, {}))
        raise Refusal("house.not_imported", why=Words(why, why)) from None


def export(ui: Ui) -> None:
    files.save(ui, FILE_NAME, house_file.to_toml(ui.house).encode(), MEDIA_TYPE)


def open_import(ui: Ui) -> None:
    if ui.addresses.one_device:
        ui.open(ImportPage())
    else:
        ui.go(f"/t/{ui.sight.code}/house")


def _summary(t: Text, heading: str, house: House) -> list[ft.Control]:
    games = [
        "\n".join([t.term(game), *(t.note(each, {}) for each in notes)])
        for game, notes in house_file.summary(house).items()
    ]
    return [kit.heading(heading), kit.text("\n\n".join(games) or t("house.as_printed"), theme.LABEL)]


@dataclass(eq=False)
class ImportPage:
    outcome: str = ""  # too long for a passing message

    def __call__(self, ui: Ui) -> Panel:
        t, earlier = ui.t, house_rules.replaced(ui.access, editing.author(ui))

        def replace(house: House, done: str) -> None:
            house_rules.replace(ui.access, editing.author(ui), house)
            self.outcome = f"{done} {t('house.next_deal')}"

        def take(name: str, data: bytes) -> None:
            try:
                replace(finished(read_import(t, name, data)), t("house.upload.done"))
            except Refusal as refusal:
                self.outcome = ui.sentence(refusal.note)

        body = [
            kit.keyed("outcome", kit.text(self.outcome, theme.LABEL, theme.GOLD)),
            kit.hint(t("house.upload.replaces")),
            *_summary(t, t("house.upload.present"), editing.own(ui)),
        ]
        if earlier:
            undo = kit.button(
                t("house.upload.undo"),
                lambda: replace(earlier, t("house.upload.undone")),
                key=ui.aim("undo-import", earlier),
            )
            body += [*_summary(t, t("house.upload.earlier"), earlier), undo]
        choose = kit.button(
            t("house.upload.submit"),
            lambda: files.pick(ui, t("house.upload.choose"), house_file.MAX_BYTES, take),
            tone="primary",
        )
        return Panel(t("house.import"), body, footer=[choose], page=True)
