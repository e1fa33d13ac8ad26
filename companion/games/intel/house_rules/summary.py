"""What a set of edits holds, and what the app will check: a hand-typed file most easily gets that wrong."""

from collections.abc import Iterator

from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.edited import disagrees, edited_card, edited_character, edited_mission
from companion.games.intel.house_rules.stored import Edits, MissionEdit
from companion.packs.names import quoted
from companion.text import reads_as
from rules.core.model import Note, Words, note
from rules.intel.box import Mission


def _mission(
    editable: EditableCards, name: Words, edit: MissionEdit, printed: Mission | None = None
) -> Iterator[Note]:
    mission = edited_mission(editable, edit, printed)
    if mission is None:
        return
    judged = editable.as_edit(mission)
    numbers = {each: getattr(judged, each) for each in editable.numbers.get(judged.condition, ())}
    code = "mission_counted" if "count" in numbers else "mission_coloured" if numbers else "mission"
    yield note(f"edits.{code}", name=name, condition=f"condition.{judged.condition}", **numbers)
    if disagrees(edit) and not (printed and reads_as(edit.text, printed.text)):
        yield note("edits.mission_disagrees", name=name, text=quoted(edit.text))


def summary(editable: EditableCards, edits: Edits) -> Iterator[Note]:
    for printed in editable.printed().characters:
        if printed.id in edits.left_out:
            yield note("edits.left_out", name=printed.name)
            continue
        edited = edited_character(editable, edits, printed)
        if edited.mission != printed.mission:
            yield from _mission(editable, printed.name, edits.missions[printed.id], printed.mission)
        for skill in edited.skills:
            if skill not in printed.skills:
                code = "edits.skill_reworded" if edits.skills[skill.id].same_effect else "edits.skill_by_hand"
                yield note(code, name=printed.name, skill=skill.name)
    for new in edits.added:
        yield note("edits.added", text=new.name)
        yield from _mission(editable, Words(new.name, new.name), new.mission)
    for reworded in (card for card in editable.cards() if edited_card(edits, card) != card):
        code = "edits.card_claimed" if editable.is_mission(reworded) else "edits.card_reworded"
        yield note(code, name=reworded.name)
    yield from (note("edits.card_added", text=card.name) for card in edits.added_cards)
