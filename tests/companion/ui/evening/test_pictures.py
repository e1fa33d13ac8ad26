"""What the pictures say. tests/browser/test_taking_home.py draws them."""

import pytest

from companion import seating
from companion.games.screens import screens_of
from companion.tables import evening
from companion.text import LANGUAGES, Text
from rules.intel import commands as c
from rules.shenling.commands import EndByHand
from tests.support import rounds, stories
from tests.support.rounds import HOST, seat_people

ZH = Text("zh")


@pytest.fixture
def table(hall):
    return hall.open(None)


def told(table, language="zh"):
    game = table.roster.game
    return screens_of(game).poster(Text(language, game), *evening.recap(table, table.roster.round))


def pictures(phone):
    return [signal["show_picture"]["poster"] for signal in phone.sync().signals if "show_picture" in signal]


@pytest.mark.parametrize(
    ("game", "bureau"), [("fengsheng", "军情处"), ("zailin", "军情"), ("diezhan", "特工机关")]
)
def test_a_recap_says_who_won_and_why_who_was_who_and_the_story(table, game, bureau):
    sides = stories.spy_story(seat_people(table, "ABCDEFG"), game)
    (spy, victim, _), winners = (
        [table.roster.names[each] for each in sides[side]] for side in ("underground", "bureau")
    )
    poster = told(table)
    who, story, mentions = poster.chapters
    assert (poster.stamp, poster.headline) == (f"{bureau}胜利", "、".join(winners))
    assert poster.reasons == (f"{winners[0]} 集齐了三张蓝色情报",)
    assert [(each.name, each.band) for each in who.people if each.won] == [(name, bureau) for name in winners]
    assert sorted(each.name for each in who.people) == list("ABCDEFG") and all(
        each.detail for each in who.people
    )
    assert [each.name for each in who.people if each.out] == [victim]
    assert story.events[-2].text.startswith(f"{victim} 死")
    assert [each.text for each in story.events if each.decisive] == [f"决胜一步：{winners[0]} 得到蓝色情报"]
    assert [each.text for each in mentions.events] == [
        f"{winners[1]} 给队友送去 3 张本方颜色的情报",
        f"{spy} 给队友送去 3 张黑色情报",
    ]
    assert len({told(table, language).reasons for language in LANGUAGES}) == len(LANGUAGES)


def test_a_long_story_keeps_its_deaths_and_its_deciding_move(table):
    rounds.long_round(seat_people(table, "ABCDEFGHI"), 1)
    events = told(table).chapters[1].events
    assert len(events) <= 7 and events[-1].decisive and sum(" 死" in each.text for each in events) == 2


def test_a_game_that_was_only_dealt_and_that_nobody_won(table):
    rounds.dealt(seat_people(table, "ABC"))
    table.play(HOST, c.EndByHand(winners=()))
    poster = told(table)
    assert (poster.stamp, poster.headline) == ("本局结束", "无人获胜")
    assert [len(each.people + each.events) for each in poster.chapters] == [3, 0, 0]


def test_the_gods_are_ranked_with_their_energy(table):
    stories.gods_story(seat_people(table, "ABC"))
    who, story = told(table).chapters
    assert [(each.name, each.band, each.won or each.out) for each in who.people] == [
        ("A", "能量 15 → 18", "获胜"),
        ("C", "能量 15 → 0", "出局"),
        ("B", "能量 15 → 0", "出局"),
    ]
    assert (who.people[0].curve[0], who.people[0].curve[-1]) == ((0, 15 / 18), (1, 1))
    assert [each.text for each in story.events] == [
        "B 的神殿第一个被摧毁",
        "最重的一击：B 的神灵失去 7 点能量",
        "A 的神灵一回合得到 3 点能量",
        "B 的神灵倒下",
        "C 的神灵倒下",
        "A 获胜",
    ]


def test_gods_who_never_fought(table):
    rounds.begin(seat_people(table, "AB"), "shenling")
    table.play(HOST, EndByHand(winners=()))
    assert [each.text for each in told(table).chapters[1].events] == ["无人获胜"]


def test_only_a_finished_game_has_a_picture_and_only_for_the_phone_that_asks(local):
    one, two, _ = local.seat(3)
    local.run(rounds.underground_win, local.table)
    [picture] = pictures(one.tap("recap", "picture"))
    assert (picture["title"], picture["stamp"]) == ("风声再临", "潜伏战线胜利") and not pictures(two)
    late = two.tap("recap").find("picture")
    local.run(local.table.undo_or_redo, HOST, local.table.history.undo)
    two.event(late)
    assert not pictures(two) and two.find("picture") is None
    assert one.tap("menu", "evening.title").find("picture") is None


def test_the_scores_picture_gives_equals_one_place(local):
    table = seat_people(local.table, "ABCDE")
    seating.pick_game(table, HOST, "shenling")
    for winner in ("s2", "s2", "s1", "s3", "s4"):
        rounds.last_god(table, winner)
    [picture] = pictures(local.host().tap("scores", "picture"))
    podium, players, sides = picture["chapters"]
    assert (picture["headline"], picture["reasons"]) == ("B", ["2 胜 / 5 局"])
    assert [(each["name"], each["band"]) for each in podium["people"]] == [("B", "第一名")]
    assert [each["share"] for each in players["bars"]] == [1, 0.5, 0.5, 0.5, 0] and not sides["bars"]


def test_a_faction_has_its_game_beneath_it_once_there_are_several(local):
    table = seat_people(local.table, "ABCDEF")
    for game in ("fengsheng", "diezhan"):
        stories.spy_story(table, game)
    [picture] = pictures(local.host().tap("scores", "picture"))
    won = {(each["name"], each["detail"]) for each in picture["chapters"][2]["bars"] if each["share"]}
    assert won == {("军情处", "风声再临"), ("特工机关", "风声·谍战篇")}
