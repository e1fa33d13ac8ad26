"""What this box adds to the record's screens: the referee, and skills that the app can use."""

import functools

import flet as ft

from companion.games.fengsheng.screens import notices, partner
from companion.games.fengsheng.screens.ask import page
from companion.games.fengsheng.screens.guide import live, own_move
from companion.games.fengsheng.screens.guide.common import public_of
from companion.games.intel.shared.parts import Badge, BoxParts
from companion.games.intel.shared.pieces import tool_button
from companion.ui import kit, theme
from companion.ui.events import part
from companion.ui.ui import Action, Ui
from rules.core.model import SeatId
from rules.fengsheng import ask
from rules.fengsheng.model.box import Skill
from rules.fengsheng.model.commands import SetGuide, UseSkill
from rules.fengsheng.model.state import Play
from rules.fengsheng.referee import skills, usage


def _badges(ui: Ui, seat: SeatId) -> list[Badge]:
    t, public = ui.t, public_of(ui)
    facts = {
        Badge(t("fs.badge.priority")): bool(public.stack) and public.priority[:1] == (seat,),
        Badge(t("fs.badge.intel"), theme.PAPER): public.flight is not None and public.flight.at == seat,
        Badge(t("fs.badge.locked"), "#7a4f9c", "#ffffff"): seat in public.locked,
        Badge(t("fs.badge.lured"), "#5a5246", "#ffffff"): seat in public.lured,
    }
    return [badge for badge, holds in facts.items() if holds]


def _middle(ui: Ui, height: float) -> ft.Control | None:
    public = public_of(ui)
    is_shown = public.stack or (public.guided and (public.flight or public.resolved))
    return live.middle(ui, public, height) if is_shown else None


def _actions(ui: Ui) -> ft.Control | None:
    public = public_of(ui)
    return live.actions(ui, public) if public.guided or public.stack else None


@part
def _guide_button(ui: Ui) -> ft.Control:
    return kit.button(
        ui.t("fs.guide.on"), lambda: ui.send(SetGuide(on=True)), size=13.5, expand=3, key="guide"
    )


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
        return lambda: live.declare_own(ui, play)
    return (lambda: ui.open(functools.partial(notices.aiming, play))) if skills.needs_aiming(skill) else use


PARTS = BoxParts(
    badges=_badges,
    middle=_middle,
    under_turn=lambda ui: live.playable(ui, public_of(ui)) if public_of(ui).guided else None,
    notice=notices.summary,
    tools=lambda ui: [tool_button(ui.t("fs.ask.open"), lambda: ui.open(page.opened(ui, None)), key="ask")],
    actions=_actions,
    side_button=lambda ui: _guide_button(ui) if public_of(ui).stage == "playing" else partner.button(ui),
    is_nudged=lambda ui: ui.sight.me in public_of(ui).nudged,
    travelling_from=lambda ui: flight.sender if (flight := public_of(ui).flight) else None,
    setup_steps=("fs.setup.hands", "fs.setup.deck"),
    skill_tags=_skill_tags,
    skill_use=_skill_use,
    question=lambda ui: partner.question(ui) or own_move.question(ui),
)
