"""What this box adds to the record's screens: skills that the app can use."""

import functools

from companion.games.fengsheng.screens import notices, partner
from companion.games.fengsheng.screens.common import public_of
from companion.games.intel.guide.sheets import declare_own
from companion.games.intel.shared.parts import Badge, BoxParts
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.ui import Action, Ui
from rules.core.model import SeatId
from rules.fengsheng import ask
from rules.fengsheng.model.box import Skill
from rules.fengsheng.model.commands import UseSkill
from rules.fengsheng.referee import skills, usage
from rules.fengsheng.view import Public
from rules.intel.referee.model import Play


def _badges(t: Text, public: Public, seat: SeatId) -> list[Badge]:
    return [Badge(t("fs.badge.lured"), "#5a5246", "#ffffff")] if seat in public.lured else []


def _skill_tags(ui: Ui, skill: Skill) -> list[kit.Maybe]:
    t, secret = ui.t, ui.sight.view.secret
    return [
        kit.tag(t(f"fs.kind.{skill.kind}")),
        skill.disputed and kit.tag(t("fs.disputed")),
        any(cue.skill == skill.id for cue in secret.cues) and kit.tag(t("fs.cued"), theme.TEXT),
    ]


def _skill_use(ui: Ui, skill: Skill) -> Action | None:
    public, secret = public_of(ui), ui.sight.view.secret
    if public.stage != "playing" or skill not in secret.usable:
        return None
    play, scene = Play(by=secret.seat, skill=skill.id), ask.scene_of(public)
    use = functools.partial(notices.use_skill, ui, UseSkill(seat=secret.seat, skill=skill.id))
    if skill.kind != "declared":
        return use if skill.trigger else None
    # Outside Guide the app sees no cards in the air, so a skill that answers one is simply said aloud.
    if not public.guided and not usage.is_timely(scene, play):
        return None
    if not skills.works_at_once(scene.but(guided=public.guided), skill):
        return lambda: declare_own(ask.REFEREE, ui, play)
    return (lambda: ui.open(functools.partial(notices.aiming, play))) if skills.needs_aiming(skill) else use


PARTS = BoxParts(
    badges=_badges,
    notice=notices.summary,
    side_button=lambda ui: None if public_of(ui).stage == "playing" else partner.button(ui),
    is_nudged=lambda ui: ui.sight.me in public_of(ui).nudged,
    setup_steps=("fs.setup.hands", "fs.setup.deck"),
    skill_tags=_skill_tags,
    skill_use=_skill_use,
    question=partner.question,
)
