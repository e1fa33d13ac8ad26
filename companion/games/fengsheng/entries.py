"""Lookup entries for the cards and characters in a box."""

from collections.abc import Callable, Iterator

from companion.packs.entry import Entry
from companion.text import Text
from rules.core.model import Words
from rules.fengsheng.model.box import Box, Card, Character

GAME = "fengsheng"


def entries(box: Box) -> Iterator[Entry]:
    yield from map(_card_entry, box.cards)
    yield from map(_character_entry, box.characters)


def _in_both(write: Callable[[Text], str]) -> Words:
    return Words(write(Text("zh")), write(Text("en")))


def _asks(key: str, name: Words) -> tuple[str, ...]:
    return tuple(ask for line in _in_both(lambda text: text(key, name=name)) for ask in line.split("|"))


def _card_entry(card: Card) -> Entry:
    return Entry(
        id=card.id,
        game=GAME,
        title=card.name,
        text=card.text,
        source="community",
        section="cards",
        names=(tuple(card.name),),
        asks=_asks("fs.entry.card_asks", card.name),
    )


def _character_entry(character: Character) -> Entry:
    cards = [
        card
        for skill in character.skills
        for card in (skill.acts_as, skill.changes, *(skill.trigger.cards if skill.trigger else ()))
        if card
    ]
    return Entry(
        id=character.id,
        game=GAME,
        title=character.name,
        text=_in_both(lambda text: _description(text, character)),
        source=character.source,
        links=(*dict.fromkeys(cards), "mission", "face-down" if character.face_down else "skills"),
        disputed=bool(_disputed_parts(Text("zh"), character)),
        section="characters",
        names=((*character.name, *character.aliases), *(tuple(skill.name) for skill in character.skills)),
        asks=(
            *_asks("fs.entry.character_asks", character.name),
            *(f"{character.name.zh} {skill.name.zh}" for skill in character.skills),
        ),
    )


def _description(text: Text, character: Character) -> str:
    lines = [text(f"fs.entry.{skill.kind}", name=skill.name, text=skill.text) for skill in character.skills]
    lines.append(text("fs.entry.mission", text=character.mission.text))
    gender = text(f"fs.entry.gender.{'_'.join(sorted(set(character.genders))) or 'none'}")
    lines.append(text("fs.entry.face_down" if character.face_down else "fs.entry.face_up", gender=gender))
    if parts := _disputed_parts(text, character):
        lines.append(text("fs.entry.disputed", parts=text.listing(parts)))
    return "\n".join(lines)


def _disputed_parts(text: Text, character: Character) -> list[str]:
    """A table that has corrected a character has settled the dispute."""
    if character.source == "table":
        return []
    parts = [text.of(skill.name) for skill in character.skills if skill.disputed]
    return parts + [text("fs.entry.the_mission")] * character.mission.disputed
