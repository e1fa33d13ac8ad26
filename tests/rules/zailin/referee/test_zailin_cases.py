"""Model-written cases for every card, window and refusal. `reason` is the refusal's code."""

import json
from pathlib import Path

import pytest

from companion.games.zailin.pack import PACK
from companion.house.model import House
from companion.lookup.library import library_for
from companion.text import Text

BOX = PACK.cases.printed_box()
FILE = Path(__file__).parents[3] / "data" / "zailin.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    ruling = PACK.cases.ruling(case, BOX)
    summary = PACK.cases.summary(ruling, Text("zh", "zailin"))
    assert "reason" not in case or ruling.refusal.code == case["reason"]
    assert {key: summary[key] for key in case["expect"]} == case["expect"]
    assert case.get("says", "") in " ".join(summary["why"])
    assert not any("{" in line or "zl." in line for line in PACK.cases.summary(ruling, Text("en"))["why"])


def test_every_card_both_takes_effect_and_is_refused():
    rulings = [(case, PACK.cases.ruling(case, BOX)) for case in CASES]
    worked = {each.play.card for _, ruling in rulings for each in ruling.resolved if each.outcome == "done"}
    refused = {case["steps"][ruling.refused].get("card") for case, ruling in rulings if ruling.refusal}
    assert {card.id for card in BOX.cards} <= worked
    assert {card.name.zh for card in BOX.cards} <= refused


def test_every_reason_names_its_source_and_an_entry_that_exists():
    known = {entry.id for entry in library_for(House()).entries if entry.game == "zailin"}
    notes = {note.code: note for case in CASES for note in PACK.cases.reasons(PACK.cases.ruling(case, BOX))}
    assert [code for code, note in notes.items() if code.startswith("zl.") and not note.source] == []
    assert {note.entry for note in notes.values() if note.entry} - known == set()
