"""Its lookup entries, what a group can edit on its cards, and its written cases."""

from collections.abc import Iterator
from typing import ClassVar

from companion.games.intel.cases.cases import Cases
from companion.games.intel.entries import asks, cards_named_by, character_entry, gender
from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.stored import MissionEdit
from companion.games.intel.pack import edition_pack
from companion.packs.entry import Entry
from companion.text import Text
from rules.core.model import Words
from rules.fengsheng.edition import Fengsheng
from rules.fengsheng.victory import allows_dead
from rules.intel.box import Box, Card, Character, Mission, Skill

GAME = Fengsheng.id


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
        is_card=True,
        names=(tuple(card.name),),
        asks=asks("entry.card_asks", card.name),
    )


def _character(character: Character) -> Entry:
    def lines(t: Text) -> Iterator[str]:
        yield from (t(f"fs.entry.{each.kind}", name=each.name, text=each.text) for each in character.skills)
        if character.mission:
            yield t("fs.entry.mission", text=character.mission.text)
        yield t("fs.entry.face_down" if character.face_down else "entry.face_up", gender=gender(t, character))

    cards = [card for skill in character.skills for card in cards_named_by(skill)]
    return character_entry(GAME, character, lines, [*cards, "mission"])


class Cards(EditableCards):
    kinds: ClassVar = {each: {"kind": each} for each in ("passive", "automatic", "declared")}
    numbers: ClassVar = dict.fromkeys(("red", "blue", "true", "intel", "kill_informed"), ("count",))

    def skill(self, id: str, name: Words, text: Words, kind: str) -> Skill:
        return Skill(id=id, name=name, text=text, kind=kind or "unstated")

    def mission(self, edit: MissionEdit, text: Words, printed: Mission | None) -> Mission:
        # Where the words are the printed ones, so is whether a dead player may meet them.
        alive_only = printed is not None and not allows_dead(printed)
        return Mission(text=text, condition=edit.condition, count=edit.count, alive_only=alive_only)


PACK = edition_pack(Fengsheng(), entries, Cards, Cases)
