"""Finding a character, and seeing its skills before the choice is settled."""

import pytest

from companion.games.intel.screens.shared.character_list import in_order, matching
from companion.games.registry import PACKS
from companion.text import Text
from tests.support import later_boxes
from tests.support.visitors import ZH
from tests.support.wire import walk


def cast(game):
    return PACKS[game].printed_box().characters


def names(language, game):
    return [Text(language).of(each.name) for each in in_order(Text(language), cast(game))]


def test_the_list_is_in_pinyin_order_or_by_english_name():
    chinese, english, largest = names("zh", "fengsheng"), names("en", "fengsheng"), names("zh", "diezhan")
    assert chinese[chinese.index("峨眉峰") :][:4] == ["峨眉峰", "浮萍", "福尔摩斯", "蝮蛇"]
    assert chinese[-1] == "致命香水" and english == sorted(english)
    assert largest[largest.index("李宁玉") :][:5] == ["李宁玉", "SP李宁玉", "李书云", "李醒", "连鸢"]


@pytest.mark.parametrize(
    "query",
    [
        *(
            "福尔",
            "摩斯",
            "福爾摩斯",
            "fuer",
            "fu'er mo",
            "FEMS",
            "ｆｅｍｓ",
            "fú ěr",
            "福er",
            "富尔摩斯",
            " holm",
        ),
    ],
)
def test_a_name_is_found_however_it_is_typed(query):
    assert [each.id for each in matching(cast("fengsheng"), query)] == ["holmes"]


@pytest.mark.parametrize("game", ["fengsheng", "zailin", "diezhan"])
def test_every_character_is_found_by_each_of_its_names(game):
    for each in cast(game):
        for name in (*each.name, *each.aliases, Text("zh-Hant").of(each.name)):
            assert each in matching(cast(game), name), name


def field(phone):
    return next(each for each in walk(phone.sync().page) if each["_c"] == "TextField")


def test_typing_never_rewrites_the_field_and_results_show_their_skills(local):
    phone, other, _ = local.seat(3)
    later_boxes.start(local, "fengsheng")
    before = dict(field(phone.tap("choose")))
    phone.type("sl").see("狙击")
    other.tap("choose", "holmes")
    assert field(phone) == before and not phone.find("holmes")
    assert ZH("fs.choose.no_match") in phone.type("zzz" * 500).text
    assert phone.tap("back", "choose").find("holmes") and not field(phone).get("value")


def test_every_skill_can_be_read_before_anything_is_chosen(local):
    phone, *_ = local.seat(3)
    later_boxes.start(local, "fengsheng")
    assert "狙击" not in phone.tap("choose").text
    listed = phone.tap("read-skills").text
    assert all(skill.text.zh in listed for each in cast("fengsheng") for skill in each.skills)
    assert local.table.history.state.player("s1").character is None
    assert "狙击" not in phone.tap("holmes", "choose").text
    assert phone.tap("flash", "fs.choose.done").find("seat-s1")


def test_a_choice_shows_its_skills_and_can_change_until_the_deal_closes_it(local):
    host, (phone, *others) = local.host(), local.seat(3)
    later_boxes.start(local, "fengsheng")
    phone.tap("choose", "holmes", "choose", "flash").see("狙击", ZH("fs.choose.chosen"))
    assert [each for each in phone.signals if "secret_shown" in each][-1]["secret_shown"]
    for each in others:
        each.tap("choose", "viper")
    host.tap("deal")
    assert phone.find("seat-s1") and local.table.history.state.player("s1").character == "flash"


@pytest.mark.parametrize(("game", "is_offered"), [("fengsheng", True), ("zailin", True), ("diezhan", False)])
def test_several_sends_are_offered_where_a_turn_can_have_them(local, game, is_offered):
    host = local.host().tap(f"game-{game}", "lobby.settings")
    assert bool(host.find("several-sends")) == is_offered
    if is_offered:
        host.tap("several-sends")
        assert local.table.options().several_sends
