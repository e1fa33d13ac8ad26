"""Typing, pasting and changing names on one phone, and whose games are whose afterwards."""

import pytest

from companion import seating
from tests.support.one_device import HOST, one_device
from tests.support.rounds import last_god
from tests.support.visitors import ZH

SIGN_UP = "#接龙\n周末组局\n\n1. 阿花\n2. 大雄 晚点到\n3. Li Na +1\n4. 王 小明"


@pytest.fixture
def phone(local, monkeypatch):
    return one_device(local, monkeypatch)


def names(local):
    return [local.table.roster.names[seat] for seat in local.table.roster.players]


def first_wins(local, typed):
    local.run(seating.add_names, local.table, HOST, typed)
    local.run(last_god, local.table, "s1")


def winners(local):
    games = local.run(local.hall.store.clubs.games, local.table.roster.club)
    return [game.names[seat] for game in games for seat in game.result.winners]


def test_a_pasted_sign_up_is_shown_for_checking_and_then_seated(local, phone):
    phone.tap("names").type(SIGN_UP).tap("ok")
    phone.see(ZH("names.check", count=4), "阿花、大雄、Li Na, 王 小明、", "周末组局", "Li Na: +1")
    assert names(local) == []
    phone.enter(phone.route).type("阿花、大雄、Li Na, 王 小明、小李").tap("checked")
    assert names(local) == ["阿花", "大雄", "Li Na", "王 小明", "小李"]


def test_a_sign_up_pasted_after_last_weeks_names_replaces_them(local, phone):
    local.run(seating.add_names, local.table, HOST, "甲 乙")
    phone.tap("names").type("甲、乙、1. 丙\n2. 丁").tap("ok", "checked")
    assert names(local) == ["丙", "丁"]


def test_back_keeps_what_was_typed_until_it_is_seated(local, phone):
    phone.tap("names").type("甲 乙 丙丙").tap("back")
    phone.tap("names").see("甲 乙 丙丙").tap("ok")
    assert "甲 乙 丙丙" not in phone.tap("names").text and names(local) == ["甲", "乙", "丙丙"]


def test_a_refusal_goes_once_the_names_are_mended(phone):
    refusal = ZH("note.name_taken", text="甲")
    phone.tap("names").type("甲 乙 甲").tap("ok").see(refusal)
    assert refusal not in phone.type("甲 乙 丙").tap("ok").text


def test_a_number_is_named_with_no_question_and_keeps_its_win(local, phone):
    first_wins(local, "玩家1 玩家2")
    phone.tap("seat-s1", "rename").type("Ann").tap("ok")
    assert names(local) == ["Ann", "玩家2"] and winners(local) == ["Ann"]


@pytest.mark.parametrize(("answer", "winner"), [("same", "Anne"), ("another", "Ann")])
def test_a_named_tile_asks_whether_it_is_another_person(local, phone, answer, winner):
    first_wins(local, "Ann Bob")
    phone.tap("seat-s1", "rename").type("Anne").tap("ok").see(ZH("who.title", new="Anne")).tap(answer)
    assert names(local) == ["Anne", "Bob"] and winners(local) == [winner]


def test_a_name_with_nothing_to_lose_is_changed_with_no_question(local, phone):
    local.run(seating.add_names, local.table, HOST, "Ann Bob")
    phone.tap("s1", "people.rename").type("Cy").tap("ok")
    assert names(local) == ["Cy", "Bob"]


@pytest.mark.parametrize(
    ("before", "answers", "winner"),
    [("玩家1 玩家2", [], "Anne"), ("Ann Bob", ["same"], "Anne"), ("Ann Bob", ["another"], "Ann")],
)
def test_the_whole_list_renames_in_the_same_way(local, phone, before, answers, winner):
    first_wins(local, before)
    phone.tap("lobby", "names").type("Anne, Bob").tap("ok", *answers)
    assert names(local) == ["Anne", "Bob"] and winners(local) == [winner]


def test_the_door_doesnt_offer_another_name_of_someone_who_is_seated(local):
    for typed in ("小北 Bob", "小贝 Bob"):
        local.run(local.table.to_lobby, HOST, local.table.roster.round)
        local.run(seating.set_names, local.table, HOST, typed)
        local.run(last_god, local.table, "s2")
    local.run(local.table.to_lobby, HOST, local.table.roster.round)
    local.run(seating.remove, local.table, HOST, "s1")
    door = local.wire().http
    assert 'value="小北"' in door.get(f"/j/{local.code}").text
    local.run(local.hall.standings.put_merge, local.table.roster.club, "小贝", "小北")
    assert 'value="小北"' not in door.get(f"/j/{local.code}").text
