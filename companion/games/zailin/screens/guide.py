"""What this box adds to Guide: announcing the send, and the skills that have come up."""

from dataclasses import dataclass

import flet as ft

from companion.games.intel.guide.sheets import Sending, attempt
from companion.games.intel.shared.pieces import notice_button
from companion.games.zailin.screens.common import public_of
from companion.ui import kit
from companion.ui.ui import Panel, Ui
from rules.zailin.model.state import Announce


@dataclass(eq=False)
class Announcing(Sending):
    """Announcing is never a toll: a table that has done it aloud just picks the way."""

    def marks(self, ui: Ui) -> list[kit.Maybe]:
        t, command = ui.t, Announce(moment=self.moment)
        announce = not public_of(ui).announced and kit.item(
            t("zl.guide.announce"),
            lambda: attempt(ui, command),
            detail=t("zl.guide.announce_detail"),
            key="announce",
        )
        return [announce, *super().marks(ui)]


def cues_notice(ui: Ui) -> ft.Control | None:
    t, public = ui.t, public_of(ui)
    names = [
        t("fs.notice.owned", name=ui.name(cue.seat), skill=public.box.skill(cue.skill).name)
        for cue in public.cues
    ]
    return notice_button(ui, t("zl.guide.cues", names=t.listing(names)), _cues) if names else None


def _cues(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    body = [
        kit.column(
            kit.text(t("fs.notice.cue", place=place, name=ui.name(cue.seat), skill=skill.name)),
            kit.hint(t.of(skill.text)),
            gap=2,
        )
        for place, cue in enumerate(public.cues, 1)
        if (skill := public.box.skill(cue.skill))
    ]
    return Panel(t("zl.guide.cues_title"), [*body, kit.hint(t("zl.guide.cues_detail"))]) if body else None
