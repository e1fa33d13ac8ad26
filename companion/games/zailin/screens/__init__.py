"""What the 87-card box adds to the shared screens. They decide no rule."""

import functools
from dataclasses import replace

import flet as ft

from companion.games.intel.screens import options, record_screens
from companion.games.intel.screens.guide.sheets import declare_own
from companion.games.intel.screens.lesson import Teacher
from companion.games.intel.screens.refereed import with_referee
from companion.games.intel.screens.shared.parts import MUTED, Badge, BoxParts
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.sheets import showing, skills
from companion.games.zailin.screens import deaths, guide, openings
from companion.text import Text
from companion.ui import kit
from companion.ui.ui import Action, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.box import Box, Character, Identity, Skill
from rules.intel.commands import Declare, Reveal, TurnCharacter
from rules.intel.play import Play
from rules.intel.state import HeldMission
from rules.intel.view import Public
from rules.zailin.usage import turns_over


def _badges(t: Text, public: Public, seat: SeatId) -> list[Badge]:
    handlers = (public.box.skill(each.skill).handler for each in public.named if each.target == seat)
    return [
        Badge(t("zl.badge.enemy" if each == "name_enemy" else "zl.badge.employer"), *MUTED)
        for each in handlers
    ]


def _skill_tags(ui: Ui, skill: Skill) -> list[kit.Maybe]:
    t = ui.t
    return [
        *(kit.tag(t(f"zl.skill.turns_{way}")) for way in ("up", "down") if f"turn_{way}" in skill.costs),
        skill.handler in ("guess_identity", "see_identity") and kit.tag(t("zl.skill.they_show")),
    ]


def _skill_use(ui: Ui, skill: Skill) -> Action | None:
    """Outside Guide, only what a skill does to intel, a face or an identity."""
    public, me = public_of(ui), ui.sight.me
    if public.stage != "playing" or me is None:
        return None
    if (use := skills.moving_intel(ui, skill)) or (own := public.seat(me)).status != "alive":
        return use
    if skill == openings.own(ui):
        return lambda: ui.open(openings.sheet)
    play = guide.own_play(ui, me, skill)
    if "show_identity" in skill.costs:
        return None if own.revealed or own.face_down else functools.partial(_show, ui, me, skill, play)
    if play:
        return functools.partial(declare_own, ui, play)
    return skills.turning(ui, face_up="turn_up" in skill.costs) if turns_over(skill) else None


def _show(ui: Ui, me: SeatId, skill: Skill, play: Play | None) -> None:
    """The identity is shown only once the skill has been accepted."""
    steps: list[Command] = [Reveal(seat=me)]
    if play and not skill.usage.target:
        steps.insert(0, Declare(plays=(play,), moment=public_of(ui).moment))
    elif turns_over(skill):
        steps.append(TurnCharacter(seat=me, face_up=False))
    ui.finish(steps[0])
    for step in steps[1:]:
        ui.send(step, rapid=True)


def _missions_with(box: Box, character: Character | None, identity: Identity) -> list[HeldMission]:
    has_spare = character is not None and any(each.handler == "spare_mission" for each in character.skills)
    return [
        HeldMission(each.id, each.name, each.mission.text)
        for each in box.characters
        if has_spare and each.mission
    ]


def _options(ui: Ui) -> list[ft.Control]:
    """A turn has one send, but a skill gives it two."""
    return [*options.characters(ui), *options.split(ui), options.several_sends(ui), options.memory(ui)]


PARTS = BoxParts(
    changes_by_hand=True,
    suggested=lambda public: ["windows", "intercept", "death-or-win", f"phase-{public.phase}"],
    badges=_badges,
    notice=lambda ui: deaths.notice(ui) or openings.notice(ui) or guide.triggered_notice(ui),
    is_nudged=lambda ui: openings.own(ui) is not None,
    skill_tags=_skill_tags,
    skill_use=_skill_use,
    question=lambda ui: deaths.question(ui) or showing.question(ui) or openings.question(ui),
    missions_with=_missions_with,
    confirming=deaths.confirming,
    upholding=deaths.upholding,
)
SCREENS = replace(
    with_referee(record_screens(PARTS), guide.ZailinGuide(guide.Announcing), Teacher("zailin")),
    options=_options,
)
