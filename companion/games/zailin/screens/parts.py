"""What this box adds to the record's screens."""

import functools
from dataclasses import replace

from companion.games.intel.by_hand import parts, showing
from companion.games.intel.guide.sheets import declare_own
from companion.games.intel.shared.parts import Badge
from companion.games.zailin.screens import deaths, guide, openings
from companion.games.zailin.screens.common import public_of
from companion.text import Text
from companion.ui import kit
from companion.ui.ui import Action, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.box import Identity
from rules.intel.commands import Reveal, TurnCharacter
from rules.intel.referee.commands import Declare
from rules.intel.referee.model import Play
from rules.intel.state import HeldMission
from rules.zailin.ask.referee import REFEREE
from rules.zailin.model.box import Box, Character, Skill
from rules.zailin.view import Public


def _badges(t: Text, public: Public, seat: SeatId) -> list[Badge]:
    roles = {"enemy": public.enemies, "employer": public.employers}
    return [
        Badge(t(f"zl.badge.{role}"), "#5a5246", "#ffffff") for role, seats in roles.items() if seat in seats
    ]


def _skill_tags(ui: Ui, skill: Skill) -> list[kit.Maybe]:
    t = ui.t
    return [
        skill.turns and kit.tag(t(f"zl.skill.turns_{skill.turns}")),
        skill.power in ("guess_identity", "see_identity") and kit.tag(t("zl.skill.they_show")),
        skill.disputed and kit.tag(t("fs.disputed")),
    ]


def _skill_use(ui: Ui, skill: Skill) -> Action | None:
    """Outside Guide, only what a skill does to a face or an identity. Intel is recorded as usual."""
    public, me = public_of(ui), ui.sight.me
    if public.stage != "playing" or me is None or (own := public.seat(me)).status != "alive":
        return None
    if skill == openings.own(ui):
        return lambda: ui.open(openings.sheet)
    play = guide.own_play(ui, me, skill)
    if skill.power == "show_own_identity":
        return None if own.revealed or own.face_down else functools.partial(_show, ui, me, skill, play)
    if play:
        return functools.partial(declare_own, REFEREE, ui, play)
    return parts.turning(ui, face_up=skill.turns == "up") if skill.turns else None


def _show(ui: Ui, me: SeatId, skill: Skill, play: Play | None) -> None:
    """The identity is shown only once the skill has been accepted."""
    steps: list[Command] = [Reveal(seat=me)]
    if play and not skill.usage.target:
        steps.insert(0, Declare(plays=(play,), moment=public_of(ui).moment))
    elif skill.turns:
        steps.append(TurnCharacter(seat=me, face_up=False))
    ui.finish(steps[0])
    for step in steps[1:]:
        ui.send(step, rapid=True)


def _missions_with(box: Box, character: Character | None, identity: Identity) -> list[HeldMission]:
    has_spare = character is not None and any(each.power == "spare_mission" for each in character.skills)
    return [HeldMission(each.id, each.name, each.mission.text) for each in box.characters if has_spare]


PARTS = replace(
    parts.PARTS,
    badges=_badges,
    notice=lambda ui: deaths.notice(ui) or openings.notice(ui) or guide.cues_notice(ui),
    is_nudged=lambda ui: openings.own(ui) is not None,
    skill_tags=_skill_tags,
    skill_use=_skill_use,
    question=lambda ui: deaths.question(ui) or showing.question(ui) or openings.question(ui),
    missions_with=_missions_with,
    confirming=deaths.confirming,
    upholding=deaths.upholding,
)
