"""The sheet of cards and the diagrams."""

import pytest

from companion import seating
from companion.games.intel.house_rules.stored import NewCard
from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.games.shenling import lesson as shenling
from companion.games.zailin.pack import PACK
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.lookup.library import library_for
from companion.text import LANGUAGES, Text
from companion.ui.learning import diagrams
from tests.support import rounds
from tests.support.rounds import HOST

GAMES = ("fengsheng", "zailin", "diezhan", "shenling")
EXPANSIONS = {"expansions": ("iron_house", "old_villa")}


def lesson(game, language="zh", **options):
    teach = shenling.teach if game == "shenling" else screens_of(game).lesson.teach
    pack = PACKS[game]
    return teach(Text(language, game), pack.printed_box(), pack.rules.options_type(**options))


def line(game, card, **options):
    return next(each for each in lesson(game, **options).cards if each.entry == card)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_card_and_phase_is_taught(game, language):
    taught, box = (
        lesson(game, language, **(EXPANSIONS if game == "diezhan" else {})),
        PACKS[game].printed_box(),
    )
    if game != "shenling":
        assert [each.entry for each in taught.cards] == [each.id for each in box.cards]
    assert [each.id for each in taught.stages] == [each.id for each in box.phases]
    assert all(each.when and each.whom and each.what for each in taught.cards)
    drawn = diagrams.turn("", taught), diagrams.travel(taught)
    assert all(each.title and each.text for diagram in drawn for each in diagram.strips)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_line_leads_to_an_entry(game):
    library, cards = library_for(House()), lesson(game, **(EXPANSIONS if game == "diezhan" else {})).cards
    assert [each.entry for each in cards if not library.entry(game, each.entry)] == []
    assert library.entry(game, "how-to-play")


def test_the_sheet_follows_a_tables_options():
    assert line("fengsheng", "intercept").when == "情报传递中，传出者不能用"
    assert line("fengsheng", "intercept", sender_intercepts=True).when == "情报传递中"
    assert line("fengsheng", "lure").whom == "其他人，传出者除外"
    assert line("fengsheng", "lure", lure_self=True).whom == "任何人，传出者除外"
    assert lesson("fengsheng", sends="one").stages[3].prompt.endswith("正好一份")
    assert (len(lesson("diezhan").cards), len(lesson("diezhan", expansions=("iron_house",)).cards)) == (9, 11)
    assert "20 点能量" in line("shenling", "god", god_energy=20).what
    assert "30 点能量" in lesson("shenling", race=True, race_energy=30).travel_note
    assert "再抽五张" in lesson("shenling", draw_twice=True).stages[1].prompt


def test_each_box_has_its_own_ways_of_sending():
    assert [(each.way, each.face_up) for each in lesson("zailin").routes] == [
        ("right", False),
        ("right", True),
        ("across", False),
    ]
    assert [each.way for each in lesson("diezhan").routes] == ["right", "left", "across"]


def test_a_waiting_player_reads_on_while_the_host_changes_the_game(local):
    reader, other = local.seat(2)
    assert "真伪莫辨" in reader.tap("how", "tab-cards").text and other.find("tab-turn") is None
    assert "密电" in reader.tap("tab-travel").text
    local.run(seating.pick_game, local.table, HOST, "diezhan")
    assert "箭头 ←" in reader.text and "密电" not in reader.text
    assert "4  争夺" in reader.tap("tab-turn").text


@pytest.mark.slow
def test_house_rules_change_the_sheet_but_a_game_keeps_the_cards_it_was_dealt(local):
    table, burn = local.table, PACKS["zailin"].printed_box().card("burn")
    phone, *_ = local.seat(3)
    house = House().edit("zailin", PACK.editing.reword_card, burn, "烧掉任意一张情报")
    house = house.edit("zailin", PACK.editing.put_card, NewCard(name="借刀", text="让别人替你出牌"))
    local.run(seating.pick_game, table, HOST, "zailin")
    local.run(local.hall.set_house, table, HOST, add_ruling(house, "zailin", "不许悔牌", "落桌无悔"))
    text = phone.tap("how", "tab-cards").text
    assert "烧毁、本桌的写法、烧掉任意一张情报" in text and "没有加密" not in text and "不许悔牌" in text
    assert "让别人替你出牌" in phone.tap("card-借刀").text.splitlines()

    local.run(lambda: rounds.begin(table, "zailin", characters="none"))
    local.run(local.hall.set_house, table, HOST, House())
    assert "烧掉任意一张情报" in phone.enter(phone.route).tap("menu", "how", "tab-cards").text


def test_the_table_screen_offers_it_too(local):
    assert local.host().tap("how", "tab-cards").find("card-probe")
