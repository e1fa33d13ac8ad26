"""The board on a laptop, TV or tablet."""

import itertools

import pytest

from companion.games.intel.screens import seat
from companion.games.intel.screens.shared.parts import Badge
from companion.games.intel.screens.shared.pieces import FILL
from companion.games.intel.screens.table_screen import geometry
from companion.ui import ring, theme
from companion.ui.player_colours import PALETTE
from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.box import COLOURS, DECISIVE
from tests.support import rounds
from tests.support.later_boxes import give, play
from tests.support.local import NAMES
from tests.support.reading.layout import Layout
from tests.support.scenes import SCENES, Clock, Stage
from tests.support.wire import walk, words

SIZES = [(1280, 720), (1920, 1080), (3840, 2160), (1024, 768), (1366, 650), (940, 560), (2560, 1080)]
SIZES += [(768, 1024), (720, 880), (820, 1180), (1080, 1920)]


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    return min(across, min(one.bottom, other.bottom) - max(one.top, other.top)) > 0


def is_inside(inner, outer):
    return outer.inset(-0.01).holds(inner.left, inner.top) and outer.inset(-0.01).holds(
        inner.right, inner.bottom
    )


@pytest.mark.parametrize(
    ("size", "foot"), [*((size, 0) for size in SIZES), ((1280, 720), 52), ((1024, 768), 52)]
)
def test_nothing_overlaps_or_leaves_the_screen(size, foot):
    room = geometry.below_bar(*size, foot)
    for count in range(2, 10):
        plan = geometry.plan(count, room)
        parts = [*plan.tiles, plan.middle, plan.dock]
        assert len(plan.tiles) == count and all(is_inside(each, room) for each in parts)
        assert not [pair for pair in itertools.combinations(parts, 2) if overlap(*pair)], count
        cells = [plan.inside.cell(colour, index) for colour in COLOURS for index in range(DECISIVE)]
        assert all(is_inside(each, geometry.Rect(0, 0, *plan.tiles[0][2:])) for each in cells)
        assert not any(overlap(each, plan.inside.caption) for each in cells)
        assert min(cells[0].width, cells[0].height) >= 33


@pytest.mark.parametrize("size", [(1280, 720), (768, 1024)])
def test_tiles_go_anticlockwise_as_on_a_phone(size):
    for count in range(3, 10):
        plan = geometry.plan(count, geometry.below_bar(*size))
        spokes = [complex(*each.centre) - complex(*plan.middle.centre) for each in plan.tiles]
        assert spokes[0].imag > 0
        assert all((after / before).imag < 0 for before, after in itertools.pairwise(spokes))


def keyed(screen, key):
    return next((each for each in walk(screen.sync().page) if each.get("key") == key), None)


def slots(screen, seat_id, kind):
    keys = (str(each.get("key")) for each in screen.buttons())
    return [key.removeprefix(f"{kind}-{seat_id}-") for key in keys if key.startswith(f"{kind}-{seat_id}-")]


def dealt(local, count=4, **options):
    phones = local.seat(count)
    local.run(lambda: rounds.dealt(local.table, **options))
    return local.host(), phones


def third_black(local):
    give(local, "s2", "black", "black")
    play(local, c.RecordIntel(seat="s2", intel="black", sender="s1"), by=Actor(seat="s2"))


def test_a_large_screen_is_a_stage_with_or_without_a_seat_and_a_phone_never_is(local):
    sizes = {(1280, 720): True, (768, 1024): True, (932, 430): False, (430, 932): False}
    screens = [local.wire(size=size).sit(local.code, name) for size, name in zip(sizes, NAMES, strict=False)]
    local.run(rounds.dealt, local.table)
    assert [bool(slots(each, "s2", "empty")) for each in screens] == list(sizes.values())
    assert keyed(screens[0], "hold") and screens[0].find("skills")
    assert len(slots(local.host(), "s2", "empty")) == 9


def test_a_slot_is_drawn_where_the_plan_says(local):
    screen, _ = dealt(local, 6)
    plan = geometry.plan(6, geometry.below_bar(1280, 720))
    tile = keyed(screen, "tile2")
    cell = next(each for each in walk(tile) if each.get("key") == "blue1")
    assert "empty-s3-blue-1" in [each.get("key") for each in walk(cell)]
    centre = [
        tile[edge] + cell[edge] + cell[size] / 2 for edge, size in (("left", "width"), ("top", "height"))
    ]
    (x, y), (left, top, *_) = plan.inside.cell("blue", 1).centre, plan.tiles[2]
    assert (centre[0], centre[1] + plan.room.top) == pytest.approx((left + x, top + y), abs=0.5)


def test_one_tap_on_an_empty_slot_records_intel_from_whoever_is_playing(local):
    screen, phones = dealt(local)
    screen.frames.clear()
    screen.tap_once("empty-s3-blue-2")
    (card,) = local.table.history.state.deliveries
    assert (card.to, card.intel, card.sender, card.how) == ("s3", "blue", "s1", "sent")
    assert slots(screen, "s3", "filled") == ["blue-0"] and len(slots(screen, "s3", "empty")) == 8
    assert f"轮到 {NAMES[1]}" in screen.text and "0 红 1 蓝 0 黑" in phones[0].text


def test_a_slot_asks_before_it_records_what_a_phone_has_just_recorded(local):
    screen, phones = dealt(local)
    phones[2].tap("take-red")
    screen.tap_once("empty-s3-red-1")
    assert screen.find("echo-same") and local.table.history.state.player("s3").intel == ("red",)


def test_a_double_tap_on_a_slot_records_once_and_opens_nothing(local, monkeypatch):
    clock = Clock(monkeypatch)
    screen, _ = dealt(local)
    screen.tap_once("empty-s3-red-0", (700, 120))
    clock.wait(0.2)
    screen.tap_once("filled-s3-red-0", (700, 120))
    assert local.table.history.state.player("s3").intel == ("red",) and not screen.find("close")


def test_a_filled_slot_opens_its_own_intel_and_a_name_its_seat(local):
    screen, _ = dealt(local)
    play(local, *(c.RecordIntel(seat="s3", intel="red", sender=sender) for sender in ("s1", "s2")))
    screen.tap("filled-s3-red-1", "blue")
    cards = local.table.history.state.deliveries
    assert [(each.sender, each.intel) for each in cards] == [("s1", "red"), ("s2", "blue")]
    assert screen.tap("seat-s3").find("delivery-1")


def test_a_filled_slot_tells_only_its_colour_when_the_history_is_off(local):
    screen, _ = dealt(local, history=False)
    play(local, c.RecordIntel(seat="s3", intel="red", sender="s1"))
    assert NAMES[0] not in screen.tap("filled-s3-red-0").text
    screen.tap("black")
    assert local.table.history.state.player("s3").intel == ("black",)


def test_two_colours_fill_both_rows_and_the_deciding_slot_says_so(local):
    screen, _ = dealt(local)
    give(local, "s2", "red_black", "red")
    assert slots(screen, "s2", "filled") == ["red-0", "red-1", "black-0"]
    marked = lambda key: words(screen.find(key))[1:]  # noqa: E731
    assert marked("empty-s2-red-2") == ["胜"] and marked("empty-s2-black-2") == []
    give(local, "s2", "black")
    assert marked("empty-s2-black-2") == ["亡"]


def test_intel_beyond_the_last_slot_is_counted_on_it(local):
    screen, _ = dealt(local)
    loser = next(each.seat for each in local.table.history.state.players if each.identity == "bureau")
    local.run(rounds.give, local.table, loser, *["red"] * 5)
    assert words(screen.find(f"filled-{loser}-red-2"))[1:] == ["5"]


def test_a_watcher_can_record_nothing(local):
    dealt(local)
    give(local, "s2", "red")
    watcher = local.wire(size=(1280, 720))
    watcher.enter(watcher.http.post(f"/j/{local.code}/back").url.path)
    assert watcher.find("seat-s2") and not slots(watcher, "s2", "empty") + slots(watcher, "s2", "filled")


def test_a_fatal_card_is_asked_about_in_the_middle_with_every_seat_in_sight(local):
    screen, _ = dealt(local, 9)
    third_black(local)
    middle = keyed(screen, "middle")
    assert "第三张黑" in "".join(words(middle)) and "确认死亡" in words(keyed(screen, "answers"))
    assert keyed(screen, "answers") in walk(middle) and not screen.find("turn")
    assert all(screen.find(f"seat-s{number}") for number in range(1, 10))
    assert words(screen.find("empty-s2-black-2"))[1:] == ["?"]
    identity = local.table.history.state.player("s2").identity
    screen.tap("fs.pending.confirm_death")
    stamp = next(each for each in walk(keyed(screen, "stamp"), hidden=True) if "value" in each)
    assert stamp["value"] == {"underground": "潜伏战线", "bureau": "军情处", "drifter": "打酱油的"}[identity]
    assert not slots(screen, "s2", "empty")


def test_the_place_for_answers_holds_no_other_button_and_never_moves(local, monkeypatch):
    screen = local.host()
    stage, places = Stage(local, monkeypatch), set()
    for name in ("a turn", "guide", "a stack", "a card that could win", "a claim", "a declared win"):
        stage.set(*SCENES[name][:2], phones=[screen])
        answers = keyed(screen, "answers")
        places.add((answers["top"], answers["height"]))
        has_buttons = any(each.get("on_click") for each in walk(answers))
        assert has_buttons == bool(keyed(screen, "question")), name
    assert len(places) == 1


def test_nine_names_to_choose_from_fit_the_question_whole(local):
    screen, _ = dealt(local, 9)
    third_black(local)
    question = keyed(screen.tap("change-sender"), "question")
    heights = [each["controls"][0].get("height") for each in walk(question) if each["_c"] == "Row"]
    assert len(heights) == 3 and sum(heights) + 60 <= question["height"]
    assert not Layout(screen.page["views"][0]["controls"][0], theme.LARGE_TEXT).faults


def test_a_player_has_one_colour_on_the_stage_and_on_every_phone(local):
    screen, phones = dealt(local)
    for each in (screen, *phones):
        name = next(text for text in walk(each.find("seat-s3")) if text.get("value") == NAMES[2])
        assert name["color"] == PALETTE[2].bright
    grounds = {each.get("bgcolor") for each in walk(keyed(screen, "tile2"))}
    assert PALETTE[2].deep in grounds and not grounds & set(FILL.values())


@pytest.mark.parametrize("room", [(360, 382), (320, 310), (318, 224), (370, 264), (574, 294)])
def test_a_phones_seats_keep_apart_without_being_scaled(room):
    shape = ring.fitted(*room, seat.WIDTH, seat.HEIGHT)
    history = geometry.Rect(room[0] - 52, room[1] - 54, 48, 48)
    for count in range(2, 10):
        width, height = shape.seat_width, shape.seat_height
        seats = [geometry.Rect(x - width / 2, y - height / 2, width, height) for x, y in shape.places(count)]
        assert all(is_inside(each, geometry.Rect(0, 0, *room)) for each in seats)
        assert not [pair for pair in itertools.combinations([*seats, history], 2) if overlap(*pair)], count


def test_badges_that_would_reach_the_next_seat_take_a_second_row_and_then_a_count():
    badges = [Badge(text) for text in ("潜伏战线", "待确认", "锁定", "调离", "可响应")]
    rows = seat.in_two_rows(badges, seat.WIDTH)
    assert [[each.text for each in row] for row in rows] == [["潜伏战线"], ["待确认", "+3"]]


def test_a_receipt_costs_the_stage_and_a_phone_few_bytes(local):
    screen, phones = dealt(local, 9)
    for number in (3, 4):
        for each in (screen, phones[6]):
            each.sync().frames.clear()
        play(local, c.RecordIntel(seat=f"s{number}", intel="blue", sender=f"s{number - 2}"))
    sizes = [sum(map(len, each.sync().frames)) for each in (screen, phones[6])]
    assert min(sizes) > 0 and max(sizes) <= 3000


def test_a_death_is_told_in_the_middle_and_not_over_the_tiles(local):
    screen, _ = dealt(local)
    third_black(local)
    screen.tap("fs.pending.confirm_death")
    assert "死亡" in "".join(words(keyed(screen, "answers"))) and not keyed(screen, "toast")


def test_a_low_window_still_says_whose_turn_it_is(local):
    dealt(local)
    screen = local.host(size=(1000, 560))
    assert screen.find("turn")["height"] >= 30
