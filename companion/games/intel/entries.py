"""What every box's lookup entries for its cards and characters have in common."""

from collections.abc import Callable, Iterable

from companion.packs.entry import Entry
from companion.text import Text
from rules.core.model import Words
from rules.intel.box import Card, Character, Skill

Lines = Callable[[Text], Iterable[str]]


def in_both(write: Lines) -> Words:
    return Words("\n".join(write(Text("zh"))), "\n".join(write(Text("en"))))


def asks(key: str, name: Words) -> tuple[str, ...]:
    """The catalogue's ways of asking about a thing of this name."""
    return tuple(ask for line in in_both(lambda t: [t(key, name=name)]) for ask in line.split("|"))


def card_entry(game: str, card: Card, more: Lines = lambda t: ()) -> Entry:
    def lines(t: Text) -> Iterable[str]:
        yield t.of(card.text)
        if card.copies:
            kinds = [t(f"entry.copies.{colour}", count=count) for colour, count in card.copies.items()]
            yield t("entry.in_all", count=card.count, kinds=t.listing(kinds))
        yield from more(t)

    return Entry(
        id=card.id,
        game=game,
        title=card.name,
        text=in_both(lines),
        source=card.source,
        links=("cards",),
        section="cards",
        is_card=True,
        names=(tuple(card.name),),
        asks=(*asks("entry.card_asks", card.name), *asks("entry.count_asks", card.name)),
    )


def character_entry(game: str, character: Character, lines: Lines, links: Iterable[str]) -> Entry:
    def described(t: Text) -> Iterable[str]:
        yield from lines(t)
        if parts := _disputed_parts(t, character):
            yield t("entry.disputed", parts=t.listing(parts))

    return Entry(
        id=character.id,
        game=game,
        title=character.name,
        text=in_both(described),
        source=character.source,
        links=(*dict.fromkeys(links), "face-down" if character.face_down else "skills"),
        disputed=bool(_disputed_parts(Text("zh"), character)),
        section="characters",
        is_card=True,
        names=((*character.name, *character.aliases), *(tuple(skill.name) for skill in character.skills)),
        asks=(
            *asks(f"entry.character_asks.{game}", character.name),
            *(f"{character.name.zh} {skill.name.zh}" for skill in character.skills),
        ),
    )


def gender(t: Text, character: Character) -> str:
    return t(f"entry.gender.{'_'.join(sorted(set(character.genders))) or 'none'}")


def _disputed_parts(t: Text, character: Character) -> list[str]:
    """A table that has corrected a character has settled the dispute."""
    if character.source == "table":
        return []
    parts = [t.of(skill.name) for skill in character.skills if skill.disputed]
    return parts + [t("entry.the_mission")] * bool(character.mission and character.mission.disputed)


def cards_named_by(skill: Skill) -> list[str]:
    return [
        *(each.card for each in skill.stands_in),
        *skill.changes,
        *(card for each in skill.triggers for card in each.cards),
    ]
