"""A seat shows its intel as shapes, and who is one from dying or winning."""

import itertools

from companion.games.intel.screens import seat
from companion.games.intel.screens.shared.pieces import FILL
from companion.ui.ring import Ring
from rules.intel import commands as c
from tests.support import rounds
from tests.support.later_boxes import give, play
from tests.support.wire import walk, words


def dealt(local):
    phone = local.seat(4)[0]
    local.run(rounds.dealt, local.table)
    return phone


def tile(phone, key):
    return next(each for each in walk(phone.sync().page) if each.get("key") == f"seat-{key}")


def shapes(phone, key):
    drawn = (each for each in walk(tile(phone, key)) if each.get("width", 99) < 20)
    return [each.get("bgcolor") or each["gradient"]["colors"] for each in drawn]


def test_each_intel_is_one_shape_and_a_screen_reader_hears_the_counts(local):
    phone = dealt(local)
    give(local, "s2", "black", "red_blue", "red")
    assert shapes(phone, "s2") == [FILL["red"], [FILL["red"], FILL["blue"]], FILL["black"]]
    assert shapes(phone, "s3") == []
    assert "2 红 1 蓝 1 黑、差一红" in "".join(words(tile(phone, "s2")))
    give(local, "s2", "black")
    assert "差一红、危险" in "".join(words(tile(phone, "s2")))


def test_intel_with_no_colour_shows_at_its_seat_until_it_has_one(local):
    phone = dealt(local)
    play(local, c.Adopt(steps=(c.PutIntel(method="cipher", at="s3"),)))
    assert "颜色未明" in "".join(words(tile(phone, "s3"))) and len(shapes(phone, "s3")) == 1
    play(local, c.RecordIntel(seat="s3", intel="blue"))
    assert shapes(phone, "s3") == [FILL["blue"]]


def test_nine_seats_keep_apart_in_what_a_small_phone_leaves_them():
    places = Ring(360, 382, seat.WIDTH, seat.HEIGHT).places(9)
    for (x, y), (other_x, other_y) in itertools.combinations(places, 2):
        assert abs(x - other_x) >= seat.WIDTH or abs(y - other_y) >= seat.HEIGHT
