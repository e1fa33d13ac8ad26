"""`companion judge --game diezhan`. The cases in tests/data/diezhan.jsonl are model-written."""

import json
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from companion.commands.judge import judge
from companion.games.diezhan.pack import PACK
from companion.text import Text

ROOT = Path(__file__).parents[4]
FILES = [ROOT / "tests/data/diezhan.jsonl", ROOT.parent / "shared/cases/diezhan.jsonl"]
CASES = [json.loads(line) for path in FILES if path.exists() for line in path.read_text("utf-8").splitlines()]
SEATS = [{"name": name} for name in "ABC"]

app = typer.Typer()
app.command()(judge)


def run(case, *options):
    return CliRunner().invoke(app, ["-", "--game", "diezhan", *options], input=json.dumps(case))


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_case_gets_its_ruling_with_a_source_in_both_languages(case):
    ruling = PACK.cases.ruling(case, PACK.printed_box())
    for language in ("zh", "en"):
        summary = PACK.cases.summary(ruling, Text(language))
        assert {key: summary[key] for key in case["expect"]} == case["expect"], case["name"]
    assert any(each.source for each in PACK.cases.reasons(ruling))


def test_every_card_is_both_allowed_and_refused_somewhere():
    allowed, refused = set(), set()
    for case in CASES:
        for index, step in enumerate(case["steps"]):
            (refused if index == case["expect"].get("refused") else allowed).add(step.get("card"))
    names = {card.name.zh for card in PACK.printed_box().cards}
    assert names <= allowed and names <= refused


def test_a_death_is_told_alike_whoever_died():
    steps = [{"do": "gain", "seat": "B", "colour": "black"}, {"do": "no_rescue"}]
    told = {
        run({"seats": [SEATS[0], {"name": "B", "black": 2, **secret}, SEATS[2]], "steps": steps}).stdout
        for secret in (
            {"identity": "潜伏战线"},
            {"identity": "特工机关"},
            {"mission": "篡夺者"},
            {"character": "小九"},
        )
    }
    assert len(told) == 1 and "死亡：B" in told.pop()


@pytest.mark.parametrize("key", ["as", "choice"])
@pytest.mark.parametrize("card", ["威逼", "利诱", "截获"])
def test_a_skill_acts_as_the_card_that_is_named_if_it_can(key, card):
    step = {"do": "play", "by": "A", "card": "诡诈", "target": "B", key: card}
    result = run({"seats": [{"name": "A", "character": "肥原龙川"}, *SEATS[1:]], "steps": [step]})
    assert (f"当作【{card}】" in result.stdout, result.exit_code) == (
        (False, 2) if card == "截获" else (True, 0)
    )


def test_a_card_that_its_target_turns_up_against_is_said_to_do_nothing():
    steps = [
        {"do": "play", "by": "A", "card": "威逼", "target": "B"},
        {"do": "play", "by": "B", "card": "就计"},
    ]
    case = {"seats": [SEATS[0], {"name": "B", "character": "李宁玉"}, SEATS[2]], "steps": steps}
    assert run(case).stdout.count("A 的【威逼】对 B 无效，因为【城府】") == 1


def test_a_win_names_this_boxs_faction():
    seats = [{"name": "A", "identity": "特工机关", "blue": 2}, *SEATS[1:]]
    result = run({"seats": seats, "steps": [{"do": "gain", "seat": "A", "colour": "blue"}]})
    assert result.exit_code == 0 and "特工机关" in result.stdout and "军情处" not in result.stdout


@pytest.mark.parametrize(
    ("seat", "step", "cause"),
    [
        ({}, {"do": "send", "arrow": "down"}, "unknown arrow “down”"),
        ({}, {"do": "send", "method": "密电"}, "arrow: this key is missing"),
        ({}, {"do": "send", "arrow": "left", "lock": "Z"}, "no seat is named “Z”"),
        ({}, {"do": "accept", "colour": "red"}, "colour: not a known key"),
        ({}, {"do": "play", "by": "A", "card": "识破"}, "unknown card “识破”"),
        ({}, {"do": "play", "by": "A", "card": "截获", "choice": "red"}, "no choice “red”"),
        ({"mission": "老鬼"}, {"do": "pass"}, "unknown mission “老鬼”"),
        ({"identity": "军情处"}, {"do": "pass"}, "unknown identity “军情处”"),
        ({"identity": "潜伏战线", "mission": "镇压者"}, {"do": "pass"}, "isn't a Stranger"),
    ],
)
def test_what_is_not_a_case_is_named(seat, step, cause):
    result = run({"seats": [{"name": "A", **seat}, *SEATS[1:]], "steps": [step]}, "--lang", "en")
    assert result.exit_code == 2 and cause in result.stderr and "line 1" in result.stderr
