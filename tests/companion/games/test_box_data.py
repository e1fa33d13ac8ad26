"""The later boxes' card data, against the counts that their rulebooks and card lists give."""

from collections import Counter

import pytest

from companion.games.registry import PACKS
from rules.intel.box import INTEL

ZAILIN, DIEZHAN = PACKS["zailin"].printed_box(), PACKS["diezhan"].printed_box()


def copies(box, kinds):
    return {card.name.zh: "".join(str(card.copies.get(kind, 0)) for kind in kinds) for card in box.cards}


def table(text):
    return dict(each.split(":") for each in text.split())


def colours(box):
    return sum((Counter(card.copies) for card in box.cards), Counter())


def test_the_87_cards():
    assert colours(ZAILIN) == {"red": 21, "blue": 21, "black": 42, "red_blue": 3}
    assert copies(ZAILIN, INTEL[:4]) == table(
        "试探:0090 秘密下达:3330 公开文本:1130 危险情报:0050 增援:1110 机密文件:0003 锁定:3330 破译:2220 "
        "转移:1130 调包:2210 截获:2220 调虎离山:2220 离间:1130 识破:2220 烧毁:1130"
    )


def test_the_100_cards_and_each_expansions():
    base = DIEZHAN.with_packs(())
    assert colours(base) == {"red": 25, "blue": 25, "black": 32, "red_black": 9, "blue_black": 9}
    assert copies(DIEZHAN, ("red", "blue", "black", "red_black", "blue_black", "red_blue")) == table(
        "试探:666000 威逼:444110 利诱:116000 平衡:112220 澄清:224000 破译:222220 截获:334110 误导:332110 "
        "调包:332220 密令:220110 风云变幻:002000 调虎离山:002110 欲擒故纵:000114"
    )
    added = {card.name.zh: card.pack for card in DIEZHAN.cards if card not in base.cards}
    assert added == table("密令:iron_house 风云变幻:iron_house 调虎离山:old_villa 欲擒故纵:old_villa")


def test_the_25_characters_and_which_missions_are_unknown():
    assert len(ZAILIN.characters) == 25
    states = {each.name.zh for each in ZAILIN.characters if each.face_down}
    assert states == {"蝮蛇", "译电员", "峨眉峰", "黑玫瑰", "老金", "闪灵", "黄雀", "戴笠", "刀锋", "贝雷帽"}
    unknown = {each.name.zh for each in ZAILIN.characters if each.mission.condition == "unknown"}
    assert unknown - {"小白"} == {
        *("老枪", "七百", "福尔摩斯", "怪盗九九", "情报处长", "六姐", "礼服蒙面"),
        *("蝮蛇", "译电员", "闪灵", "刀锋", "贝雷帽"),
    }


def test_the_33_characters_seven_missions_and_each_expansions():
    assert Counter(each.pack for each in DIEZHAN.characters) == {
        "base": 33,
        "iron_house": 13,
        "old_villa": 15,
    }
    assert Counter(each.pack for each in DIEZHAN.missions) == {"base": 3, "iron_house": 2, "old_villa": 2}
    hidden = Counter(each.pack for each in DIEZHAN.characters if each.face_down)
    assert hidden == {"base": 12, "iron_house": 6, "old_villa": 4}
    assert all(
        any("turn_up" in skill.costs for skill in each.skills) == each.face_down
        for each in DIEZHAN.characters
    )


def test_the_splits():
    usual = {
        game: {size: each[0] for size, each in box.splits.items()}
        for game, box in enumerate((ZAILIN, DIEZHAN))
    }
    shared = {5: (2, 2, 1), 6: (2, 2, 2), 7: (3, 3, 1), 8: (3, 3, 2)}
    assert usual[0] == {2: (1, 1, 0), 3: (1, 1, 2), 4: (2, 2, 2), **shared}
    assert usual[1] == {2: (1, 1, 2), 3: (1, 1, 1), 4: (1, 1, 2), **shared, 9: (3, 3, 3)}


@pytest.mark.parametrize("box", [ZAILIN, DIEZHAN], ids=["zailin", "diezhan"])
def test_no_two_things_share_an_id_and_no_two_characters_a_name(box):
    skills = [skill.id for each in box.characters for skill in each.skills]
    entries = [each.id for each in (*box.cards, *box.characters, *getattr(box, "missions", ()))]
    names = [name for each in box.characters for name in (*each.name, *each.aliases)]
    assert all(len(set(each)) == len(each) for each in (skills, entries, names))
