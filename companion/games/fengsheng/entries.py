"""Lookup entries for the cards and characters in a box."""

from collections.abc import Iterator

from companion.games.intel.entries import asks, character_entry, gender
from companion.packs.entry import Entry
from companion.text import Text
from rules.fengsheng.model.box import Box, Card, Character

GAME = "fengsheng"


def entries(box: Box) -> Iterator[Entry]:
    yield from map(_card, box.cards)
    yield from map(_character, box.characters)


def _card(card: Card) -> Entry:
    return Entry(
        id=card.id,
        game=GAME,
        title=card.name,
        text=card.text,
        source="community",
        section="cards",
        names=(tuple(card.name),),
        asks=asks("entry.card_asks", card.name),
    )


def _character(character: Character) -> Entry:
    def lines(t: Text) -> Iterator[str]:
        yield from (t(f"fs.entry.{each.kind}", name=each.name, text=each.text) for each in character.skills)
        yield t("fs.entry.mission", text=character.mission.text)
        yield t("fs.entry.face_down" if character.face_down else "entry.face_up", gender=gender(t, character))

    cards = [
        card
        for skill in character.skills
        for card in (skill.acts_as, skill.changes, *(skill.trigger.cards if skill.trigger else ()))
        if card
    ]
    return character_entry(GAME, character, lines, [*cards, "mission"])
