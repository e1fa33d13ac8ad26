"""Its lookup entries, what a group can edit on its cards, and its written cases."""

import functools
from collections.abc import Iterator
from typing import ClassVar

from companion.games.diezhan.cases import DiezhanCases
from companion.games.intel.entries import asks, card_entry, character_entry, gender, in_both
from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.pack import edition_pack
from companion.packs.entry import Entry
from companion.text import Text
from rules.core.model import Words
from rules.diezhan.edition import Diezhan
from rules.intel.box import Box, Character, MissionCard, Skill

GAME = Diezhan.id


def entries(box: Box) -> Iterator[Entry]:
    yield from (card_entry(GAME, card, functools.partial(_pack, box, card.pack)) for card in box.cards)
    yield from (card_entry(GAME, card) for card in box.own_cards)
    yield from (_mission(box, mission) for mission in box.missions)
    yield from (_character(box, character) for character in box.characters)


def _pack(box: Box, pack: str, t: Text) -> list[str]:
    return [] if pack == "base" else [t("entry.expansion", pack=box.packs[pack])]


def _mission(box: Box, mission: MissionCard) -> Entry:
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
        is_card=True,
        names=((*mission.name, *mission.aliases),),
        asks=asks("entry.mission_asks", mission.name),
    )


def _character(box: Box, character: Character) -> Entry:
    def lines(t: Text) -> Iterator[str]:
        for skill in character.skills:
            yield t(
                "entry.automatic" if skill.kind == "automatic" else "entry.skill",
                name=skill.name,
                text=skill.text,
            )
        yield t("entry.hidden" if character.face_down else "entry.face_up", gender=gender(t, character))
        yield from _pack(box, character.pack, t)

    namesakes = [
        each.id
        for each in box.characters
        if character.person and each.person == character.person and each.id != character.id
    ]
    return character_entry(GAME, character, lines, namesakes)


class Cards(EditableCards):
    kinds: ClassVar = {
        "plain": {"kind": "optional"},
        "flip": {"kind": "optional", "costs": ["turn_up"]},
        "automatic": {"kind": "automatic"},
    }
    card_fields = ("cards", "missions")

    def kind_of(self, skill: Skill) -> str:
        return "flip" if "turn_up" in skill.costs else "automatic" if skill.kind == "automatic" else "plain"

    def heading(self, character: Character) -> Words:
        return self.printed().packs[character.pack]


PACK = edition_pack(Diezhan(), entries, Cards, DiezhanCases)
