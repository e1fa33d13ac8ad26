"""Arguments about the cards and characters that a table has added or reworded."""

import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.house.file import from_toml
from companion.storage import data_folder
from companion.storage.roster import MAIN_CLUB
from companion.storage.store import Store
from tests.support.later_boxes import HOST, dealt

LONG_NAME = "这是一张名字特别特别长的自制游戏牌"
HOUSE = from_toml(
    f"""
    [zailin]
    added_cards = [
        {{ name = "金蝉脱壳", text = "看牌堆顶的两张牌。" }},
        {{ name = "超级截获", text = "摸一张牌。" }},
        {{ name = "Smoke Bomb", text = "摸一张牌。" }},
        {{ name = "!!", text = "摸一张牌。" }},
    ]
    [diezhan]
    added_cards = [{{ name = "密报", text = "摸一张牌。" }}, {{ name = "{LONG_NAME}", text = "摸一张牌。" }}]
    cards = [{{ name = "截获", text = "把情报抢过来。" }}]
    [[fengsheng.added]]
    name = "报童"
    gender = "man"
    condition = "intel"
    skills = [{{ name = "号外", kind = "declared", text = "看牌库顶的三张牌。" }}]
    """.encode()
)


@pytest.fixture
def rule(tmp_path):
    Store(tmp_path / data_folder.DATABASE).close()
    with closing(sqlite3.connect(tmp_path / data_folder.DATABASE)) as db, db:
        db.execute("INSERT OR REPLACE INTO houses VALUES (?, ?)", (MAIN_CLUB, HOUSE.model_dump_json()))

    def first_record(sentence, *options):
        arguments = ["rule", "--json", sentence, "--data-dir", str(tmp_path), *options]
        return json.loads(CliRunner().invoke(app, arguments).stdout)[0]

    return first_record


@pytest.mark.parametrize(
    ("game", "sentence", "verdict"),
    [
        ("zailin", "老王打金蝉脱壳，阿杰识破", "老王 的金蝉脱壳被识破"),
        ("zailin", "老王金禅脱壳", "老王 的金蝉脱壳生效"),
        ("zailin", "老王要收，阿杰超级截获", "阿杰 的超级截获生效"),
        ("zailin", "Bo plays smoke bomb and 阿杰 counters", "Bo 的Smoke Bomb被识破"),
        ("zailin", "小美试探老王!!", "小美 的试探生效"),
        ("diezhan", "小美打密报", "小美 的密报生效"),
        ("diezhan", f"小美打{LONG_NAME}", f"小美 的{LONG_NAME}生效"),
        ("diezhan", "老王接，阿杰截获", "情报归阿杰"),
        ("fengsheng", "老王发动号外", "老王 的号外生效"),
    ],
)
def test_the_command_reads_them(rule, game, sentence, verdict):
    record = rule(sentence, "--game", game, "--seats", "小美,老王,阿杰,Bo")
    assert record["title"] == verdict and "。。" not in record["text"]


def test_an_added_character_stands_for_its_player(rule):
    assert rule("报童截获", "--seats", "小美,老王=报童,阿杰")["title"] == "情报归老王"


def test_an_added_card_tells_the_box_and_a_question_about_it_gets_its_text(rule):
    assert rule("老王打金蝉脱壳，阿杰识破")["game"] == "zailin"
    assert "看牌堆顶的两张牌" in rule("金蝉脱壳是什么", "--game", "zailin")["text"]
    assert rule(LONG_NAME, "--game", "diezhan")["title"] == LONG_NAME


def test_the_page_reads_one_and_says_that_its_effect_is_left_out(local, monkeypatch):
    local.run(local.hall.set_house, local.table, HOST, HOUSE)
    _, second, third, fourth, _ = dealt(
        local, monkeypatch, "zailin", "old_gun holmes steel_agent thief beauty"
    )
    second.tap("lookup").type(f"我要收，{third.name}截获，{fourth.name}金蝉脱壳")
    second.see(f"情报归{third.name}", f"{fourth.name} · 金蝉脱壳", "金蝉脱壳的效果没有算进裁定")
    assert "没有算进" not in second.type(f"{fourth.name}金蝉脱壳，我识破").see("的金蝉脱壳被识破").text
