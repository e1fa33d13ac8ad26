"""Lookup entries for the cards, 神秘人 missions and characters in 谍战篇."""

import functools
from collections.abc import Iterator

from companion.games.diezhan.box import GAME
from companion.games.intel.entries import asks, card_entry, character_entry, gender, in_both
from companion.packs.entry import Entry
from companion.text import Text
from rules.diezhan.model.box import Box, Character, Mission, PackId


def entries(box: Box) -> Iterator[Entry]:
    yield from (card_entry(GAME, card, functools.partial(_pack, box, card.pack)) for card in box.cards)
    yield from (_mission(box, mission) for mission in box.missions)
    yield from (_character(box, character) for character in box.characters)


def _pack(box: Box, pack: PackId, t: Text) -> list[str]:
    return [] if pack == "base" else [t("entry.expansion", pack=box.packs[pack])]


def _mission(box: Box, mission: Mission) -> Entry:
    return Entry(
        id=mission.id,
        game=GAME,
        title=mission.name,
        text=in_both(
            lambda t: [t("entry.stranger_mission", text=mission.text), *_pack(box, mission.pack, t)]
        ),
        source=mission.source,
        links=("mission", "drifter"),
        section="missions",
        names=((*mission.name, *mission.aliases),),
        asks=asks("entry.mission_asks", mission.name),
    )


def _character(box: Box, character: Character) -> Entry:
    def lines(t: Text) -> Iterator[str]:
        for skill in character.skills:
            yield t("entry.automatic" if skill.automatic else "entry.skill", name=skill.name, text=skill.text)
        yield t("entry.hidden" if character.face_down else "entry.face_up", gender=gender(t, character))
        yield from _pack(box, character.pack, t)

    namesakes = [
        each.id
        for each in box.characters
        if character.person and each.person == character.person and each.id != character.id
    ]
    return character_entry(GAME, character, lines, namesakes)
