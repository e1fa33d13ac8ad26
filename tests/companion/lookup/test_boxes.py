"""The three boxes of 风声 share words but no rules, so an answer must come from the right one."""

import json
import random

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.house.file import from_toml
from companion.house.model import House
from companion.lookup.library import library_for
from companion.packs.boxes import boxes_of
from companion.text import Text

LIBRARY = library_for(House())
BOXES = boxes_of("fengsheng")


def first(query, library=LIBRARY, **options):
    return "{0.game}/{0.id}".format(library.search(query, **options)[0])


def rule(*args):
    return CliRunner().invoke(app, ["rule", *args])


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("锁定了还能被截获吗", ["lock-intercept", "lock-intercept", "lock-contest"]),
        ("手牌上限", ["hand-limit"] * 3),
        ("调虎离山", ["lure"] * 3),
        ("截獲之後可以不收嗎", ["intercept-must-accept", "intercept-decline", "intercept-must-accept"]),
    ],
)
def test_a_table_gets_its_own_boxs_answer_and_with_no_table_the_first_box_leads(query, ids):
    assert [first(query, prefer=box) for box in BOXES] == list(map("{}/{}".format, BOXES, ids))
    assert first(query) == f"fengsheng/{ids[0]}"


@pytest.mark.slow
@pytest.mark.parametrize("box", BOXES)
def test_a_name_that_the_box_has_never_leads_to_another_box(box):
    rng = random.Random(1)
    frames = ["{}能用几张", "{}能燒幾張嗎", "请问{}什么时候用", "别人的{}怎么算", "what about {}"]
    for entry in LIBRARY.entries:
        for forms in entry.names if entry.game == box else ():
            query = rng.choice(frames[:2] if "烧" in forms[0] else frames[2:]).format(forms[0])
            found = LIBRARY.find(query, prefer=box)
            assert not found.other_box, query
            assert {each.game for each in found.entries} & {*BOXES} == {box}, query


@pytest.mark.parametrize(
    ("query", "answer", "boxes"),
    [
        ("调包", "zailin/swap", ("zailin", "diezhan")),
        ("調包能被識破嗎", "zailin/swap-countered", ("zailin", "diezhan")),
        ("神秘人怎么赢", "diezhan/drifter", ("diezhan",)),
        ("李宁玉的技能", "diezhan/li_ningyu", ("diezhan",)),
        ("澄清", "diezhan/clarify", ("diezhan",)),
        ("chengqing", "diezhan/clarify", ("diezhan",)),
        ("秘密下达", "zailin/order", ("zailin",)),
        ("特工怎么赢", "zailin/drifter", ("zailin",)),
        ("how does the double agent win", "diezhan/double_agent", ("diezhan",)),
    ],
)
def test_with_no_box_named_a_term_of_another_box_finds_that_box_and_says_so(query, answer, boxes):
    assert first(query) == first(query, prefer="shenling") == answer
    assert LIBRARY.find(query).other_box.games == boxes


@pytest.mark.parametrize(
    ("box", "query", "own", "there"),
    [
        ("fengsheng", "调包", "other-swap", "zailin/swap"),
        ("fengsheng", "三张黑了能用澄清吗", "other-diezhan", "diezhan/clarify"),
        ("zailin", "澄清怎么用", "other-boxes", "diezhan/clarify"),
        ("diezhan", "能识破截获吗", "no-stack", "fengsheng/counter"),
    ],
)
def test_a_table_is_told_that_its_box_lacks_the_term_and_where_it_is(box, query, own, there):
    entries, sure, other_box = LIBRARY.find(query, prefer=box)
    assert [f"{each.game}/{each.id}" for each in entries[:2]] == [f"{box}/{own}", there]
    assert sure and other_box.home == box


def test_another_boxs_rule_is_never_given_to_a_table_as_its_answer():
    entries, sure, other_box = LIBRARY.find("李宁玉的技能", prefer="zailin")
    assert (entries[0].id, sure, other_box.games) == ("li_ningyu", False, ("diezhan",))


def test_every_foreign_term_finds_the_entry_that_disowns_it():
    for entry in LIBRARY.entries:
        for term in entry.foreign:
            assert LIBRARY.search(term, game=entry.game)[0] == entry, term
    assert first("钢铁特工怎么赢") == "fengsheng/steel_agent"


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("谍战篇的手牌上限", "diezhan/hand-limit"),
        ("再临手牌上限", "zailin/hand-limit"),
        ("风声再临手牌上限", "fengsheng/hand-limit"),
        ("hand limit in Spy War", "diezhan/hand-limit"),
    ],
)
def test_a_query_can_name_its_box(query, answer):
    assert first(query) == answer


@pytest.mark.parametrize(
    ("box", "queries", "id"),
    [
        ("zailin", ["mimixiada", "mmxd", "秘密下達", "秘密夏达", "秘密下", "secret ordre"], "order"),
        ("zailin", ["lijian", "離間", "discrod"], "discord"),
        ("diezhan", ["cuanduozhe", "cdz", "簒奪者", "窜夺者", "usurpr"], "usurper"),
        ("diezhan", ["guxiaomeng", "顧小夢", "承志"], "gu_xiaomeng"),
        ("diezhan", ["郑文先", "鄭文先", "zhengwenxian"], "zheng_wenxian"),
    ],
)
def test_pinyin_traditional_characters_and_slips(box, queries, id):
    assert {first(query, prefer=box) for query in queries} == {f"{box}/{id}"}


def test_a_mission_that_the_host_has_typed_in_is_the_answer():
    house = from_toml('[[zailin.missions]]\ncharacter = "老枪"\ntext = "手牌达到十二张。"'.encode())
    entry = library_for(house).search("老枪的任务", prefer="zailin")[0]
    assert entry.source == "table" and "十二张" in entry.text.zh and "未收录" not in entry.text.zh
    assert "十二张" not in library_for(house).search("老枪的任务")[0].text.zh


def test_the_terminal_names_the_box():
    assert "“澄清”属于另一盒：风声·谍战篇" in rule("澄清").stdout
    result = rule("李宁玉", "--game", "zailin")
    assert "属于另一盒：风声·谍战篇" in result.stdout and "--game diezhan" in result.stdout
    result = rule("澄清", "--game", "zailin", "--json")
    assert {each["game"] for each in json.loads(result.stdout)} == {"zailin"}
    assert "风声·谍战篇" in result.stderr


@pytest.mark.parametrize(
    ("name", "box"),
    [("风声再临", "fengsheng"), ("zailin", "zailin"), ("谍战篇", "diezhan"), ("Spy War", "diezhan")],
)
def test_the_terminal_takes_a_box_by_name(name, box):
    assert json.loads(rule("截获", "--game", name, "--json").stdout)[0]["game"] == box


def test_a_screen_says_so_and_leads_to_the_other_box(local):
    guest = local.wire().open("/rules").type("澄清")
    guest.see("“澄清”属于另一盒：风声·谍战篇", "弃掉他一张带黑色的情报")


@pytest.mark.slow
@pytest.mark.parametrize("box", ["zailin", "diezhan"])
def test_every_case_opens_in_its_boxs_referee(local, box):
    guest = local.wire().open("/rules").tap(box)
    for heading, entries in LIBRARY.index(box):
        guest.tap(Text("zh")("lookup.section", heading=heading, count=len(entries)))
        for entry in (each for each in entries if each.case):
            guest.tap(entry.id, "try").see("问裁判", *(entry.story or ())[:1]).tap("back", "back")
        guest.tap("back")
