"""What a set of edits holds, and what the app will check: a hand-typed file most easily gets that wrong."""

from collections.abc import Iterator

from companion.games.intel.editing import mission_words
from companion.games.intel.editing.design import Design
from companion.games.intel.editing.edited import edited_mission
from companion.games.intel.editing.stored import Edits
from rules.core.model import Note, Words, note
from rules.intel.box import BaseMission


def _mission(design: Design, name: Words, mission: BaseMission | None) -> Iterator[Note]:
    if mission is None:
        return
    judged = design.as_edit(mission)
    numbers = {each: getattr(judged, each) for each in design.numbers.get(judged.condition, ())}
    code = "mission_counted" if "count" in numbers else "mission_coloured" if numbers else "mission"
    if "count" in numbers and mission_words.disagree(mission.text.zh, judged.count):
        code = "mission_disagrees"
    yield note(f"edits.{code}", name=name, condition=f"condition.{judged.condition}", **numbers)


def summary(design: Design, edits: Edits) -> Iterator[Note]:
    for printed in design.printed().characters:
        if printed.id in edits.left_out:
            yield note("edits.left_out", name=printed.name)
            continue
        if mission := edits.missions.get(printed.id):
            yield from _mission(design, printed.name, edited_mission(design, mission, printed.mission))
        for skill in printed.skills:
            if edit := edits.skills.get(skill.id):
                code = "edits.skill_reworded" if edit.same_effect else "edits.skill_by_hand"
                yield note(code, name=printed.name, skill=skill.name)
    for new in edits.added:
        yield note("edits.added", text=new.name)
        yield from _mission(design, Words(new.name, new.name), edited_mission(design, new.mission))
    for reworded in (card for card in design.cards() if card.id in edits.cards):
        code = "edits.card_claimed" if design.is_mission(reworded) else "edits.card_reworded"
        yield note(code, name=reworded.name)
    yield from (note("edits.card_added", text=card.name) for card in edits.added_cards)
