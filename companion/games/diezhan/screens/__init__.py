"""What 谍战篇 adds to the shared screens. They decide no rule."""

import functools
from dataclasses import replace
from typing import ClassVar

import flet as ft

from companion import seating
from companion.games.diezhan.screens import guide, legacies, rescue, whose_turn
from companion.games.intel.screens import options, record_screens
from companion.games.intel.screens.lesson import Teacher
from companion.games.intel.screens.refereed import with_referee
from companion.games.intel.screens.shared.parts import Badge, BoxParts
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.sheets import choosing, showing, skills
from companion.text import Text
from companion.ui import kit, lobby, theme
from companion.ui.ui import Action, Ui
from rules.core.model import SeatId
from rules.diezhan.victory import ALLIED_TABLE
from rules.intel.box import Box, Character, Identity, Skill
from rules.intel.commands import DrawSpare
from rules.intel.state import HeldMission, Options
from rules.intel.view import Public


class DiezhanTeacher(Teacher):
    routes: ClassVar = {"right": ("right", False), "left": ("left", False), "up": ("across", False)}


def _expansion(ui: Ui, box: Box, pack: str) -> ft.Control:
    def change(on: bool, now: Options) -> Options:
        others = [each for each in now.expansions if each != pack]
        return now.but(expansions=tuple(sorted([*others, pack] if on else others)))

    t = ui.t
    missions = t.listing([t.of(each.name) for each in box.missions if each.pack == pack])
    characters = sum(each.pack == pack for each in box.characters)
    return kit.tick(
        t.of(box.packs[pack]),
        pack in ui.sight.options.expansions,
        lambda on: ui.act(seating.step_option, functools.partial(change, on)),
        detail=t("dz.options.pack", count=characters, missions=missions),
        key=pack,
    )


def _options(ui: Ui) -> list[ft.Control]:
    t, box = ui.t, ui.house.box(ui.sight.game)
    alliance = sum(not chair.sitting_out for chair in ui.sight.chairs) == ALLIED_TABLE and kit.tick(
        t("dz.options.alliance"),
        ui.sight.options.alliance,
        lambda on: lobby.change_options(ui, alliance=on),
        detail=t("dz.options.alliance_detail"),
        key="alliance",
    )
    return kit.present(
        [
            *options.characters(ui),
            kit.heading(t("dz.options.expansions")),
            *(_expansion(ui, box, pack) for pack in box.packs if pack != "base"),
            *options.split(ui),
            alliance,
            options.memory(ui),
            *options.choice(ui, "rescue_from", ("dying", "turn")),
        ]
    )


def _badges(t: Text, public: Public, seat: SeatId) -> list[Badge]:
    facts = {
        Badge(t("dz.badge.dying"), theme.STAMP, "#ffffff"): seat in public.dying,
        Badge(t("dz.badge.asked")): public.asking[:1] == (seat,),
    }
    return [badge for badge, holds in facts.items() if holds]


def _setup_notes(ui: Ui) -> list[str]:
    t, public = ui.t, public_of(ui)
    missions = t.listing([t.of(each.name) for each in public.box.missions])
    packs = t.listing([t.of(public.box.packs[each]) for each in public.options.expansions])
    notes = [t("dz.setup.missions", missions=missions), packs and t("dz.setup.packs", packs=packs)]
    return [*filter(None, notes), *[t("dz.setup.allied")] * public.allied]


def _skill_tags(ui: Ui, skill: Skill) -> list[kit.Maybe]:
    t = ui.t
    return [
        "turn_up" in skill.costs and kit.tag(t("dz.skill.flip")),
        skill.kind == "automatic" and kit.tag(t("fs.kind.automatic")),
    ]


def _skill_use(ui: Ui, skill: Skill) -> Action | None:
    """Outside Guide, only what a skill does to intel, a face or an identity."""
    public, me = public_of(ui), ui.sight.me
    if public.stage != "playing" or me is None:
        return None
    if me not in public.living:
        return skills.moving_intel(ui, skill)
    if skill.handler == "inherit_identity" and legacies.own(ui):
        return functools.partial(legacies.look, ui)
    if skill.handler == "new_character" and me in public.dying:

        def draw() -> None:
            ui.finish(DrawSpare(seat=me))
            ui.open(choosing.picker)

        return draw
    if skill.handler != "new_character" and (
        use := guide.declaring(ui, skill) or skills.moving_intel(ui, skill)
    ):
        return use
    turns_over = "turn_up" in skill.costs or "turn_down" in skill.costs
    return skills.turning(ui, face_up="turn_up" in skill.costs) if turns_over else None


def _suggested(public: Public) -> list[str]:
    general = ["dying", "rescue-order", "clarify"] if public.rescuing else ["contest", "two-colour", "dying"]
    return [*general, f"phase-{public.phase}"]


def _missions_with(box: Box, character: Character | None, identity: Identity) -> list[HeldMission]:
    return [HeldMission(each.id, each.name, each.text) for each in box.missions if identity == "drifter"]


PARTS = BoxParts(
    changes_by_hand=True,
    suggested=_suggested,
    badges=_badges,
    middle=rescue.middle,
    notice=legacies.notice,
    actions=rescue.actions,
    setup_notes=_setup_notes,
    skill_tags=_skill_tags,
    skill_use=_skill_use,
    question=lambda ui: legacies.question(ui) or showing.question(ui),
    confirming=whose_turn.confirming,
    upholding=whose_turn.upholding,
    missions_with=_missions_with,
)
SCREENS = replace(
    with_referee(record_screens(PARTS), guide.DiezhanGuide(guide.SendingWithLock), DiezhanTeacher("diezhan")),
    options=_options,
)
