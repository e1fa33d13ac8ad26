"""神灵战歌 as a life counter. tests/browser/test_counting.py makes the same gestures with real touches."""

import pytest

from companion.games.shenling.screens import layout
from tests.support.rounds import HOST
from tests.support.scenes import SCENES, Clock, Stage
from tests.support.wire import walk, words


@pytest.fixture
def stage(local, monkeypatch):
    """Four gods at 15, who win at 25."""
    return Stage(local, monkeypatch).set(*SCENES["counting"])


def press(phone, key):
    phone.event(phone.find(key), "long_press")
    return phone.sync()


def keep_held(phone, repeats):
    for _ in range(repeats):
        phone.signal("still_down", True)
    return phone.sync()


def lift(phone):
    phone.signal("still_down", False)
    return phone.sync()


def swipe(phone, key, start, end):
    sensor = next(each for each in walk(phone.sync().page) if each.get("key") == f"{key}-swipe")
    phone.event(sensor, "vertical_drag_start", {"l": {"x": 9, "y": start}})
    phone.event(sensor, "vertical_drag_end", {"l": {"x": 9, "y": end}})
    return phone.sync()


def gods(stage):
    return [player.god for player in stage.state.players]


def facings(phone):
    return [each.get("quarter_turns", 0) for each in walk(phone.sync().page) if each["_c"] == "RotatedBox"]


def test_two_phones_hold_at_once_and_each_hold_is_one_step(stage):
    before = stage.table.history.position
    press(stage.one, "s3-god-down")
    press(stage.other, "s4-god-up")
    for _ in range(5):
        keep_held(stage.one, 1)
        keep_held(stage.other, 1)
    assert "−6" in words(stage.one.page) and "+6" in words(stage.other.page)
    lift(stage.one)
    lift(stage.other)
    assert (gods(stage), stage.table.history.position) == ([15, 15, 9, 21], before + 2)


@pytest.mark.parametrize(("way", "energy", "asks"), [("down", 0, "神灵倒下了？"), ("up", 25, "能量达标了？")])
def test_a_hold_stops_at_a_death_or_a_win_and_asks(stage, way, energy, asks):
    lift(keep_held(press(stage.one, f"s4-god-{way}"), 30))
    assert gods(stage)[3] == energy and asks in stage.one.text
    assert (len(stage.state.living), stage.state.ending) == (4, None)


def test_a_hold_stops_at_a_win_that_another_phone_has_brought_nearer(stage):
    keep_held(press(stage.one, "s4-god-up"), 7)
    swipe(stage.other, "s4-god", 60, 10)
    lift(stage.one)
    assert gods(stage)[3] == 20
    stage.clock.wait(1)
    stage.one.tap_once("echo-more")
    assert gods(stage)[3] == 25


def test_a_hold_ends_with_its_finger_its_connection_or_its_game(stage):
    one = stage.one
    keep_held(lift(keep_held(press(one, "s1-god-down"), 2)), 4)
    keep_held(press(one, "s2-god-down"), 1).touch([5, 5])
    keep_held(one, 4)
    keep_held(press(one, "s3-god-down"), 2).enter(one.route)
    lift(keep_held(one, 4))
    assert gods(stage) == [12, 13, 15, 15]
    press(one, "s4-god-down")
    stage.local.run(stage.table.to_lobby, HOST, stage.table.roster.round)
    assert lift(keep_held(one, 1)).find("start")


def test_a_swipe_is_five_and_joins_the_run_of_taps(stage):
    one = swipe(swipe(stage.one, "s4-god", 10, 60), "s4-god", 10, 60).tap_once("s4-god-up")
    assert gods(stage)[3] == 6 and "−9" in words(stage.other.sync().page)
    swipe(swipe(one, "s4-god", 10, 14), "s4-god", "far", None)
    assert gods(stage)[3] == 6
    one.tap("undo")
    assert gods(stage)[3] == 15


def test_a_personal_phone_is_upright_until_it_is_laid_flat(stage):
    one = stage.one
    assert facings(one) == [0] * 4
    assert facings(one.tap("menu", "flat")) == [layout.LEFT, layout.RIGHT, layout.RIGHT, layout.LEFT]
    assert {"flat": True} in one.signals and facings(stage.other) == [0] * 4
    one.enter(one.route).signal("flat", True)
    assert any(facings(one))


@pytest.mark.parametrize(("size", "turned"), [((360, 640), True), ((640, 360), True), ((1280, 720), False)])
def test_a_screen_that_everyone_shares_lies_flat_unless_it_is_a_laptop(local, size, turned):
    host = local.host(size=size).tap("game-shenling", "count-2", "start")
    assert facings(host) == [0, layout.TOP if turned else 0]


@pytest.mark.parametrize("count", [2, 6])
def test_three_taps_lead_from_a_hosts_first_screen_to_counting_and_names_can_follow(
    local, monkeypatch, count
):
    clock, host = Clock(monkeypatch), local.host(size=(360, 640))
    for key in ("game-shenling", f"count-{count}", "start"):
        clock.wait(1)
        assert not host.tap_once(key).is_doubted
    assert len(facings(host)) == count and not any(each.get("key") == "question" for each in walk(host.page))
    clock.wait(1)
    host.tap_once("s2-god-down").tap("seat-s2", "rename").type("阿芳").tap("ok", "back")
    assert "阿芳、神灵 14" in host.text


@pytest.mark.parametrize("count", range(2, 7))
@pytest.mark.parametrize(("width", "height"), [(360, 420), (370, 312)])
def test_the_foot_of_every_flat_tile_is_at_an_edge_of_the_screen(count, width, height):
    for each in layout.tiles(count, width, height, wide=height < width, flat=True):
        to_edge = {
            layout.BOTTOM: height - each.top - each.height,
            layout.LEFT: each.left,
            layout.TOP: each.top,
            layout.RIGHT: width - each.left - each.width,
        }
        assert to_edge[each.turns] == pytest.approx(layout.EDGE)
