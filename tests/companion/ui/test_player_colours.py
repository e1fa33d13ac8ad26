"""Each player has a colour of their own, which can't be taken for intel or for the turn."""

import colorsys
import itertools
import math

from companion.games.intel.screens.shared.pieces import EDGE, FILL
from companion.ui import theme
from companion.ui.player_colours import PALETTE, player_colours


def channels(colour):
    return [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]


def apart(one, other):
    return math.dist(channels(one), channels(other))


def luminance(colour):
    return sum(weight * each**2.2 for weight, each in zip((0.21, 0.72, 0.07), channels(colour), strict=True))


def test_no_colour_is_red_blue_or_gold():
    for colour in itertools.chain(*PALETTE):
        hue, saturation, _ = colorsys.rgb_to_hsv(*channels(colour))
        assert saturation < 0.15 or 18 < hue * 360 < 195 or 250 < hue * 360 < 335, colour
        assert (
            min(apart(colour, each) for each in (theme.GOLD, FILL["red"], FILL["blue"], EDGE["red"])) > 0.15
        )


def test_the_colours_differ_and_a_name_can_be_read_on_its_tile():
    assert min(apart(one.bright, other.bright) for one, other in itertools.combinations(PALETTE, 2)) > 0.2
    assert min((luminance(each.bright) + 0.05) / (luminance(each.deep) + 0.05) for each in PALETTE) > 4


def test_a_seat_keeps_its_colour_when_others_come_go_or_move():
    first = player_colours(["s1", "s2", "s3", "s4", "s5"])
    later = player_colours(["s5", "s10", "s2", "s7", "s1"])
    assert [later[seat] for seat in ("s1", "s2", "s5")] == [first[seat] for seat in ("s1", "s2", "s5")]


def test_no_two_players_share_a_colour_however_many_seats_were_made():
    for numbers in itertools.combinations([1, 2, 3, 9, 10, 11, 12, 18, 19, 20, 28], 9):
        assert len(set(player_colours(f"s{number}" for number in numbers).values())) == 9
