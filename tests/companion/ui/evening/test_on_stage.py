"""The recap, the standings, the history and what is shown to all, in the table screen's own layouts."""

import re

import pytest

from companion.ui import theme
from companion.ui.player_colours import player_colours
from tests.support import rounds, stories
from tests.support.local import NAMES
from tests.support.reading.layout import Layout
from tests.support.rounds import seat_people
from tests.support.wire import walk, words


def drawn(wire, text):
    return next(each for each in walk(wire.sync().page) if each.get("value") == text)


def faults(wire):
    """It also has the whole screen, and not a phone's column."""
    assert any(str(each.get("key")).startswith("whole") for each in walk(wire.sync().page))
    return Layout(wire.page["views"][0]["controls"][0], theme.LARGE_TEXT).faults


@pytest.mark.parametrize("language", ["zh-CN", "en"])
def test_each_part_of_a_recap_and_the_standings_fit_the_screen(local, language):
    rounds.long_round(seat_people(local.table, NAMES), 1)
    screen = local.host(language=language).tap("recap").see("Alexandra")
    assert [faults(screen.tap(f"tab{each}")) for each in range(5)] == [[]] * 5
    assert not faults(screen.tap("replay", "replay-next"))
    assert not faults(screen.tap("replay-end", "back", "scores"))


def test_the_other_games_recap_has_a_chart_for_each_god(local):
    stories.gods_story(seat_people(local.table, NAMES[:6]))
    screen = local.host().tap("recap").see("喆堃 获胜")
    assert sum("每回合的能量" in each for each in words(screen.page)) == 6 and not faults(screen)


def test_a_recap_names_everyone_in_their_own_colour_on_both_kinds_of_screen(local):
    stories.spy_story(seat_people(local.table, NAMES[:5]), "fengsheng")
    names = local.table.roster.names
    for size in ((1280, 720), (360, 640)):
        page = local.host(size=size).tap("recap").page
        inks = {(each.get("value"), each.get("color")) for each in walk(page)}
        assert {(names[seat], each.bright) for seat, each in player_colours(names).items()} <= inks


def test_a_long_timeline_opens_at_its_end_and_pages_back_to_the_first_move(local):
    rounds.long_round(seat_people(local.table, NAMES), 1)
    screen = local.host().tap("recap").see("时间线").tap("fs.recap_tab.timeline")

    def moves():
        return next(each for each in words(screen.page) if re.match(r"第 \d+ 回合：", each)).split(" / ")

    pages = [moves()]
    while screen.tap("earlier") and moves() != pages[-1]:
        pages.append(moves())
    assert pages[0][-1].endswith("决胜一步") and pages[-1][0].startswith("第 1 回合")
    assert len(pages) > 1 and sum(map(len, pages)) == 63


def test_a_shown_ruling_has_a_huge_verdict_and_a_card_for_each_play(local):
    asker, *_ = local.seat(3)
    local.run(rounds.dealt, local.table)
    screen = local.host()
    asker.tap("fs.ask.open", NAMES[2], "截获", NAMES[1], "识破", NAMES[0], "识破", "fs.ask.share")
    assert drawn(screen, f"情报归{NAMES[2]}")["size"] > theme.DISPLAY
    cards = next(each for each in walk(screen.page) if each.get("key") == "plays")["controls"]
    assert [words(each) for each in cards] == [
        [NAMES[2], "截获", "生效"],
        [NAMES[1], "识破", "被识破"],
        [NAMES[0], "识破", "生效"],
    ]
    assert not faults(screen)
    assert screen.tap("fs.ask.drop") and local.table.spotlight is None


def test_a_shown_entry_and_the_history_take_the_whole_screen(local):
    asker, *_ = local.seat(3)
    local.run(rounds.dealt, local.table)
    local.run(rounds.give, local.table, "s2", "red")
    screen = local.host()
    asker.tap("lookup").type("锁了还能被截吗").tap("put_up")
    assert drawn(screen, "锁定了还能被截获吗")["size"] == theme.DISPLAY and not faults(screen)
    assert not faults(screen.tap("take_down", "history").see("共 1 份"))
