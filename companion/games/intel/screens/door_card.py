"""A seat's secrets as plain text, for the simple page and for a card that is taken away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from companion.games.intel.screens.shared import own_card
from companion.games.intel.screens.shared.character_list import in_order, summary
from companion.games.intel.screens.shared.parts import BoxParts
from companion.text import Text
from companion.ui.screens import DoorCard
from rules.intel.box import IDENTITIES
from rules.intel.view import View


def card(view: View, t: Text) -> DoorCard:
    public, secret = view.public, view.secret
    if secret is None:
        return DoorCard(False, [], [])
    choosing = public.stage == "choosing" and secret.identity is None
    # Offers outlast a deal that didn't wait for them.
    is_dealt = not choosing and (secret.character is not None or not secret.offered)
    lines = []
    if is_dealt:
        identity, *rest = own_card.words(t, public, secret)
        lines.append((f"{t('fs.identity.title')} · {identity}", "\n".join(filter(None, rest))))
    with_mission = not is_dealt or secret.held_mission is not None  # or else the card has just given it
    for character in [secret.character] if secret.character else secret.offered:
        lines.append((t.of(character.name), summary(t, character, with_mission=with_mission)))
    if is_dealt:
        return DoorCard(False, lines, [])
    return DoorCard(
        choosing=True,
        lines=lines or [(t("fs.choose.title"), t("fs.no_character"))],
        choices=[(each.id, t.of(each.name)) for each in secret.offered or in_order(t, public.box.characters)],
        chosen=secret.character.id if secret.character else None,
        reads_differently=secret.reads_differently
        if choosing and public.box.has_missions_on_characters
        else None,
    )


def alternatives(parts: BoxParts, view: View) -> Iterator[View]:
    """The same for every seat at a table."""
    public, secret = view.public, view.secret
    characters = [None] if public.options.characters == "none" else [None, *public.box.characters]
    for character, identity in product(characters, IDENTITIES):
        for held in (None, *parts.missions_with(public.box, character, identity)):
            own = secret and replace(
                secret, identity=identity, character=character, offered=(), held_mission=held
            )
            yield replace(view, secret=own)
