import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from companion import cli
from companion.commands.rule import rule
from companion.house.file import from_toml
from companion.house.model import House, HouseRuling
from companion.lookup.library import MAX_QUERY
from companion.storage import data_folder
from companion.storage.roster import MAIN_CLUB
from companion.storage.store import Store

APP = typer.Typer()
APP.command()(rule)


HOUSE = from_toml(
    """
[fengsheng]
left_out = ["老鬼"]
[[fengsheng.missions]]
character = "怪盗九九"
text = "手牌达到十二张。"
[[rulings]]
game = "fengsheng"
title = "迟到的人"
text = "请喝奶茶"
""".encode()
)


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """Where the default data folder would have it."""
    monkeypatch.setattr(data_folder, "default_folder", lambda: tmp_path)
    return tmp_path / data_folder.DATABASE


def store_house(database, house):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("INSERT OR REPLACE INTO houses VALUES (?, ?)", (MAIN_CLUB, house.model_dump_json()))


def run(*args):
    return CliRunner().invoke(APP, args)


def answers(*args):
    result = run("--json", *args)
    assert result.exit_code == 0
    return json.loads(result.stdout)


def test_json_lists_answers_best_first():
    best = answers("锁了还能被截吗")[0]
    assert list(best) == ["id", "game", "title", "text", "source", "sources"]
    assert (best["id"], best["game"], best["source"]) == ("lock-intercept", "fengsheng", "community")
    assert best["text"].startswith("锁定了也能被截获")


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
        "能截获自己传的情报吗（风声再临 · 玩家共识，说法不一）\n传出者默认不能"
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


def test_a_weak_match_prints_titles_and_no_answer():
    best = answers("表哥非说截获得先掷骰子比大小")[0]
    printed = run("表哥非说截获得先掷骰子比大小").stdout
    assert printed.startswith("没有把握") and best["title"] in printed and best["text"] not in printed


def test_it_answers_from_the_tables_edits_beside_a_server_that_is_writing(database):
    with closing(Store(database)) as store:
        store_house(database, HOUSE)
        store.db.execute("BEGIN IMMEDIATE")
        assert "十二张" in answers("怪盗的任务")[0]["text"]
        assert answers("老鬼")[0]["text"].startswith("本桌不用这个角色")
        assert [answers("迟到")[0][key] for key in ("text", "source")] == ["请喝奶茶", "table"]
        store.db.rollback()


def test_it_reads_format_1_and_leaves_the_folder_as_it_was(database):
    shutil.copy(Path(__file__).parents[2] / "data" / "format-1.sqlite3", database)
    store_house(database, HOUSE)
    before = database.read_bytes()
    assert answers("迟到")[0]["text"] == "请喝奶茶"
    assert (list(database.parent.iterdir()), database.read_bytes()) == ([database], before)


def test_it_makes_no_database(database):
    assert answers("识破")[0]["id"] == "counter"
    assert list(database.parent.iterdir()) == []


def test_the_data_folder_is_named_before_or_after_the_command(tmp_path):
    folder = tmp_path / "别处"
    folder.mkdir()
    refused = run("迟到", "--data-dir", str(folder))
    assert refused.exit_code == 2 and str(folder) in refused.stderr
    Store(folder / data_folder.DATABASE).close()
    store_house(folder / data_folder.DATABASE, HOUSE)
    for args in ["--data-dir", str(folder), "rule", "迟到"], ["rule", "迟到", "--data-dir", str(folder)]:
        assert "请喝奶茶" in CliRunner().invoke(cli.app, args).stdout


def test_a_damaged_database_is_named_and_the_printed_cards_answer(database):
    database.write_bytes(b"not a database" * 100)
    result = run("--json", "识破")
    assert json.loads(result.stdout)[0]["id"] == "counter" and str(database) in result.stderr


def test_a_tables_text_cannot_steer_the_terminal(database):
    Store(database).close()
    store_house(database, House(rulings=(HouseRuling(game="fengsheng", title="迟到\a", text="罚\x9b2J"),)))
    printed = run("迟到").stdout
    assert "罚" in printed and not {"\a", "\x9b"} & set(printed)
