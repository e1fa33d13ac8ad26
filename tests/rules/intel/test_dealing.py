import random
from collections import Counter
from itertools import permutations

import pytest

from rules.core.model import Actor, Refusal
from rules.intel import commands as c
from rules.intel.box import IDENTITIES
from rules.intel.state import Options
from tests.rules.fengsheng.random_play import GAME, draws
from tests.rules.fengsheng.table import BOX, Table

DRAWN = draws(random.Random(1))


def started(size, drawn=DRAWN, box=BOX, **options):
    table = Table()
    table.state = GAME.start(box, Options(**options), "ABCDEFGHIJ"[:size], "B", drawn).state
    return table


def split_of(table):
    dealt = Counter(player.identity for player in table.state.players)
    return tuple(dealt[identity] for identity in IDENTITIES)


@pytest.mark.parametrize(
    "split", [(1, 1, 1), (1, 1, 2), (2, 2, 1), (2, 2, 2), (3, 3, 1), (3, 3, 2), (3, 3, 3)]
)
def test_the_usual_split(split):
    table = started(sum(split), characters="none")
    assert (split_of(table), table.public.split, table.state.turn) == (split, split, "B")


@pytest.mark.parametrize("split", [(2, 2, 0), (3, 3, 0), (2, 2, 3), (4, 1, 0)])
def test_a_printed_alternative_or_the_hosts_own(split):
    assert split_of(started(sum(split), characters="none", split=split)) == split


@pytest.mark.parametrize(
    ("size", "options", "code"),
    [
        (5, {"split": (2, 2, 2)}, "split_size"),
        (5, {"split": (3, 3, -1)}, "split_size"),
        (4, {"split": (4, 0, 0)}, "split_one_side"),
        (2, {}, "table_size"),
        (10, {}, "table_size"),
        (5, {"characters": "offer", "box": BOX.but(characters=BOX.characters[:9])}, "too_few_characters"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(size, options, code):
    with pytest.raises(Refusal, match=code):
        started(size, **options)


def test_characters_are_chosen_in_silence_and_the_public_ones_appear_together():
    table = started(4)
    for seat, character in zip("ABC", ("holmes", "flash", "flash"), strict=True):
        assert table.do(c.Choose(seat=seat, character=character), seat).step.notes == ()
    assert table.refuses(c.Choose(seat="D", character="holmes")) == "owner_only"
    assert table.refuses(c.Choose(seat="D", character="nobody"), "D") == "unknown_character"
    assert table.refuses(c.Deal(draws=DRAWN), Actor(seat="A")) == "host_only"
    assert (table.seat("A").character, table.secret("A").identity) == (None, None)
    table.do(c.MarkDifferent(seat="A", different=True), "A").do(c.Deal(draws=DRAWN))
    assert [seat.character and seat.character.id for seat in table.public.seats] == [
        "holmes",
        None,
        None,
        None,
    ]
    assert [seat.face_down for seat in table.public.seats] == [False, True, True, False]
    assert table.step.final
    assert table.secret("A").reads_differently
    assert table.refuses(c.Deal(draws=DRAWN)) == "not_while_playing"
    assert table.refuses(c.MarkDifferent(seat="B", different=True), "B") == "not_while_playing"


def test_each_seat_is_offered_two_characters_of_its_own():
    table = started(9, characters="offer")
    offers = [[each.id for each in table.secret(seat).offered] for seat in table.state.order]
    assert len({each for offer in offers for each in offer}) == 18
    assert table.refuses(c.Choose(seat="A", character=offers[1][0]), "A") == "not_offered"
    assert table.do(c.Choose(seat="A", character=offers[0][1]), "A").seat("A").ready


@pytest.mark.parametrize(("size", "enough"), [(5, all), (9, any)])
def test_beginners_can_always_pick_a_simple_face_up_character(size, enough):
    table = started(size, characters="beginners")
    for seat in table.state.order:
        offered = table.secret(seat).offered
        assert enough(each.beginner for each in offered) and not any(each.face_down for each in offered)


def test_every_seat_gets_each_faction_equally_often():
    # Secure draws fall in every order equally often, so one deal for each order is the exact distribution.
    seen = Counter(
        (player.seat, player.identity)
        for order in permutations(range(5))
        for player in started(5, order, characters="none").state.players
    )
    for seat in "ABCDE":
        assert [seen[seat, identity] for identity in IDENTITIES] == [48, 48, 24]
