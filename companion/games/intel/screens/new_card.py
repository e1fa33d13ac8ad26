"""A card that was taken away never updates, so a borrower whose secrets change is offered another.

The offer follows the log, which everyone can read, and so looks the same whatever the secrets are.
"""

import functools
from collections.abc import Iterator

import flet as ft

from companion.games.intel.screens.shared.pieces import Remembered
from companion.games.intel.screens.sheets import pass_progress
from companion.storage.records import Line
from companion.ui import kit, people, theme
from companion.ui.passing.take_away import TakeAway
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId

CHANGES = ("fs.inherited", "fs.spare_drawn", "fs.characters_drawn")


def _is_about(line: Line, seat: SeatId, *codes: str) -> bool:
    return any(each.code in codes and each.args.get("who") == seat for each in line.notes)


def _latest_lines(ui: Ui) -> Iterator[Line]:
    """Newest first, and back to the last undo, which may have taken a change back."""
    for line in ui.sight.recent:
        if line.kind == "undo":
            return
        yield line


def _change(ui: Ui, seat: SeatId) -> Line | None:
    return next((line for line in _latest_lines(ui) if _is_about(line, seat, *CHANGES)), None)


def _has_had_screen(ui: Ui, seat: SeatId, change: Line) -> bool:
    since = ui.sight.recent[: ui.sight.recent.index(change)]
    return change.by == ui.name(seat) or any(_is_about(line, seat, "borrowed") for line in since)


def question(ui: Ui) -> Panel | None:
    """For the host's screen, when the change was made while its owner didn't hold it."""
    if not (ui.sight.actor.host and ui.sight.in_play):
        return None
    for seat in pass_progress.phoneless(ui):
        if (change := _change(ui, seat)) is None or _has_had_screen(ui, seat, change):
            continue
        if not (put_off := Remembered(ui, f"new-card-put-off-{seat}", change.at)).answer:
            says = kit.text(ui.t("fs.new_card.ask", name=ui.name(seat)), theme.BODY, theme.GOLD)
            later = kit.button(
                ui.t("fs.later"), functools.partial(put_off.pick, True), key="later", size=theme.LABEL
            )
            lend = people.lend_item(ui, ui.sight.chair(seat), is_answer=True)
            return Panel(ui.t("fs.new_card.title"), [says], footer=[kit.row(later, lend)], reminds=True)
    return None


def offer(ui: Ui, seat: SeatId) -> list[ft.Control]:
    """For the borrower's page, where a card can be taken away at any time."""
    change = _change(ui, seat)
    taken = Remembered(ui, f"new-card-taken-{seat}", change and change.at)

    def take() -> None:
        taken.pick(True)
        ui.open(TakeAway(ui.t))

    if change is None or taken.answer:
        return [kit.button(ui.t("pass.take_away"), take, key="take-away")]
    says = kit.text(ui.t("fs.new_card.outdated"), theme.BODY, theme.GOLD, centre=True)
    return [says, kit.button(ui.t("fs.new_card.take"), take, tone="primary", key="take-away")]
