"""Dealing in one pass."""

import random
from collections import Counter

from rules.core.game import DRAWS
from rules.intel import commands as c
from rules.intel.box import IDENTITIES
from rules.intel.commands import KeepCharacter, PassOn
from tests.rules.intel.test_dealing import DRAWN, started


def take_turn(table, seat, character="holmes", draws=DRAWN):
    table.do(c.Choose(seat=seat, character=character), seat).do(KeepCharacter(seat=seat, draws=draws), seat)
    return table.do(PassOn(seat=seat, draws=draws), seat)


def test_the_character_is_fixed_before_the_identity_exists():
    table = started(4)
    assert table.refuses(KeepCharacter(seat="A", draws=DRAWN), "A") == "choose_first"
    table.do(c.Choose(seat="A", character="flash"), "A").do(c.Choose(seat="A", character="holmes"), "A")
    assert table.secret("A").identity is None
    assert table.refuses(PassOn(seat="A"), "A") == "look_first"
    assert table.refuses(KeepCharacter(seat="A", draws=DRAWN), "B") == "owner_only"
    identity = table.do(KeepCharacter(seat="A", draws=DRAWN), "A").secret("A").identity
    assert identity and table.step.final
    assert table.refuses(c.Choose(seat="A", character="flash"), "A") == "character_fixed"
    for draws in (DRAWN, DRAWN[::-1]):
        assert table.do(KeepCharacter(seat="A", draws=draws), "A").secret("A").identity == identity


def test_a_late_chooser_sees_no_identity_either():
    table = started(4, characters="offer").do(c.Deal(draws=DRAWN))
    assert table.secret("A").identity is None
    assert table.do(c.Choose(seat="A", character=table.secret("A").offered[0].id), "A").secret("A").identity


def test_later_choosers_learn_nothing_and_the_last_one_turns_everything_up():
    one, other = take_turn(started(3), "A", "holmes"), take_turn(started(3), "A", "flash", DRAWN[::-1])
    assert (one.public, one.secret("B"), one.step.notes) == (other.public, other.secret("B"), ())
    assert take_turn(one, "B").seat("A").character is None
    assert take_turn(one, "C").seat("A").character.id == "holmes" and one.public.stage == "playing"


def test_a_mixed_deal_keeps_the_split_and_favours_no_place_in_the_pass():
    chance, held, games = random.Random(1), Counter(), 300
    fresh = started(5)
    before, split = fresh.state, dict(zip(IDENTITIES, fresh.public.split, strict=True))

    def draws():
        return tuple(chance.getrandbits(64) for _ in range(DRAWS))

    for _ in range(games):
        fresh.state = before
        seen = {seat: take_turn(fresh, seat, draws=draws()).secret(seat).identity for seat in "DA"}
        dealt = {each.seat: each.identity for each in fresh.do(c.Deal(draws=draws())).state.players}
        assert seen.items() <= dealt.items() and Counter(dealt.values()) == Counter(split)
        held.update(dealt.items())
    for seat in "ABCDE":
        assert all(abs(held[seat, each] / games - split[each] / 5) < 0.1 for each in IDENTITIES)
