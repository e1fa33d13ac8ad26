"""Model-written cases for the rulings that each one's `source` has published.

Beside `expect`, a case may give the refusal's code as `reason`, the intel that seats end with as `holds`,
and words that the explanation `says` or `never_says`.
"""

import json
from pathlib import Path

import pytest

from companion.games.registry import PACKS
from companion.text import Text

# A folder of further cases may lie beside the checkout.
FOLDERS = (Path(__file__).parents[1] / "data", Path(__file__).parents[3] / "shared" / "cases")
CASES = [
    pytest.param(path.stem.removeprefix("published-"), case, id=case["name"])
    for folder in FOLDERS
    for path in sorted(folder.glob("published-*.jsonl"))
    for case in map(json.loads, path.read_text("utf-8").splitlines())
]


@pytest.mark.parametrize(("game", "case"), CASES)
def test_published_ruling(game, case):
    cases = PACKS[game].cases
    ruling = cases.ruling(case, cases.printed_box())
    summary = cases.summary(ruling, Text("zh", game))
    why, holds = " ".join(summary["why"]), case.get("holds", {})
    assert {key: summary[key] for key in case["expect"]} == case["expect"], why
    assert "reason" not in case or ruling.refusal.code == case["reason"]
    assert {seat: sorted(ruling.state.player(seat).intel) for seat in holds} == holds
    assert case.get("says", "") in why and ("never_says" not in case or case["never_says"] not in why)
    assert not any("{" in line for line in cases.summary(ruling, Text("en", game))["why"])
