import itertools
import re

import pytest

from companion.games.shenling.box import printed_box
from companion.games.shenling.screens import SCREENS, layout, tile
from companion.house.model import House
from companion.lookup.library import library_for
from companion.ui import theme
from rules.shenling import commands as c
from rules.shenling.box import PHASES
from rules.shenling.state import Options
from tests.rules.shenling.random_play import GAME
from tests.support.rounds import HOST
from tests.support.wire import walk, words

pytestmark = pytest.mark.slow


def lobby(local, count=3):
    phones = local.seat(count)
    return local.host().tap("lobby.settings", "shenling", "s1"), *phones


def playing(local, count=3, *options):
    """The table screen and the phones, with the set-up list put away. The first phone has the turn."""
    host, *phones = lobby(local, count)
    host.tap(*options, "done", "start")
    return [each.tap("play") for each in (host, *phones)]


def state(local):
    return local.table.history.state


def press(wire, key, times):
    """As fast as a thumb: every tap is aimed at the button as it was first drawn."""
    button = wire.find(key)
    for _ in range(times):
        wire.event(button)
        wire.sync()
    return wire


def test_the_lobby_sets_the_numbers_within_their_bounds(local):
    host, phone, _ = lobby(local, 2)
    press(host, "神灵初始能量 +1", 10)
    press(host, "神殿初始能量 −1", 7)
    assert "获胜能量要高于初始的 25 点" in host.tap("race").text
    assert "获胜能量要高于" not in host.tap("获胜能量 +1", "draw_twice").text
    assert "只有房主" in phone.tap("lobby.settings", "神灵初始能量 −1").text
    host.tap("done", "start")
    assert state(local).options == Options(
        god_energy=25, temple_energy=0, race=True, race_energy=26, draw_twice=True
    )
    assert "喆堃、神灵 25，神殿 0" in phone.text


def test_the_setup_list_is_ticked_together_and_then_goes(local):
    host, one, other = lobby(local, 2)
    host.tap("done", "start")
    one.tap("deck", "sl.setup.name", "god_name").type("雅典娜").tap("ok", "back", "warriors")
    assert "雅典娜" in other.text
    other.tap("gods")
    assert all("摆牌清单" not in each.text for each in (host, one, other))
    assert "每人十张" in one.tap("menu", "sl.setup.title").text


def test_the_setup_list_never_holds_up_play_or_comes_back(local):
    host, phone, _ = lobby(local, 2)
    host.tap("done", "start")
    assert "摆牌清单" in phone.text
    assert "摆牌清单" not in phone.tap("s2-god-down").text
    assert "摆牌清单" not in phone.tap("s2-god-up").text


def test_a_run_of_taps_is_one_step_with_its_total_on_show(local):
    _, one, other, _ = playing(local)
    press(one, "s2-god-down", 5).tap("s2-god-up")
    assert {"陳曉東、神灵 11，神殿 5", "−4", "陳曉東的神灵 15 → 11"} <= set(words(other.sync().page))
    one.tap("s2-temple-up")
    assert "+1" in words(other.sync().page) and "−4" not in words(other.page)
    assert "陳曉東、神灵 15，神殿 5" in other.tap("undo", "undo").text
    assert other.find("undo") is None


def test_no_tap_is_lost_while_the_turn_passes_and_numbers_change(local):
    _, one, other, _ = playing(local)
    button = one.find("s2-god-down")
    other.tap("end", "s2-temple-down")
    for _ in range(12):
        one.event(button)
    assert "陳曉東、神灵 3，神殿 4" in one.text


def test_two_people_entering_one_hit_are_asked(local):
    _, one, other, _ = playing(local)
    one.tap("s3-god-down")
    assert "喆堃 刚刚记过" in other.tap("s3-god-down").text
    assert state(local).player("s3").god == 14


def test_a_god_at_zero_is_out_only_once_confirmed_and_the_last_one_wins(local):
    host, one, other, _ = playing(local)
    assert "陳曉東 的神灵能量降到了 0" in press(one, "s2-god-down", 17).text
    other.tap("take-back")
    assert (state(local).player("s2").god, host.find("confirm")) == (1, None)
    one.tap("s2-god-down")
    other.tap("confirm")
    assert "陳曉東、出局" in one.text and one.find("s2-god-down") is None
    press(one, "s3-god-down", 15).tap("confirm")
    assert {"喆堃 获胜", "最后一位屹立的神灵"} <= set(words(other.sync().page))
    assert host.find("again") and not one.find("s1-god-up")


def test_reaching_the_winning_energy_is_confirmed_too(local):
    _, one, other, _ = playing(local, 3, "race")
    assert "喆堃 的神灵有 27 点能量" in press(one, "s1-god-up", 12).text
    assert "喆堃、神灵 24" in other.tap("take-back").text
    one.tap("s1-god-up")
    assert "率先达到 25 点能量" in one.tap("confirm").text


def test_a_name_that_is_easily_hit_by_mistake_asks_before_it_takes_the_turn(local):
    _, one, *_ = playing(local, 6)
    one.tap("turn-s3")
    assert state(local).turn == "s1"
    one.tap("ok")
    assert state(local).turn == "s3"


def test_phases_are_stepped_picked_or_skipped_and_a_name_gives_the_turn(local):
    _, one, other, _ = playing(local)
    for phase in printed_box().phases[1:]:
        assert phase.name.zh in words(one.tap("phase").page)
    assert one.find("phase") is None
    assert "轮到你了" in other.tap("end").text
    assert "剩下的手牌全部弃掉" in other.tap("turn", "弃牌").text
    one.tap("turn-s3", "ok")
    assert (state(local).turn, state(local).phase) == ("s3", "prepare")


def test_notes_are_the_owners_and_come_back_in_their_prepare_phase(local):
    _, one, other, _ = playing(local)
    other.tap_seat("陳曉東").tap("spirit_note").type("抽一张 {x}\n再弃一张").tap("ok")
    other.tap("spirit_note", "ok", "back")
    assert one.tap_seat("陳曉東").find("spirit_note") is None and "再弃一张" in one.text
    assert "英灵：" not in one.tap("back").text
    assert "英灵：抽一张 {x} 再弃一张" in one.tap("end").text
    assert "英灵：" not in one.tap("phase").text


def test_coins_are_added_spent_and_lost_with_the_turn(local):
    _, one, other, _ = playing(local, 3, "track_cost")
    press(one, "cost+1", 3).tap("purse", "cost+10", "sl.cost.recruit")
    assert "翻牌补回六种" in one.text
    assert "需要 14 费，只剩 13 费" in one.tap("sl.cost.dearer", "price-14").text
    assert "翻牌补回六种" not in one.tap("servant").text
    one.tap("price-11")
    assert {"本回合还有 2 费", "招募的牌放到自己的抽牌堆顶"} <= set(words(other.sync().page))
    assert "侍从（11 费）" in one.tap("recruit").text
    assert "没用完的 2 费作废" in other.tap("end").text
    assert "本回合还有 0 费" in one.text and one.find("price-0") is None


def test_someone_goes_home_and_comes_back(local):
    _, one, other, _ = playing(local)
    other.tap_seat("喆堃").tap("sl.leave", "ok")
    assert {"喆堃、离场", "轮到你了"} <= set(words(other.page))
    assert "喆堃、神灵 15" in one.tap_seat("喆堃").tap("sl.reinstate").text


def test_the_host_ends_by_hand_and_the_recap_draws_each_seats_energy(local):
    host, one, *_ = playing(local)
    press(one, "s2-god-down", 4).tap("end", "s2-god-up", "end")
    assert one.tap("menu").find("手动判定胜负") is None
    host.tap("menu", "sl.by_hand.title", "s1", "s3", "sl.by_hand.yes")
    text = one.tap("back", "recap").text
    assert "喆堃、小美😀 获胜" in text and "陳曉東 的神灵每回合的能量：11、12、12" in text
    assert "15 → 12" in text and "15 → 15" not in text and "5 → 5" not in text
    assert sum(control["_c"] == "Image" for control in walk(one.page)) == 3


def test_a_watcher_only_looks(local):
    _, one, *_ = playing(local, 3, "track_cost")
    press(one, "s2-god-down", 15)
    watcher = local.wire()
    watcher.enter(watcher.http.post(f"/j/{local.code}/back").url.path)
    assert "陳曉東、神灵 0" in watcher.text
    keys = {button["key"] for button in watcher.buttons()}
    assert keys == {"menu", "qr", "lookup", "log", "turn", "seat-s1", "seat-s2", "seat-s3"}
    assert watcher.tap_seat("喆堃").find("god_name") is None
    assert "你在观战，不能操作" in watcher.tap("back", "turn", "s3").text


@pytest.mark.parametrize("language", ["zh-CN", "en"])
@pytest.mark.slow
def test_every_button_of_six_seats_says_what_it_does(local, language):
    one, *_ = local.seat(6, language=language)
    local.host().tap("lobby.settings", "term.shenling", "track_cost", "done", "start")
    texts = (
        [node.get("label") or node.get("semantics_label") or node.get("value") for node in walk(button)]
        for button in one.tap("play").buttons()
    )
    labels = [next(filter(None, each)) for each in texts]
    assert len(set(labels)) == len(labels) > 6 * 5
    assert all(re.search(r"[^\W\d]", label) for label in labels)


def test_every_help_button_opens_an_entry(local):
    host, *_ = lobby(local, 2)
    library = library_for(House())

    def follow_all():
        entries = [each["key"] for each in host.buttons() if each["key"].startswith("about-")]
        for key in entries:
            assert library.entry("shenling", key.removeprefix("about-")).title.zh in host.tap(key).text
            host.tap("back")
        return len(entries)

    found = [follow_all()]
    for way in (["完成", "start"], ["play", "turn"], ["back", "seat-s1"]):
        host.tap(*way)
        found.append(follow_all())
    assert found == [3, 1, 6, 5]


def test_suggestions_are_entries_and_follow_the_phase():
    begun = GAME.apply(GAME.start(printed_box(), Options(), "AB", "A", ()).state, c.EndTurn(), HOST).state
    views = [GAME.view(begun.but(phase=phase), None) for phase in PHASES]
    assert [SCREENS.suggestions(view)[0] for view in views] == [f"phase-{phase}" for phase in PHASES]
    for view in (None, *views, GAME.view(begun.but(ending="by_hand"), None)):
        assert all(library_for(House()).entry("shenling", each) for each in SCREENS.suggestions(view))


@pytest.mark.parametrize("count", GAME.seats)
@pytest.mark.parametrize("space", [(360, 384), (360, 424), (530, 402)], ids=["short", "phone", "laptop"])
@pytest.mark.parametrize("flat", [False, True])
def test_tiles_go_counter_clockwise_from_the_bottom_with_room_for_their_buttons(count, space, flat):
    tiles = layout.tiles(count, *space, wide=space[0] > 500, flat=flat)
    assert len(set(tiles)) == count and tiles[0].top == max(each.top for each in tiles)
    centres = [(each.left + each.width / 2, each.top + each.height / 2) for each in (*tiles, tiles[0])]
    turning = sum(x1 * y0 - x0 * y1 for (x0, y0), (x1, y1) in itertools.pairwise(centres))
    assert turning > 0 or count == 2
    for each in tiles:
        _, *counters = tile.sizes_in(each)
        assert min(min(width / 2, height) for width, height in counters) >= theme.TOUCH - 1e-6
