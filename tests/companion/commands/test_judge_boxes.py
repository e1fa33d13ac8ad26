"""`companion judge --game`: which box rules, and what its format refuses."""

import json

import pytest
import typer
from typer.testing import CliRunner

from companion.commands.judge import judge

SEATS = [{"name": "A"}, {"name": "B"}, {"name": "C"}]
SEND = {"do": "send", "method": "密电"}
INTERCEPTED = {"seats": SEATS, "steps": [SEND, {"do": "play", "by": "C", "card": "截获"}]}

app = typer.Typer()
app.command()(judge)


def run(case, *options):
    return CliRunner().invoke(app, ["-", "--lang", "en", *options], input=json.dumps(case))


@pytest.mark.parametrize(
    ("game", "refused"), [("fengsheng", None), ("风声再临", None), ("zailin", 1), ("再临", 1), ("ZAILIN", 1)]
)
def test_the_named_box_rules(game, refused):
    assert json.loads(run(INTERCEPTED, "--json", "--game", game).stdout)["refused"] == refused


def test_a_game_with_no_referee_is_named():
    result = run(INTERCEPTED, "--game", "shenling")
    assert result.exit_code == 2 and "has no cases to judge" in result.stderr


def test_the_readable_ruling_gives_sources_and_the_boxs_own_words():
    seats = [{"name": "A", "identity": "特工", "black": 2}, *SEATS[1:]]
    text = run(
        {"seats": seats, "steps": [{"do": "gain", "seat": "A", "colour": "black"}]}, "--game", "zailin"
    ).stdout
    assert "A is revealed: Agent" in text and "Identity shown: A" in text and "(Rules)" in text


@pytest.mark.parametrize(
    ("seat", "step", "cause"),
    [
        ({"identity": "打酱油的"}, SEND, "use one of 潜伏, 军情, 特工"),
        ({"dead": True, "red": 1}, SEND, "is dead and can't hold intel"),
        ({"employer": "Z"}, SEND, "no seat is named"),
        ({}, {"do": "accept", "colour": "red"}, "steps[0].colour: not a known key"),
        ({}, {"do": "receive"}, "steps[0].colour: this key is missing"),
        ({}, {**SEND, "reverse": "yes"}, "should be true or false"),
        ({}, {"do": "no_rescue"}, "unknown `do`"),
        ({}, {"do": "play", "by": "A", "card": "真伪莫辨"}, "unknown card"),
    ],
)
def test_what_is_no_case_of_the_87_card_box(seat, step, cause):
    result = run({"seats": [*SEATS, {"name": "D", **seat}], "steps": [step]}, "--game", "zailin")
    assert result.exit_code == 2 and cause in result.stderr
