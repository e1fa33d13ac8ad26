"""A seat's secrets as plain text, for the simple page and for a card that is taken away."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.intel.sheets.choosing import summary
from companion.text import Text
from companion.ui.screens import DoorCard
from rules.intel.box import IDENTITIES
from rules.intel.view import RecordView


def card(view: RecordView, t: Text) -> DoorCard:
    public, secret = view.public, view.secret
    if secret is None:
        return DoorCard(False, [], [])
    choosing = public.stage == "choosing" and secret.identity is None
    # Offers outlast a deal that didn't wait for them.
    is_dealt = not choosing and (secret.character is not None or not secret.offered)
    lines = []
    if is_dealt:
        identity = t.term(secret.identity) if secret.identity else t("fs.identity.none")
        goal = t(f"fs.goal.{secret.identity}") if secret.identity else ""
        lines.append((f"{t('fs.identity.title')} · {identity}", goal))
    for character in [secret.character] if secret.character else secret.offered:
        lines.append((t.of(character.name), summary(t, character)))
    if is_dealt:
        return DoorCard(False, lines, [])
    return DoorCard(
        choosing=True,
        lines=lines or [(t("fs.choose.title"), t("fs.no_character"))],
        choices=[(each.id, t.of(each.name)) for each in secret.offered or public.box.characters],
        chosen=secret.character.id if secret.character else None,
        reads_differently=secret.reads_differently if choosing else None,
    )


def alternatives(view: RecordView) -> Iterator[RecordView]:
    """The same for every seat at a table."""
    public, secret = view.public, view.secret
    for character in [None] if public.options.characters == "none" else [None, *public.box.characters]:
        for identity in IDENTITIES:
            yield replace(
                view, secret=secret and replace(secret, identity=identity, character=character, offered=())
            )
