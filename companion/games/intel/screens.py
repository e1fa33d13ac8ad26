"""The record's screens, put together for one box."""

import functools
from pathlib import Path

import flet as ft

from companion.flet_bridge import limits
from companion.games.intel import board, door_card, new_card, options, passing, recap
from companion.games.intel.paper import poster
from companion.games.intel.shared.parts import BoxParts
from companion.games.intel.shared.pieces import public_of
from companion.games.intel.sheets import ending, pass_progress, questions, secrets, setup
from companion.ui import kit, theme
from companion.ui.screens import Screens, Secrets
from companion.ui.ui import Ui
from rules.intel.commands import Choose, MarkDifferent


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


def record_screens(parts: BoxParts) -> Screens:
    """A box changes any member that it has more for, with `dataclasses.replace`."""
    limits.check_sources(Path(__file__).parent)  # `screens_of` checks only a game's own folder
    return Screens(
        accent=theme.STAMP,
        board=board.draw,
        options=lambda ui: [*options.characters(ui), *options.split(ui), options.memory(ui)],
        recap=recap.draw,
        poster=poster.tell,
        suggestions=lambda view: [],
        question=lambda ui: questions.waiting(ui) or new_card.question(ui),
        menu=_menu,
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
