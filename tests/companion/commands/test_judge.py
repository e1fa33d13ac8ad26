"""`companion judge`. The cases in tests/data/rulings.jsonl are model-written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from companion.commands.judge import judge
from companion.games.fengsheng.pack import PACK
from companion.games.intel.cases.case_file import MAX_CHARACTERS
from companion.games.intel.cases.case_format import MAX_STEPS
from companion.text import Text

ROOT = Path(__file__).parents[3]
CASE_FILES = [ROOT / "tests/data/rulings.jsonl", ROOT.parent / "shared/cases/rulings.jsonl"]
CASES = [
    json.loads(line) for path in CASE_FILES if path.exists() for line in path.read_text("utf-8").splitlines()
]
SEATS = [{"name": "A"}, {"name": "B"}, {"name": "C"}]
SEND = {"do": "send", "method": "密电"}

app = typer.Typer()
app.command()(judge)


def line(*steps, **keys):
    return json.dumps({"seats": SEATS, "steps": steps, **keys}, ensure_ascii=False)


def run(data, *options):
    return CliRunner().invoke(app, ["-", *options], input=data if isinstance(data, bytes) else data.encode())


def rulings(result):
    return [json.loads(each) for each in result.stdout.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_case_gets_its_ruling(case):
    ruling = PACK.cases.rule(case, PACK.printed_box(), Text("zh"))
    assert {key: ruling[key] for key in case["expect"]} == case["expect"], case["name"]
    assert ruling["why"]


def test_a_file_gives_one_ruling_a_line():
    result = CliRunner().invoke(app, [str(CASE_FILES[0]), "--json"])
    assert result.exit_code == 0
    assert rulings(result)[:20] == [
        PACK.cases.rule(case, PACK.printed_box(), Text("zh")) for case in CASES[:20]
    ]


def test_a_refusal_is_a_ruling_with_its_reason():
    result = run(line(SEND, {"do": "play", "by": "A", "card": "截获"}), "--json", "--lang", "en")
    assert result.exit_code == 0
    assert rulings(result) == [
        {
            "refused": 1,
            "turn": "A",
            "priority": ["A", "B", "C"],
            "resolved": [],
            "triggers": [],
            "intel_at": "B",
            "dead": [],
            "winners": [],
            "why": ["A sends intel (cipher), which reaches B", "A sent this intel and can't play Intercept"],
        }
    ]


def test_readable_text_gives_each_reason_its_source():
    assert run(line(SEND, {"do": "end_turn"})).stdout.splitlines() == [
        "第 1 行",
        "  A 以密电传出情报，先到 B（玩家共识）",
        "  第 2 步不合规则：情报还在 B 面前，得先有人收下（我们的理解）",
        "  = 当前回合：A",
        "  = 行动顺序：A、B、C",
        "  = 情报位置：B",
        "",
    ]


def test_a_file_as_people_save_it_reads_like_a_clean_one():
    padded = line({" do": "send ", "method": " 密电　"}, turn=" A", note="ignored")
    untidy = f"\ufeff{padded}  \r\n\r\n \t\r\n\ufeff  {line(SEND)}"
    assert run(untidy, "--json").stdout == run(f"{line(SEND)}\n" * 2, "--json").stdout


INVALID = [
    ("{nope", "not JSON"),
    (line().replace(", ", "，", 1), "the ， in column 25 must be a plain ,"),
    (line().replace('"A"', "“A”"), 'the “ in column 21 must be a plain "'),
    (line().replace("}]", "}, ]"), "a spare comma"),
    (line()[:-1], "left open"),
    (line()[:25], "left open"),
    (line(turn="A", Turn="B"), "the key turn is there twice"),
    (line(SEND).replace('"do"', '"do": "pass", "do"'), "steps[0]: the key do is there twice"),
    (line(seats="ABC"), "seats: should be a list"),
    (line(turn=1), "turn: should be text"),
    (line(turn="x" * 101), "at most 100 characters"),
    (line(seats=[*SEATS, {"name": "D", "red": 21}]), "can't be more than 20"),
    (line(seats=[*SEATS, {"name": "D", "red": 1.5}]), "should be a whole number"),
    ("[1, 2]", "should be a JSON object"),
    ("[" * 100_000, "nested too deeply"),
    ('{"steps": []}', "seats: this key is missing"),
    (line(seats=SEATS[:2]), "at least 3"),
    (line(seats=[{"name": str(number)} for number in range(10)]), "at most 9"),
    (line(seats=[*SEATS, {"name": "A "}]), "two seats are named “A”"),
    (line(seats=[*SEATS, {"name": ""}]), "seats[3].name"),
    (line(seats=[*SEATS, {"name": "D", "balck": 2}]), "seats[3].balck: not a known key"),
    (line(seats=[*SEATS, {"name": "D", "red": -1}]), "seats[3].red"),
    (line(seats=[*SEATS, {"name": "D", "red": True}]), "seats[3].red"),
    (line(seats=[*SEATS, {"name": "D", "red": 20, "blue": 1}]), "more than 20 intel"),
    (line(seats=[*SEATS, {"name": "D", "identity": "特工"}]), "unknown identity “特工”: use one of 潜伏战线"),
    (line(seats=[*SEATS, {"name": "D", "character": "路人"}]), "unknown character “路人”"),
    (line(seats=[{**seat, "black": 3} for seat in SEATS]), "every seat starts dead"),
    (line(turn="Z"), "no seat is named “Z”"),
    (line({"do": "dance"}), "dance"),
    (line({"by": "A"}), "steps[0]: has no `do`"),
    (line("pass"), "steps[0]: should be a JSON object"),
    (line(SEND, {"do": "accept"}), "steps[1].colour: this key is missing"),
    (line(SEND, {"do": "accept", "colour": "green"}), "steps[1]: unknown colour “green”"),
    (line({"do": "play", "by": "A", "card": "杀"}), "unknown card “杀”"),
    (line({"do": "play", "by": "A", "card": "警觉"}), "has no character"),
    (line({"do": "play", "by": "A", "card": "试探", "as": "杀"}), "unknown card “杀”"),
    (line({"do": "together", "plays": []}), "steps[0].plays"),
    (line(*[{"do": "resolve"}] * (MAX_STEPS + 1)), f"at most {MAX_STEPS}"),
    (line(note="x" * 2 * MAX_CHARACTERS), "longer than"),
]


@pytest.mark.parametrize(("bad", "cause"), INVALID, ids=range(len(INVALID)))
def test_an_invalid_line_is_named_and_the_rest_are_still_judged(bad, cause):
    result = run(f"{line()}\n\n{bad}\n{line(SEND)}\n", "--json", "--lang", "en")
    assert result.exit_code == 2
    assert result.stderr.startswith("line 3: ")
    assert cause in result.stderr
    assert [each["intel_at"] for each in rulings(result)] == [None, "B"]
    [chinese] = run(bad).stderr.splitlines()
    assert re.match(r"第 1 行：.*[一-鿿]", chinese)


def test_keys_are_read_whatever_their_case_at_every_level():
    play = {"by": "C", "card": "试探", "as": "锁定", "target": "A"}
    seats = [*SEATS[:2], {"name": "C", "character": "刀锋", "black": 2}]
    steps = [
        SEND,
        {"do": "together", "plays": [play]},
        {"do": "resolve"},
        {"do": "accept", "colour": "black"},
    ]
    clean = line(*steps, {"do": "end_turn"}, seats=seats, turn="C")
    expected = rulings(run(clean, "--json"))
    assert (expected[0]["refused"], expected[0]["resolved"]) == (None, [["C", "锁定", True]])
    for respell in (str.upper, str.title):
        assert rulings(run(re.sub(r'"[a-z_]+"', lambda word: respell(word[0]), clean), "--json")) == expected  # noqa: B023


@pytest.mark.parametrize("three", [3.0, "3"])
def test_a_count_may_be_written_as_a_spreadsheet_would(three):
    assert rulings(run(line(seats=[*SEATS, {"name": "D", "black": three}]), "--json"))[0]["dead"] == ["D"]


FOUR = [json.loads(line(SEND, turn=turn)) for turn in "ABCA"]


@pytest.mark.parametrize(
    "laid_out",
    [
        json.dumps(FOUR),
        json.dumps(FOUR, indent=2),
        "[\n" + ",\n".join(map(json.dumps, FOUR)) + "\n]\n",
        "\n".join(json.dumps(case, indent=2) for case in FOUR),
        "\n\n".join(json.dumps(case, indent=0) for case in FOUR),
        "\n".join(json.dumps(case).replace("], ", "],\n ") for case in FOUR),
    ],
    ids=["array", "indented array", "array by lines", "indented", "unindented", "wrapped"],
)
def test_cases_over_several_lines_or_in_an_array_are_read(laid_out):
    result = run(laid_out, "--json")
    assert (result.exit_code, [each["intel_at"] for each in rulings(result)]) == (0, list("BCAB"))


@pytest.mark.parametrize(
    ("old", "new", "lines_up", "cause"),
    [
        ('"turn": "C"', '"turn"："C"', 0, "第 11 列的 ： 是中文标点，请改成英文的 :"),
        ('"turn": "C"', '"turn": "Z"', 18, "没有叫「Z」的座位"),
    ],
)
def test_a_fault_in_an_indented_array_is_named_once_by_its_line(old, new, lines_up, cause):
    text = json.dumps(FOUR, indent=2)
    number = text[: text.index(old)].count("\n") + 1 - lines_up
    assert run(text.replace(old, new)).stderr == f"第 {number} 行：{cause}\n"


def test_an_array_past_the_limit_is_refused_once():
    [message] = run(json.dumps(FOUR * 2000, indent=2), "--lang", "en").stderr.splitlines()
    assert message.startswith("line 1: longer than 1,000,000 characters")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "gbk"])
def test_a_file_in_another_encoding_is_refused_once(encoding):
    result = run((f"{line(SEND)}\r\n" * 4).encode(encoding))
    [message] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert message.startswith("第 1 行：不是 UTF-8") and "另存为" in message


def test_a_line_in_another_encoding_is_named():
    result = run(line(SEND).encode("gbk") + b"\n" + line(SEND).encode(), "--json")
    assert (result.exit_code, len(rulings(result))) == (2, 1)
    assert "第 1 行：不是 UTF-8" in result.stderr


def test_a_missing_or_empty_file_is_named(tmp_path):
    result = CliRunner().invoke(app, [str(tmp_path / "none.jsonl")])
    assert result.exit_code == 2
    assert "none.jsonl：找不到这个文件" in result.stderr
    assert "no cases" in run("\n", "--lang", "EN").stderr


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_name_stays_text(options):
    name = "\x1b[2J\x9b\u202e{whom}\n喆😀"
    seats = [{"name": name}, *SEATS]
    result = run(f"{line(SEND, seats=seats)}\n{line(turn=name)}", *options)
    for stream in (result.stdout, result.stderr):
        assert not set(stream) & set("\x1b\x9b\u202e")
        assert "{whom}" in stream
        assert "喆😀" in stream
    assert not options or rulings(result)[0]["turn"] == name


def test_the_longest_stack_resolves():
    counters = [{"do": "play", "by": "B", "card": "识破"}] * (MAX_STEPS - 4)
    steps = [SEND, {"do": "play", "by": "C", "card": "截获"}, *counters, {"do": "resolve"}]
    assert rulings(run(line(*steps), "--json"))[0]["intel_at"] == "C"


def test_output_is_utf8_on_a_western_console_and_flet_is_not_loaded():
    script = "import sys, companion.commands.judge as j; j.judge('-', True); sys.exit('flet' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=line(SEND).encode(),
        capture_output=True,
        check=True,
        cwd=ROOT,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    assert "密电" in done.stdout.decode()
