"""A club's new table remembers its games and offers its regulars' names."""

import html
import re

import pytest

from companion import seating
from tests.support.one_device import HOST, one_device
from tests.support.rounds import begin, last_god

REGULARS = ["老王", "Mary Ann", "小 美", '<b>"A,&']


@pytest.fixture
def last_week(local):
    """The terminal's club has finished a game, and `local.table` is its new, empty table."""

    def play(table):
        for name in [*REGULARS, "玩家5", "Player 6"]:
            seating.add_phoneless(table, HOST, name)
        last_god(table, "s1")

    local.run(play, local.table)
    local.table = local.run(local.hall.open, None)
    local.code = local.table.roster.code


def offered(phone, path):
    page = phone.http.get(path).text
    return [html.unescape(name) for name in re.findall(r'<button name="name" value="([^"]*)"', page)]


def seated(local):
    return list(local.table.roster.names.values())


def test_the_door_offers_those_who_are_not_yet_seated(local, last_week):
    door = f"/j/{local.code}"
    assert offered(local.wire(), door) == REGULARS
    local.wire().sit(local.code, "mary ann")
    local.wire().sit(local.code, REGULARS[-1])
    assert offered(local.wire(), door) == ["老王", "小 美"]
    local.run(local.table.start, HOST, None)
    assert offered(local.wire(), door) == ["老王", "小 美"]


def test_a_stranger_with_no_code_sees_no_name_even_at_a_table_of_their_own(local, last_week):
    stranger = local.wire()
    for path in ("/", "/join", "/j/ZZZZZ"):
        assert "老王" not in stranger.http.get(path).text
    stranger.http.post("/tables", data={"game": "shenling"})
    code = list(local.hall.tables)[-1]
    assert code != local.code and not offered(stranger, f"/j/{code}")
    assert "老王" not in stranger.enter(f"/t/{code}").tap("people.title", "people.add").text


def test_a_host_is_offered_the_last_game_first(local, last_week):
    def games(phone):
        return re.findall(r'name="game" value="(\w+)"', phone.http.get("/").text)

    assert games(local.host()) == ["shenling", "fengsheng"] == games(local.wire())[::-1]


def test_tapped_and_typed_names_make_one_list_in_seat_order(local, last_week, monkeypatch):
    phone = one_device(local, monkeypatch).tap("names").type("新人").tap(*reversed(REGULARS), "Mary Ann")
    assert "玩家5" not in phone.text
    phone.tap("ok")
    assert seated(local) == ["新人", REGULARS[-1], "小 美", "老王"]
    phone.tap("names", "新人", "ok")
    assert seated(local) == [REGULARS[-1], "小 美", "老王"]


def test_a_host_adds_a_regular_who_has_no_phone(local, last_week):
    local.wire().sit(local.code, "老王")
    host = local.host().tap("people.title", "people.add")
    assert "老王" not in host.text
    host.tap("Mary Ann", "ok")
    assert seated(local) == ["老王", "Mary Ann"]


def test_numbered_players_make_way_in_a_game_that_needs_names(local, last_week, monkeypatch):
    phone = one_device(local, monkeypatch).tap("count-3")
    local.run(seating.pick_game, local.table, HOST, "fengsheng")
    phone.tap("names", "老王", "ok")
    assert seated(local) == ["老王"]


@pytest.mark.parametrize("taps", [["game-diezhan"], ["lobby.settings", "diezhan"]])
def test_the_clubs_own_box_is_offered_after_an_evening_of_the_other_game(local, taps):
    local.run(seating.add_names, local.table, HOST, "甲 乙 丙 丁 戊")
    local.run(begin, local.table, "diezhan")
    local.run(last_god, local.table, "s1")
    host = local.host()
    assert re.findall(r'name="game" value="(\w+)"', host.http.get("/").text) == ["shenling", "diezhan"]
    local.run(local.table.to_lobby, HOST, local.table.roster.round)
    host.tap(*taps)
    assert local.table.roster.game == "diezhan"
