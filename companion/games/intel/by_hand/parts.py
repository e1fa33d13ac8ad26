"""The parts that such boxes share. Each changes them with `dataclasses.replace`."""

import functools
from collections.abc import Iterable

from companion.games.intel.by_hand import showing, skill_first
from companion.games.intel.shared.parts import BoxParts
from companion.games.intel.shared.pieces import public_of, secret_of
from companion.ui.ui import Action, Ui
from rules.intel.box import COLOURS, INTEL, BaseCard, Intel
from rules.intel.commands import TurnCharacter


def _two_colour(ui: Ui) -> list[Intel]:
    cards: Iterable[BaseCard] = ui.sight.view.public.box.cards
    printed = {intel for card in cards for intel in card.copies}
    return [each for each in INTEL if each in printed and each not in COLOURS]


def turning(ui: Ui, *, face_up: bool) -> Action | None:
    """For a skill that leaves one's own character this way up."""
    secret = secret_of(ui)
    if secret is None or public_of(ui).seat(secret.seat).face_down != face_up:
        return None
    return functools.partial(ui.finish, TurnCharacter(seat=secret.seat, face_up=face_up))


PARTS = BoxParts(
    setup_steps=("fs.setup.hands", "fs.setup.deck"),
    two_colour=_two_colour,
    own_items=showing.own_items,
    amending=skill_first.button,
)
