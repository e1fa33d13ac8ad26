"""`companion judge --game`: which box rules, and what its format refuses."""

import json
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from companion.commands.judge import judge
from companion.games.diezhan.pack import PACK as DIEZHAN
from companion.games.fengsheng.pack import PACK as FENGSHENG
from companion.games.intel.cases import cases
from companion.games.zailin.pack import PACK as ZAILIN
from companion.text import traditional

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


BOXES = {"rulings": FENGSHENG, "zailin": ZAILIN, "diezhan": DIEZHAN}


def lines_of(file):
    return (Path(__file__).parents[2] / "data" / f"{file}.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("file", BOXES)
def test_a_case_in_traditional_characters_reads_the_same(file):
    reader, box = BOXES[file].cases, BOXES[file].printed_box()
    for line in lines_of(file):
        simplified, converted = (reader.question(json.loads(each), box) for each in (line, traditional(line)))
        assert (converted.scene.players, converted.steps) == (simplified.scene.players, simplified.steps)


@pytest.mark.parametrize("file", BOXES)
def test_a_simplified_case_needs_no_converter(file, monkeypatch):
    monkeypatch.setattr(cases, "in_one_script", pytest.fail)
    for line in lines_of(file):
        BOXES[file].cases.question(json.loads(line), BOXES[file].printed_box())


@pytest.mark.parametrize("pack", BOXES.values(), ids=BOXES)
def test_every_character_is_found_in_either_script(pack):
    box = pack.printed_box()
    for each in box.characters:
        assert cases.character_named(box, traditional(each.name.zh)) is each
