import pytest

from companion import seating
from companion.seating.listing import joined_names, split_names
from rules.core.model import Actor, Refusal

HOST = Actor(host=True)


@pytest.fixture
def table(hall):
    return hall.open("screen")


def playing(table):
    return [table.roster.names[seat] for seat in table.roster.players]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("甲 乙\u3000丙", "甲|乙|丙"),
        ("甲，乙、丙 丁；戊。", "甲|乙|丙|丁|戊"),
        (" Ann Bob  Cy\n", "Ann|Bob|Cy"),
        ("Mary Ann, Bob\r\n\r\n老王 Cy,", "Mary Ann|Bob|老王|Cy"),
        ("1. 小明 2.小红\n3、Mary Ann", "小明|小红|Mary Ann"),
        ("@小明\u2005@小红", "小明|小红"),
        ("玩家1、玩家2、Player 3, 007, a@b", "玩家1|玩家2|Player 3|007|a@b"),
        ("1、2、3", "1|2|3"),
    ],
)
def test_a_list_is_read_as_people_type_it_and_read_back_the_same(typed, names):
    assert split_names(typed) == names.split("|") == split_names(joined_names(names.split("|")))


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("丁 戊 丁", "name_taken"),
        (" ，\u200b、", "name_empty"),
        ("丁 " + "长" * 13, "listed_too_long"),
        ("a b c d e f g h i j", "table_full"),
        ("丁 " * 600, "list_too_long"),
    ],
)
@pytest.mark.parametrize("change", [seating.add_names, seating.set_names])
def test_a_bad_list_changes_nothing(table, change, typed, code):
    seating.add_names(table, HOST, "甲 乙 丙")
    with pytest.raises(Refusal, match=code):
        change(table, HOST, typed)
    assert playing(table) == ["甲", "乙", "丙"]


def test_a_retyped_list_keeps_the_seats_of_those_who_stay(table, restart):
    seating.set_names(table, HOST, "甲 乙 丙")
    seating.pick_first(table, HOST, "s2")
    seating.set_names(table, HOST, "丙 丁 甲")
    roster = restart().find_typed(table.roster.code).roster
    assert list(roster.names.items()) == [("s3", "丙"), ("s4", "丁"), ("s1", "甲")] and roster.first is None


def test_a_count_fills_up_with_numbers_and_loses_no_name(table):
    seating.pick_game(table, HOST, "shenling")
    seating.add_names(table, HOST, "甲 P1 丙")
    seating.set_player_count(table, HOST, 2, "P{}".format)
    assert playing(table) == ["甲", "P1"]
    seating.set_player_count(table, HOST, 4, "P{}".format)
    assert playing(table) == ["甲", "P1", "丙", "P2"]


def test_a_count_never_unseats_a_phone(table):
    seating.pick_game(table, HOST, "shenling")
    for name in "甲乙丙":
        seating.join(table, name, name)
    with pytest.raises(Refusal, match="more_phones"):
        seating.set_player_count(table, HOST, 2, str)
