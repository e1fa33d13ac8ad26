import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from companion.commands.rule import rule
from companion.lookup.library import MAX_QUERY

APP = typer.Typer()
APP.command()(rule)


def run(*args):
    return CliRunner().invoke(APP, args)


def answers(*args):
    result = run("--json", *args)
    assert result.exit_code == 0
    return json.loads(result.stdout)


def test_json_lists_answers_best_first():
    best = answers("锁了还能被截吗")[0]
    assert list(best) == ["id", "game", "title", "text", "source"]
    assert (best["id"], best["game"], best["source"]) == ("lock-intercept", "fengsheng", "community")
    assert best["text"].startswith("能。")


@pytest.mark.parametrize("query", ["明天会下雨吗", ""])
def test_json_is_an_empty_list_when_nothing_answers(query):
    assert answers(query) == []


def test_unquoted_words_are_one_query_and_answers_stay_chinese():
    assert answers("can", "I", "counter", "a", "counter")[0]["title"] == "识破能识破识破吗"


def test_lang():
    assert answers("识破", "--lang", "EN")[0]["title"] == "Counter"


@pytest.mark.parametrize("game", ["shenling", "神灵战歌", "神靈戰歌", " Shenling ", "kamigami battles"])
def test_game_by_id_or_name(game):
    assert {each["game"] for each in answers("抽牌阶段", "--game", game)} == {"shenling"}


def test_readable_answer_shows_its_source_and_dispute():
    assert run("传出者能截获吗").stdout.startswith(
        "能截获自己传的情报吗（风声再临 · 玩家共识，说法不一）\n默认不能"
    )


def test_no_answer_offers_the_index():
    result = run("明天会下雨吗", "--game", "shenling")
    assert result.exit_code == 0
    assert "没有找到答案" in result.stdout and "招募阶段" in result.stdout and "识破" not in result.stdout


def test_an_unknown_game_is_named_without_its_escape_sequences():
    result = run("识破", "--game", "chess\x1b[2J")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "chess\\x1b[2J" in result.stderr and "fengsheng" in result.stderr


def test_a_long_query_is_refused_with_the_limit():
    result = run("识" * (MAX_QUERY + 1))
    assert (result.exit_code, result.stdout) == (2, "")
    assert str(MAX_QUERY) in result.stderr


def test_a_plain_query_loads_neither_flet_nor_pinyin():
    code = (
        "import sys; from companion.commands.rule import rule; rule(['识破'], as_json=True);"
        "print({'flet', 'pypinyin'} & set(sys.modules), file=sys.stderr)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.strip() == b"set()"
