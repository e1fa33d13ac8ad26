"""What this box adds to Guide: announcing the send, and the skills that have come up."""

from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.guide.moves import Guide, Move
from companion.games.intel.screens.guide.sheets import Sending, attempt
from companion.games.intel.screens.shared.pieces import public_of, skills_button
from companion.ui import kit
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import SeatId
from rules.intel.ask.scenes import scene_of
from rules.intel.box import Skill
from rules.intel.play import Play
from rules.intel.referee import legality
from rules.intel.view import Public
from rules.zailin.windows import Announce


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


class ZailinGuide(Guide):
    """Once the send is announced the others are asked in turn, as they are after an acceptance."""

    def _is_asking(self, ui: Ui) -> bool:
        public = public_of(ui)
        return public.announced and bool(public.priority) and not public.stack

    def moves(self, ui: Ui, public: Public) -> list[Move]:
        usual = super().moves(ui, public)
        return [self.passing(ui, public), usual[0]] if self._is_asking(ui) else usual

    def own_moves(self, ui: Ui, public: Public, me: SeatId) -> dict[str, Action]:
        if self._is_asking(ui) and public.priority[0] == me:
            return {"play": self.playing(ui), "pass": self.passing(ui, public).action}
        return super().own_moves(ui, public, me)


def own_play(ui: Ui, me: SeatId, skill: Skill) -> Play | None:
    """In Guide a skill goes on the stack, which also turns its character over."""
    public, play = public_of(ui), Play(by=me, skill=skill.id)
    is_usable = (
        public.guided and skill.kind == "declared" and public.seat(me).face_down == ("turn_up" in skill.costs)
    )
    return play if is_usable and legality.is_timely(scene_of(public), play) else None


def triggered_notice(ui: Ui) -> ft.Control | None:
    t, public = ui.t, public_of(ui)
    names = [
        t("fs.notice.owned", name=ui.short_name(each.seat), skill=public.box.skill(each.skill).name)
        for each in public.triggered
    ]
    return skills_button(ui, t("zl.guide.cues", names=t.listing(names)), _triggered) if names else None


def _triggered(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    body = [
        kit.column(
            kit.text(t("fs.notice.cue", place=place, name=ui.name(each.seat), skill=skill.name)),
            kit.hint(t.of(skill.text)),
            gap=2,
        )
        for place, each in enumerate(public.triggered, 1)
        if (skill := public.box.skill(each.skill))
    ]
    return Panel(t("zl.guide.cues_title"), [*body, kit.hint(t("zl.guide.cues_detail"))]) if body else None
