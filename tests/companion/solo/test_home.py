"""The first screen, and what one device does and doesn't offer."""

import pytest

from companion.games.registry import PACKS
from companion.house import file as house_file
from companion.house.model import House
from companion.storage.roster import MAIN_CLUB
from companion.text import Text
from tests.support.house_example import EXAMPLE
from tests.support.solo import ADDRESS

ZH = Text("zh")
RULES = house_file.from_toml(EXAMPLE.encode())
SERVERS_OWN = ("invite.title", "lobby.sit", "menu.host_link", "menu.close", "menu.carry", "lookup.screen.put")


def house(page):
    return page.app.database.hall.store.house(MAIN_CLUB)


def test_counting_is_three_taps_from_the_first_screen(tab):
    page = tab().tap_once("shenling").tap_once("count-4", (0, 0)).tap_once("start", (0, 99))
    assert len(page.state.players) == 4 and page.find("s4-god-up")


@pytest.mark.parametrize("game", PACKS)
def test_every_game_opens_and_offers_nothing_that_needs_a_server(tab, game):
    page = tab().tap(game, "names").type("甲 乙 丙 丁 戊").tap("ok")
    assert page.table.roster.game == game
    shown = page.text + page.tap("menu").text + page.tap("back", "lookup").text
    shown += page.tap("back", "lobby.how").text
    assert not [key for key in (*SERVERS_OWN, "log.by_screen") if ZH(key) in shown]
    assert ADDRESS.partition("://")[2] not in shown and page.table.roster.code not in shown


def test_names_are_remembered_and_a_game_in_play_is_left_only_when_asked(tab, storage):
    tab().tap("shenling", "names").type("喆堃 小美").tap("ok", "start", "s1-god-up")
    page = tab()
    playing = page.state
    assert storage.is_playing and page.tap("menu", "menu.home").find("solo.go_on")
    assert page.tap("shenling").find("s1-god-up") and page.state == playing
    page.tap("menu", "menu.home", "fengsheng").see("放弃没打完的神灵战歌")
    assert page.state == playing
    page.tap("ok").see("喆堃", "小美")
    assert page.table.roster.game == "fengsheng" and not storage.is_playing


def test_a_new_version_is_offered_only_between_games(tab):
    page = tab()
    assert not page.find("update") and not page.find("home")
    assert {"update": True} in page.tell(update=True).tap("update").signals
    assert not page.count().tap("menu", "menu.home").find("update")


def test_only_safari_is_told_to_add_the_app_to_the_home_screen(tab):
    page = tab()
    assert ZH("solo.add_to_home") not in page.text
    assert ZH("solo.add_to_home") in page.tell(in_safari=True).text


def test_the_first_screen_says_while_the_fonts_for_names_are_missing(tab):
    page, warning = tab(), ZH("solo.fonts_to_come")
    assert warning not in page.text and warning in page.tell(fonts=False).text
    assert warning not in page.tell(fonts=True).text


def test_rules_are_looked_up_and_asked_with_no_table(tab, storage):
    page = tab().tap("lookup").type("jiehuo").see("截获")
    assert page.tap("back", "ask", "ask-fengsheng").find("situation") and not storage.image


def test_house_rules_go_in_and_out_as_a_file_and_a_bad_one_changes_nothing(tab):
    page = tab().tap("fengsheng", "menu", "house.title", "house.import", "house.upload.submit")
    assert "坏.toml" in page.choose_file("坏.toml", b"format = [").text and house(page) == House()
    page.tap("house.upload.submit").choose_file("rules.toml", EXAMPLE.encode())
    name, data = tab().tap("fengsheng", "menu", "house.title", "house.export").saved()
    assert (name, house_file.from_toml(data)) == ("house-rules.toml", RULES)


def test_built_in_rules_follow_the_site_until_the_device_changes_them(tab):
    fewer = RULES.but(rulings=())
    assert house(tab(house=RULES).tap("fengsheng")) == RULES
    page = tab(house=fewer).tap("fengsheng")
    assert house(page) == fewer
    page.tap("menu", "house.title", "house.import", "house.upload.submit")
    page.choose_file("none.toml", house_file.to_toml(House()).encode())
    assert house(tab(house=RULES)) == House()
