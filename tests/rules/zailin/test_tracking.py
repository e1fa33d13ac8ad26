"""Dealing, deaths and victory in the 87-card box."""

import random
from collections import Counter

import pytest

from companion.games.zailin.pack import PACK
from rules.intel import commands as c
from rules.intel.commands import DrawSpare
from rules.intel.state import Options
from rules.zailin.settling import KeepHidden
from rules.zailin.skills import NameSeat
from tests.rules.intel.by_hand.table import DRAWN, HOST, Zailin

BOX = PACK.printed_box()
JUDGED = {
    "beauty": ["red", "red", "blue"],
    "emei_peak": ["blue", "red_blue", "red"],
    "old_jin": ["red", "blue", "red_blue", "red_blue"],
    "steel_agent": ["red", "red", "red"],
}
BY_DEATH = ("duckweed", "hitman", "black_rose", "dai_li")
CLAIMED = [each.id for each in BOX.characters if each.mission.condition in ("unknown", "by_hand")]


def start(size, characters, seed=0):
    draws = random.Random(seed).sample(range(10**6), 128)
    return PACK.rules.start(BOX, Options(characters=characters), "ABCDEFGH"[:size], "A", draws).state


@pytest.mark.parametrize(("size", "hands"), [(2, 1), (3, 3), (4, 6), (5, 1), (6, 1), (7, 1), (8, 1)])
def test_each_size_deals_from_its_printed_cards(size, hands):
    dealt = {tuple(sorted(each.identity for each in start(size, "none", seed).players)) for seed in range(60)}
    cards = Counter(dict(zip(("underground", "bureau", "drifter"), BOX.splits[size][0], strict=True)))
    assert len(dealt) == hands and all(Counter(each) <= cards for each in dealt)


def test_eight_seats_are_offered_three_different_characters_each_and_beginners_no_state_ones():
    assert len({each for player in start(8, "offer").players for each in player.offered}) == 24
    offers = [each for player in start(5, "beginners").players for each in player.offered]
    assert len(offers) == 15 and not any(BOX.character(each).face_down for each in offers)


def test_every_mission_is_tested_here():
    assert {*JUDGED, *BY_DEATH, *CLAIMED, "perfume"} == {each.id for each in BOX.characters}


@pytest.mark.parametrize(("character", "cards"), JUDGED.items())
def test_a_collecting_mission_waits_and_then_wins_for_an_agent_alone(character, cards):
    table = Zailin(E=character).give("E", *cards[:-1])
    assert table.winners is None and table.place("E", cards[-1]).state.pending
    assert table.confirm().winners == "E"


def test_a_mission_is_nothing_to_a_faction_though_the_entry_waits_all_the_same():
    table = Zailin(C="beauty red red").place("C", "blue")
    assert table.state.pending and table.confirm().winners is None and not table.shown


def test_a_face_down_seat_waits_for_any_state_characters_mission():
    assert Zailin(E="viper blue blue").place("E", "red").state.pending
    assert not Zailin(E="old_gun blue blue").place("E", "red").state.pending


def test_a_red_blue_is_one_card_in_a_mission():
    assert Zailin(E="beauty red").give("E", "red_blue").winners is None


def test_steel_agent_needs_nobody_to_have_died():
    assert Zailin(E="steel_agent red red").kill("C").give("E", "blue").winners is None


def test_six_true_intel_win_for_an_agent_whatever_their_character():
    table = Zailin(E="old_gun red red red blue red_blue")
    assert table.give("E", "black").winners is None and table.give("E", "blue").winners == "E"


@pytest.mark.parametrize(("held", "winners"), [("red red blue", "E"), ("red red", None)])
def test_duckweed_wins_by_dying_well_informed(held, winners):
    assert Zailin(E=f"duckweed {held}").kill("E").winners == winners


def test_black_rose_counts_only_deaths_with_true_intel():
    table = Zailin(E="black_rose", A="red", C="blue").kill("A").kill("B")
    assert table.winners is None and table.kill("C").winners == "E"


@pytest.mark.parametrize(
    ("victim", "killers", "winners"), [("A", "BE", "E"), ("A", "B", None), ("F", "E", None)]
)
def test_dai_li_must_share_in_killing_a_factions_member(victim, killers, winners):
    assert Zailin(E="dai_li").kill(victim, killers=killers).winners == winners


@pytest.mark.parametrize(("victim", "winners"), [("B", None), ("C", "E"), ("F", "E")])
def test_the_hitman_sees_the_employer_and_kills_outside_that_faction(victim, winners):
    table = Zailin(E="hitman").do(NameSeat(seat="E", target="A"), "E")
    assert [(each.seat, each.identity) for each in table.view("E").secret.seen] == [("A", "underground")]
    assert not table.view("B").secret.seen and not table.shown
    assert table.refuses(NameSeat(seat="E", target="B"), "E") == "moved_on"
    assert table.kill(victim, killers="E").winners == winners


@pytest.mark.parametrize("character", CLAIMED)
def test_a_mission_that_the_app_cannot_see_is_claimed(character):
    assert Zailin(E=character).claim("E").winners == "E"


def test_an_agents_upheld_claim_displaces_the_announced_winners():
    table = Zailin(A="red red", E="old_gun").give("A", "red")
    assert table.shown == "A" and table.claim("E").winners == "E"


def test_the_dead_can_claim_only_until_play_goes_on():
    assert Zailin(E="xiaobai").kill("E").claim("E").winners == "E"
    assert (
        Zailin(E="xiaobai").kill("E").give("A", "red").refuses(c.Claim(seat="E"), "E") == "mission_needs_life"
    )


def test_perfume_draws_once_from_the_unused_and_wins_without_her_team():
    table = Zailin(A="perfume", B="old_gun").do(DrawSpare(seat="A", draws=DRAWN), "A")
    assert table.view("A").secret.held_mission.id == "beauty" and table.seat("A").held_mission is None
    assert table.step.final and table.refuses(DrawSpare(seat="A", draws=DRAWN), "A") == "moved_on"
    assert table.give("A", "red", "red", "blue").seat("A").held_mission.id == "beauty"
    assert table.winners == "A" and table.rules.result(table.state).winning_sides == ()


def test_perfume_may_name_the_real_card_that_she_drew():
    table = Zailin(A="perfume", B="old_jin")
    assert table.refuses(DrawSpare(seat="A", character="hitman"), "A") == "draw_again"
    assert (
        table.do(DrawSpare(seat="A", character="old_jin"), "A").view("A").secret.held_mission.id == "old_jin"
    )


def test_perfume_brings_her_team_when_its_goal_is_met_too():
    assert Zailin(A="perfume :steel_agent red red").give("A", "red").winners == "AB"


@pytest.mark.parametrize(("by_spare", "winners"), [(True, "A"), (False, "AB")])
def test_perfumes_claim_says_which_goal_she_met(by_spare, winners):
    assert Zailin(A="perfume :old_gun").claim("A", by_spare=by_spare).winners == winners


def test_a_win_comes_before_a_death():
    table = Zailin(A="red red black black").place("A", "black").skill_first("A +red").confirm()
    assert table.seat("A").status == "alive" and table.winners == "AB"


def test_a_skill_can_take_the_fatal_card_away_in_time():
    table = Zailin(A="black black").place("A", "black")
    stale = c.Confirm(pending=table.state.pending[0].id, killers={"A": ()})
    assert table.skill_first("A -black").refuses(stale, "A") == "moved_on"
    assert table.confirm().seat("A").status == "alive" and not table.shown


def test_a_death_shows_the_identity_and_must_name_its_killers():
    table = Zailin(C="viper black black").place("C", "black")
    assert table.refuses(c.Confirm(pending=table.state.pending[0].id), "C") == "name_the_sender"
    assert table.confirm("AB").shown == "C" and table.public.exits[0].killers == ("A", "B")


def test_a_dead_old_ghost_is_asked_before_anything_rests_on_the_identity():
    def dying():
        return Zailin(A="old_ghost", E="dai_li").kill("A", killers="E")

    assert (dying().public.undecided, dying().shown, dying().winners) == (("A",), "", None)
    assert dying().refuses(KeepHidden(seat="A"), "B") == "owner_or_host_only"
    assert dying().do(c.Reveal(seat="A"), "A").winners == "E"
    hidden = dying().do(KeepHidden(seat="A"), "A")
    assert (hidden.public.undecided, hidden.shown, hidden.winners) == ((), "", None)


def test_a_faction_survives_to_a_win_only_where_public_facts_prove_it():
    assert Zailin("UUBBD").kill("C").kill("D").kill("E").winners == "AB"
    doubtful = Zailin("UUBB").kill("C").kill("D")
    assert doubtful.winners is None and doubtful.claim("A").winners == "AB"


def test_the_last_one_alive_wins_alone():
    assert Zailin("UUBB").kill("B").kill("C").kill("D").winners == "A"


def test_when_all_die_at_once_nobody_wins():
    table = Zailin("UB", A="black black", B="black black").place("A", "black").skill_first("B +black")
    assert table.confirm().winners == ""


def test_the_result_names_the_sides_as_this_box_does():
    table = Zailin(C="blue blue").give("C", "blue").do(c.OpenAll(), HOST)
    assert table.rules.result(table.state).winning_sides == ("bureau@zailin",)
