"""What this box adds to the record's screens."""

import functools
from dataclasses import replace

from companion.games.diezhan.screens import guide, legacies, pairing, rescue, whose_turn
from companion.games.diezhan.screens.common import public_of
from companion.games.intel.by_hand import parts, showing
from companion.games.intel.by_hand.suggestions import suggestions as by_hand_suggestions
from companion.games.intel.shared.parts import Badge
from companion.games.intel.sheets import choosing
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.ui import Action, Ui
from rules.core.model import SeatId
from rules.diezhan.model.box import Box, Character, Skill
from rules.diezhan.view import Public, View
from rules.intel.box import Identity
from rules.intel.by_hand.model import DrawSpare
from rules.intel.state import HeldMission


def _badges(t: Text, public: Public, seat: SeatId) -> list[Badge]:
    facts = {
        Badge(t("dz.badge.dying"), theme.STAMP, "#ffffff"): seat in public.dying,
        Badge(t("dz.badge.asked")): public.asking[:1] == (seat,),
    }
    return [*(badge for badge, holds in facts.items() if holds), *guide.badges(t, public, seat)]


def _setup_notes(ui: Ui) -> list[str]:
    t, public = ui.t, public_of(ui)
    missions = t.listing([t.of(each.name) for each in public.box.missions])
    packs = t.listing([t.of(public.box.packs[each]) for each in public.options.expansions])
    notes = [t("dz.setup.missions", missions=missions), packs and t("dz.setup.packs", packs=packs)]
    return [*filter(None, notes), *[t("dz.setup.allied")] * public.allied]


def _skill_tags(ui: Ui, skill: Skill) -> list[kit.Maybe]:
    t = ui.t
    return [
        skill.flip and kit.tag(t("dz.skill.flip")),
        skill.automatic and kit.tag(t("fs.kind.automatic")),
        skill.disputed and kit.tag(t("fs.disputed")),
    ]


def _skill_use(ui: Ui, skill: Skill) -> Action | None:
    """Only what a skill does to a face or an identity. Intel is recorded as usual."""
    public, me = public_of(ui), ui.sight.me
    if public.stage != "playing" or me is None or me not in public.living:
        return None
    if skill.power == "inherit_identity" and legacies.own(ui):
        return functools.partial(legacies.look, ui)
    if skill.power == "new_character" and me in public.dying:

        def draw() -> None:
            ui.finish(DrawSpare(seat=me))
            ui.open(choosing.picker)

        return draw
    return guide.declaring(ui, skill) or (parts.turning(ui, face_up=True) if skill.flip else None)


def suggestions(view: View | None) -> list[str]:
    is_rescue = view is not None and view.public.rescuing is not None
    general = ["dying", "rescue-order", "clarify"] if is_rescue else ["contest", "two-colour", "dying"]
    return by_hand_suggestions(general, view)


def _missions_with(box: Box, character: Character | None, identity: Identity) -> list[HeldMission]:
    return [HeldMission(each.id, each.name, each.text) for each in box.missions if identity == "drifter"]


PARTS = replace(
    parts.PARTS,
    badges=_badges,
    middle=rescue.middle,
    notice=legacies.notice,
    actions=rescue.actions,
    side_button=pairing.button,
    setup_notes=_setup_notes,
    skill_tags=_skill_tags,
    skill_use=_skill_use,
    question=lambda ui: legacies.question(ui) or pairing.question(ui) or showing.question(ui),
    confirming=whose_turn.confirming,
    upholding=whose_turn.upholding,
    missions_with=_missions_with,
)
