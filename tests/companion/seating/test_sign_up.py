"""The lists are model-written, after the forms that WeChat and other chats give."""

import re

import pytest

from companion.seating.listing import joined_names, split_names
from companion.seating.sign_up import read_sign_up

LISTS = [
    ("#接龙\n周末组局\n\n1. 阿花\n2. 大雄 晚点到\n3. Li Na +1", "阿花|大雄|Li Na"),
    ("1、甲 2、乙", "甲|乙"),
    ("1、甲、2、乙、3、丙", "甲|乙|丙"),
    ("1.甲2.乙3.丙", "甲|乙|丙"),
    ("①甲", "甲"),
    ("①甲②乙\n③ 丙", "甲|乙|丙"),
    ("(1)甲\n（2）乙\n3）丙\n【4】丁\n５．戊", "甲|乙|丙|丁|戊"),
    ("1️⃣甲\n2️⃣ 乙", "甲|乙"),
    ("一、甲\n二、乙", "甲|乙"),
    ("1 甲\n2 乙\n3丙", "甲|乙|丙"),
    ("- Tom", "Tom"),
    ("Friday\n• Tom\n* Mary Ann\n- Jean-Luc - late", "Tom|Mary Ann|Jean-Luc"),
    (
        "1. 王 小明\n2. 欧阳 娜娜\n3. 王 晚点到\n4. Tom 李\n5. 小美 Amy",
        "王 小明|欧阳 娜娜|王|Tom 李|小美 Amy",
    ),
    ("#接龙\n10.1 风声局\n7点开始 19:30 截止\n例 张三 1人\n\n1. 阿花 1人\n2. 大雄 13800138000", "阿花|大雄"),
    ("#接龍\n週六桌遊\n1. 陳曉東（帶零食）\n2. 阿傑遲到\n3.\n4.", "陳曉東|阿傑"),
    ("周五风声 报名：1.阿花 2.大雄", "阿花|大雄"),
    ("1. 阿花+1\n2. 大雄 x2\n3. 小美➕1\n4. Bo，可能晚到\n5. 老王-8点到", "阿花|大雄|小美|Bo|老王"),
    ("1. @阿花\u2005\n2. 小美😀\n3. 🐱\n4. 007\n5. 玩家2", "阿花|小美😀|🐱|007|玩家2"),
    ("1. 阿花\n2. 大雄\n候补：\n1. 小美\n2. Bo", "阿花|大雄"),
    ("注意事项\n1. 不要迟到\n2. 自带水杯\n报名\n1. 阿花\n2. 大雄", "阿花|大雄"),
    ("1. 时间：周六\n2. 地点：老地方\n\n1. 阿花\n2. 大雄", "阿花|大雄"),
    ("📅 周六\n- 地点 老地方\n- 人均 30\n1. 阿花\n2. 大雄", "阿花|大雄"),
    ("1. 阿花\n2. 大雄（来不了了）\n3. 阿花\n5. Bo\n还差两个，快来", "阿花|Bo"),
    ("1. 阿花 带2.5升可乐\n   还有薯片\n2. 大雄", "阿花|大雄"),
    (
        "#Group Note\nGame night\n\n1. Tom maybe late\n2. li na\n3. Will\n4. Ann (driving)",
        "Tom|li na|Will|Ann",
    ),
    ("No.1 群主-老K\nNo.2 大雄-晚到\nNo.3 A.J.——开车", "群主-老K|大雄|A.J."),
    ("#接龙\n阿花\n大雄 晚到", "阿花|大雄"),
    ("\n".join(f"{number}. 第{name}位" for number, name in enumerate("甲乙丙丁戊己庚辛壬癸子", 1)), None),
]
AS_PASTED = {
    "as it is": lambda text: text,
    "from Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "with hard spaces": lambda text: text.replace(" ", "\xa0"),
    "with wide spaces": lambda text: text.replace(" ", "\u3000"),
    "indented and spaced": lambda text: "\n\n".join(f"\t{line}  " for line in text.split("\n")),
    "with unseen marks": lambda text: re.sub("(?m)^", "\u200e", text),
}


@pytest.mark.parametrize("pasted", AS_PASTED.values(), ids=AS_PASTED)
def test_a_sign_up_gives_one_name_an_item_and_the_names_read_back_the_same(pasted):
    for typed, listed in LISTS:
        names = listed.split("|") if listed else re.findall("第.位", typed)
        assert split_names(pasted(typed)) == names, typed
        assert split_names(joined_names(names), names) == names


def test_what_is_not_a_name_is_kept_to_be_shown():
    assert read_sign_up(LISTS[0][0]).left_out == ["#接龙", "周末组局", "大雄: 晚点到", "Li Na: +1"]


def test_a_regulars_name_stays_whole():
    assert split_names("1. 大雄 晚安 +1\n2. 可能是猫", ["大雄 晚安", "可能是猫"]) == ["大雄 晚安", "可能是猫"]


@pytest.mark.parametrize(
    "typed", ["甲 乙 丙", "Player 1, Player 2, ", "1、2、3", "1号 2号", "007\n42", "-_-, Bo"]
)
def test_a_plain_list_is_no_sign_up(typed):
    assert read_sign_up(typed) is None
