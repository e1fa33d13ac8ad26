"""Lookup entries for the cards and characters in the 87-card box."""

from collections.abc import Iterator

from companion.games.intel.entries import card_entry, character_entry
from companion.games.zailin.box import GAME
from companion.packs.entry import Entry
from companion.text import Text
from rules.zailin.model.box import Box, Character


def entries(box: Box) -> Iterator[Entry]:
    yield from (card_entry(GAME, card) for card in box.cards)
    yield from map(_character, box.characters)


def _character(character: Character) -> Entry:
    def lines(t: Text) -> Iterator[str]:
        yield from (t("entry.skill", name=skill.name, text=skill.text) for skill in character.skills)
        yield t("entry.agent_mission", text=character.mission.text)
        if character.mission.source == "community":
            yield t("entry.fan_mission")
        if character.face_down:
            yield t("entry.state_character")

    cards = [card for skill in character.skills for card in skill.after_cards]
    mission = "unknown-mission" if character.mission.condition == "unknown" else "mission"
    return character_entry(GAME, character, lines, [*cards, mission])
