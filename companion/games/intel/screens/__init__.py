"""The record's screens, put together for one box."""

import functools
from pathlib import Path

import flet as ft

from companion.flet_bridge import limits
from companion.games.intel.screens import (
    board,
    door_card,
    new_card,
    options,
    passing,
    poster,
    recap,
    replay,
    stage_recap,
)
from companion.games.intel.screens.shared.parts import BoxParts
from companion.games.intel.screens.shared.pieces import public_of, split_label
from companion.games.intel.screens.sheets import choosing, ending, pass_progress, questions, secrets, setup
from companion.ui import kit, theme
from companion.ui.screens import Screens, Secrets
from companion.ui.ui import Ui
from rules.intel.commands import Choose, MarkDifferent
from rules.intel.view import View


def _menu(ui: Ui) -> list[ft.Control]:
    t, public = ui.t, public_of(ui)
    can_end = ui.sight.actor.host and public.stage != "choosing"
    return kit.present(
        [
            pass_progress.menu_item(ui),
            kit.item(t("fs.setup.title"), lambda: ui.replace(setup.sheet), icon=ft.Icons.CHECKLIST),
            can_end and kit.item(t("fs.by_hand"), lambda: ui.open(ending.ByHand()), icon=ft.Icons.GAVEL),
        ]
    )


def _suggestions(parts: BoxParts, view: View | None) -> list[str]:
    """From the public view alone: a neighbour may see them."""
    if view is None or view.public.stage == "choosing":
        return ["how-to-play", "identity-split", "victory", "editions"]
    face_up = [seat.character.id for seat in view.public.seats if seat.character and seat.status == "alive"]
    return list(dict.fromkeys([*parts.suggested(view.public), *face_up]))


def record_screens(parts: BoxParts) -> Screens:
    """A box changes any member that it has more for, with `dataclasses.replace`."""
    limits.check_sources(Path(__file__).parent)  # `screens_of` checks only a game's own folder
    return Screens(
        accent=theme.STAMP,
        board=board.draw,
        options=lambda ui: [*options.characters(ui), *options.split(ui), options.memory(ui)],
        recap=recap.draw,
        recap_tabs=stage_recap.tabs,
        replays=replay.REPLAYS,
        poster=poster.tell,
        suggestions=functools.partial(_suggestions, parts),
        after_start=choosing.open_for_starter,
        question=lambda ui: questions.waiting(ui) or ending.partner_question(ui) or new_card.question(ui),
        menu=_menu,
        subtitle=lambda ui: "" if ui.is_stage else split_label(ui.t, public_of(ui).split),
        secrets=Secrets(
            held=secrets.identity_card,
            loan=passing.loan_controls,
            door=door_card.card,
            choose=lambda seat, character: Choose(seat=seat, character=character),
            mark_different=lambda seat, different: MarkDifferent(seat=seat, different=different),
            passing=passing.page,
            alternatives=functools.partial(door_card.alternatives, parts),
        ),
        box_parts=parts,
    )
