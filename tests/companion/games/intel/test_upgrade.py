"""Card data and mid-game states that format 2 stored: every skill rewritten, and each field in use."""

import json
import lzma
from pathlib import Path

import pytest

from companion.games.registry import PACKS

STORED = json.loads(
    lzma.decompress((Path(__file__).parents[3] / "data" / "format-2-games.json.xz").read_bytes())
)


def mechanics(box):
    """观海 was printed as optional then, so a stored rewording of it still is."""
    skills = (skill for each in box.characters for skill in each.skills)
    return [each.model_dump(exclude={"text", *["kind"] * (each.id == "sea_gazing")}) for each in skills]


@pytest.mark.parametrize("stored", STORED["boxes"])
def test_a_stored_box_keeps_its_words_and_applies_the_skills_that_its_edits_would_today(stored):
    pack = PACKS[stored["game"]]
    box = pack.rules.box_type.model_validate(pack.upgrade.box(stored["box"]))
    assert mechanics(box) == mechanics(
        pack.editor.box(pack.editor.edits_type.model_validate(stored["edits"]))
    )
    texts = [skill["text"] for each in stored["box"]["characters"] for skill in each["skills"]]
    assert [list(skill.text) for each in box.characters for skill in each.skills] == texts


@pytest.mark.parametrize("stored", STORED["states"])
def test_a_stored_state_opens_with_all_that_was_under_way(stored):
    pack, old = PACKS[stored["game"]], stored["state"]
    state = pack.rules.state_type.model_validate({**pack.upgrade.state(old), "box": pack.printed_box()})
    public = pack.rules.view(state, None).public
    assert [list(each.intel) for each in public.seats] == [each["intel"] for each in old["players"]]
    assert (public.stage, len(public.stack), bool(public.flight)) == (
        old["stage"],
        len(old["stack"]),
        bool(old["flight"]),
    )
    assert [each.seat for each in public.pending] == [each["entry"]["seat"] for each in old["pending"]]
    assert [each.skill for each in state.triggered] == [each["skill"] for each in old["cues"]]
    assert [each.effect.count for each in state.open_effects] == [
        each["errand"]["count"] for each in old.get("chores", ())
    ] + [1] * bool(old.get("this_turn", {}).get("bribe"))
    assert {each.seat: each.target for each in state.named} == old.get("enemies", {}) | old.get(
        "employers", {}
    )
