"""Rulings on skills: where they are filed, and what a question about two things is answered with."""

import itertools
import json

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.house.file import from_toml
from companion.house.model import House, HouseRuling
from companion.lookup.lexicon import split
from companion.lookup.library import library_for
from scripts import score_lookup

LIBRARY = library_for(House())


def best(query, game):
    found = LIBRARY.find(query, prefer=game)
    assert found.sure, query
    return found.entries[0]


def ids(entries):
    return [each.id for each in entries]


@pytest.mark.parametrize(
    ("game", "query", "id", "words"),
    [
        ("diezhan", "王田香禁闭李宁玉，然后试探她有效吗", "poker-face-silenced", "对她有效"),
        ("diezhan", "高桥智子惑心拿了凌素秋的牌，能寸步不让吗？", "stand-firm-beguile", "不触发寸步不让"),
        ("diezhan", "惑心 寸步不让", "stand-firm-beguile", "不触发寸步不让"),
        ("diezhan", "试探对哑炮无效后，哑炮能看那张试探吗？", "void-probe-unseen", "不能看"),
        ("diezhan", "没有实体牌的威逼，李宁玉就计能拿到牌吗？", "play-along-no-card", "拿不到"),
        ("diezhan", "程小蝶收到自己传的红情报摸几张？", "kindred-own-intel", "摸两张"),
        ("diezhan", "情报已经正面朝上，间谍阿芙罗拉还能应变自如吗？", "think-fast-face-up", "不能发动"),
        ("zailin", "血染给了仇敌两张黑，礼服蒙面抽几张", "bloodstain-once", "只触发一次"),
        (
            "zailin",
            "When 掉包 is cancelled, does the original intelligence stay?",
            "swap-countered",
            "原情报不换",
        ),
        ("zailin", "速译被偷龙转凤响应，还能看情报吗？", "quick-read-switcheroo", "落空"),
        ("zailin", "浮萍牺牲替别人收黑，原来那人的技能还触发吗？", "martyr-receiver", "都无效"),
        ("zailin", "弃牌堆没有黑情报，戴笠能笑里藏刀翻开吗？", "hidden-knife-no-black", "也可以发动"),
        ("fengsheng", "直达被退回来了我可以不要吗", "unwanted-intel", "必须自己收下"),
    ],
)
def test_the_first_answer_gives_the_ruling(game, query, id, words):
    answer = best(query, game)
    assert answer.id == id and words in answer.text.zh


@pytest.mark.parametrize(
    ("game", "query", "id"),
    [
        ("diezhan", "李宁玉死了要亮身份吗", "dead-identity"),
        ("diezhan", "王魁被锁定了可以不收吗", "lock-must-accept"),
        ("diezhan", "邵秀没手牌传情报怎么办", "no-card-to-send"),
        ("zailin", "小马哥死了要亮身份吗", "dead-identity"),
        ("zailin", "老枪被锁定了还能转移吗", "lock-divert"),
        ("fengsheng", "福尔摩斯传的直达能被截获吗", "direct-intercept"),
        ("fengsheng", "戴笠手牌有上限吗", "hand-limit"),
        ("zailin", "老鬼死了要亮身份吗", "poker-face-identity"),  # who is the exception
        ("zailin", "大美女的任务是什么", "beauty"),
        ("diezhan", "韩梅冷血训练", "han_mei_cadet"),
    ],
)
def test_a_character_in_a_question_pushes_out_no_general_rule_but_keeps_what_is_its_own(game, query, id):
    assert best(query, game).id == id


def test_with_no_ruling_on_two_things_it_says_so_and_gives_both_texts_and_the_rule():
    answer = best("鬼脚急送和商玉借刀杀人怎么算", "diezhan")
    assert set(answer.parts) == {"ghost_foot", "shang_yu", "golden-rule"}
    assert "没有找到专门的裁定" in answer.title.zh and "no ruling" in answer.title.en
    for part in LIBRARY.links(answer):
        assert part.text.zh in answer.text.zh and part.text.en in answer.text.en
    assert LIBRARY.entry("diezhan", answer.id) == answer
    assert LIBRARY.entry("diezhan", "ghost_foot+nobody+golden-rule") is None


def test_the_rule_beside_two_texts_is_the_one_that_the_question_is_near():
    answer = best("鬼脚和商玉的技能同时触发谁先结算", "diezhan")
    assert "trigger-order" in (answer.id, *answer.parts)


@pytest.mark.parametrize("game", ["fengsheng", "zailin", "diezhan"])
def test_one_cards_text_is_never_the_answer_about_two(game):
    cards = [each for each in LIBRARY.entries if each.game == game and each.is_card]
    for first, second in list(itertools.combinations(cards, 2))[::13]:
        if first.title.zh not in second.title.zh:  # 韩梅 may mean any 韩梅
            found = LIBRARY.find(f"{first.title.zh}遇到{second.title.zh}怎么算", game)
            assert not (found.sure and found.entries[0].is_card), (first.id, second.id)


@pytest.mark.parametrize("game", ["zailin", "diezhan"])
def test_two_characters_that_have_a_ruling_find_one(game):
    for ruling in (each for each in LIBRARY.entries if each.game == game):
        for pair in itertools.product(ruling.about, ruling.also):
            first, second = (LIBRARY.entry(game, id) for id in pair)
            if first.is_character and second.is_character:
                answer = LIBRARY.search(f"{first.title.zh}和{second.title.zh}", game)[0]
                assert answer.about and answer.also, pair


def test_a_character_and_its_skill_are_one_thing_even_with_a_namesake():
    assert best("李宁玉的应变", "diezhan").parts == ()


def test_the_terminal_gives_the_two_texts_with_the_usual_keys():
    printed = CliRunner().invoke(app, ["rule", "鬼脚和商玉", "--game", "diezhan", "--json"]).stdout
    first = json.loads(printed)[0]
    assert list(first) == ["id", "game", "title", "text", "source"]
    assert "急送" in first["text"] and "借刀杀人" in first["text"]


def test_a_card_lists_its_own_rulings_first_and_none_twice():
    card = LIBRARY.entry("diezhan", "li_ningyu")
    listed = ids(LIBRARY.rulings_on(card))
    assert listed.index("last-letter-face-down") < listed.index("carry-on-last-letter")
    assert not set(listed) & set(ids(LIBRARY.links(card)))
    assert "lock-intercept" in ids(LIBRARY.rulings_on(LIBRARY.entry("fengsheng", "intercept")))


def test_rulings_between_characters_need_both_of_them():
    def between(*present):
        return ids(LIBRARY.rulings_between("diezhan", present))

    assert between("takahashi", "ling_suqiu", "ghost_foot") == ["stand-firm-beguile"]
    assert between("ling_suqiu", "probe", "phase-play", "unknown") == []
    assert between("han_mei_chief", "xiaojiu_pillar") == []  # who only share a skill
    assert between("wang_tianxiang", "zhang_yiting") == []  # each of whom only meets 盛老板


def test_a_ruling_goes_with_a_character_that_the_table_leaves_out():
    library = library_for(from_toml('[diezhan]\nleft_out = ["高桥智子"]'.encode()))
    assert not library.entry("diezhan", "beguile-empty") and not library.entry(
        "diezhan", "stand-firm-beguile"
    )
    assert library.entry("diezhan", "stand-firm-last")


def test_a_tables_own_ruling_on_two_characters_is_listed_and_is_the_answer():
    house = House(rulings=(HouseRuling(game="diezhan", title="鬼脚和商玉", text="鬼脚先。"),))
    library = library_for(house)
    (ruling,) = library.rulings_on(library.entry("diezhan", "ghost_foot"))
    assert library.search("商玉碰上鬼脚怎么算", "diezhan")[0] == ruling


def test_a_characters_page_leads_to_its_rulings(local):
    guest = local.wire().open("/rules").type("凌素秋").see("探虚辨实").tap("best")
    guest.see("有关的裁定", "被惑心拿了牌").tap("stand-firm-beguile").see("先把牌弃掉", "高桥智子")
    guest.tap("sources").see("CuteReimu/fengsheng-doc", "extend2.md")


def test_the_two_texts_open_as_a_page(local):
    guest = local.wire().open("/rules").type("鬼脚和商玉").see("没有找到专门的裁定").tap("best")
    guest.see("急送", "借刀杀人", "相关条目")


def test_no_held_out_question_is_in_a_tuning_file():
    def questions(pattern):
        texts = (path.read_text(encoding="utf-8") for path in score_lookup.DATA.glob(pattern))
        lines = (line for text in texts for line in text.splitlines())
        return {tuple(filter(str.isalnum, split(json.loads(line)["q"]))) for line in lines}

    assert questions("questions-held-out*") & questions("questions-tuning*") == set()
