"""Ask, Guide, the lesson and the card editor, added to a box's screens."""

import functools
from dataclasses import replace

import flet as ft

from companion.games.intel.screens.ask import at_table, ruling
from companion.games.intel.screens.cues import MOTION
from companion.games.intel.screens.guide import live
from companion.games.intel.screens.guide.moves import Guide
from companion.games.intel.screens.house_forms import card_editor
from companion.games.intel.screens.lesson import Teacher
from companion.games.intel.screens.shared.parts import MUTED, Badge, BoxParts
from companion.games.intel.screens.shared.pieces import public_of, tool_button
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.screens import Screens
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.commands import SetGuide
from rules.intel.view import Public


def _badges(t: Text, public: Public, seat: SeatId) -> list[Badge]:
    flight, limits = public.flight, public.this_turn
    if not (
        public.stack
        or flight
        or public.locked
        or public.lured
        or limits.sender
        or limits.no_cards
        or limits.no_skills
    ):
        return []
    is_asking = bool(public.stack) or (flight is not None and flight.accepted)
    facts = {
        Badge(t("fs.badge.priority")): is_asking and public.priority[:1] == (seat,),
        Badge(t("fs.badge.locked"), "#7a4f9c", "#ffffff"): seat in public.locked,
        Badge(t("fs.badge.lured"), *MUTED): seat in public.lured,
        Badge(t("dz.guide.sender"), theme.PAPER): seat == limits.sender,
        Badge(t("dz.guide.no_cards"), *MUTED): seat in limits.no_cards,
        Badge(t("dz.guide.no_skills"), *MUTED): seat in limits.no_skills,
    }
    return [badge for badge, holds in facts.items() if holds]


def _guide_item(ui: Ui) -> list[ft.Control]:
    t, public = ui.t, public_of(ui)
    if public.stage != "playing" or not ui.sight.acts:
        return []
    label, command = t("fs.guide.off" if public.guided else "fs.guide.on"), SetGuide(on=not public.guided)
    detail, key = None if public.guided else t("fs.guide.detail"), ui.aim("guide", command)
    return [kit.item(label, lambda: ui.finish(command), detail=detail, icon=ft.Icons.HELP_OUTLINE, key=key)]


def with_referee(screens: Screens, guide: Guide, lesson: Teacher) -> Screens:
    """Where both have something for one place, the box's own part comes first."""
    own: BoxParts = screens.box_parts
    game = lesson.game
    opened = functools.partial(at_table.opened, game)

    def middle(ui: Ui, width: float, height: float) -> ft.Control | None:
        public = public_of(ui)
        is_shown = public.stack or (public.guided and (public.flight or public.resolved))
        return live.middle(ui, public, width, height) if is_shown else None

    def under_turn(ui: Ui) -> ft.Control | None:
        return live.under_turn(ui, public_of(ui)) if public_of(ui).guided else None

    def ask_button(ui: Ui) -> ft.Control:
        return tool_button(ui.t("fs.ask.open"), harmless(lambda: ui.open(opened(ui, None))), key="ask")

    parts = replace(
        own,
        badges=lambda t, public, seat: [*_badges(t, public, seat), *own.badges(t, public, seat)],
        middle=lambda ui, width, height: own.middle(ui, width, height) or middle(ui, width, height),
        under_turn=lambda ui: own.under_turn(ui) or under_turn(ui),
        tools=lambda ui: [*own.tools(ui), ask_button(ui)],
        actions=lambda ui: own.actions(ui) or guide.actions(ui),
        question=lambda ui: own.question(ui) or guide.question(ui),
    )
    return replace(
        screens,
        box_parts=parts,
        menu=lambda ui: [*_guide_item(ui), *screens.menu(ui)],
        referee=opened,
        spotlight=ruling.shared_panel,
        motion=MOTION,
        lesson=lesson,
        card_editor=card_editor.opener(game),
    )
