"""Who wins in 谍战篇 where missions, death skills and shared wins meet."""

import pytest

from rules.diezhan.settling import NoRescue, Rescue
from rules.intel import commands as c
from rules.intel.commands import ShareWin
from rules.intel.state import Handover
from tests.rules.intel.by_hand.table import Diezhan


def test_a_two_colour_card_that_kills_also_counts_for_the_suppressor():
    table = Diezhan(A="red black black", E=":suppressor").give("A", "blue_black", turn="E")
    assert table.do(NoRescue()).winners == "E"


def test_a_dead_mutator_wins_by_her_own_last_letter():
    table = Diezhan(C="red red", E="li_ningyu up :mutator").kill("E").give("C", "red")
    assert (table.state.deliveries[-1].sender, table.winners) == ("E", "E")


def test_she_wins_too_by_the_death_skill_of_someone_whom_her_letter_kills():
    table = Diezhan("BUUBDD", A="red red", B="old_han red black black", E="li_ningyu up :mutator")
    table.kill("E").give("B", "black").do(NoRescue())
    assert table.enter(c.Move(seat="B", intel="red", to="A")).winners == "E"


def test_a_rescue_that_her_letter_causes_is_still_part_of_her_death():
    table = Diezhan(A="red red black black", B="old_han", E="li_ningyu up :sweeper red red")
    table.kill("E").give("A", "black").do(Rescue(seat="A", intel="black"))
    assert (table.winners, table.state.settling) == (None, ("E",))
    assert table.kill("B").winners == "E"


@pytest.mark.parametrize("between", [[], [c.EndTurn()]])
def test_a_dead_mutator_does_not_win_by_intel_that_is_received_later(between):
    table = Diezhan(C="red red", E="li_ningyu up :mutator").kill("E")
    for command in between:
        table.enter(command)
    assert table.enter(c.RecordIntel(seat="C", intel="red")).winners is None


def test_a_death_skill_places_one_card_and_the_next_is_not_hers():
    table = Diezhan(C="red red", E="li_ningyu up :mutator").kill("E").give("A", "blue").give("C", "red")
    assert (table.state.deliveries[-1].sender, table.winners) == (None, None)


@pytest.mark.parametrize(("face", "winners"), [("up", "E"), ("", None)])
def test_a_dead_sweeper_wins_by_the_death_that_her_letter_causes(face, winners):
    table = Diezhan(A="black black", E=f"li_ningyu {face} :sweeper red red").kill("E")
    assert table.give("A", "black").do(NoRescue()).winners == winners


def test_a_dead_usurper_takes_the_win_that_her_letter_causes():
    table = Diezhan(A="red red", E="li_ningyu up :usurper").kill("E", turn="E")
    assert table.give("A", "red").winners == "E"


def test_the_usurper_replaces_every_declarer_and_brings_only_the_nameless():
    table = Diezhan(A="red red", C="blue blue", E="gu_xiaomeng up :usurper", F=":pioneer")
    table.state = table.state.but(handovers=(Handover(heir="E", dead="F"),))
    assert table.place("A", "red").skill_first("C +blue").confirm(turn="E").winners == "EF"


def test_a_usurper_who_shares_a_couples_win_takes_nothing_from_it():
    table = Diezhan(A="sp_han_mei", E="sp_xiaojiu :usurper blue blue")
    assert table.give("E", "blue", turn="E").winners == "AE"


@pytest.mark.parametrize(
    ("others", "winners"), [("red red_black", "C"), ("red_blue", None), ("red black", None)]
)
def test_the_spoiler_counts_cards_that_are_not_plain_black(others, winners):
    table = Diezhan("UBD", A="red blue", B=others, C=":spoiler").do(c.SetTurn(seat="C"))
    assert table.winners is None and table.enter(c.EndTurn()).winners == winners


def test_a_sweeper_wins_by_their_own_death():
    assert Diezhan(E=":sweeper red blue").kill("E").winners == "E"


COUPLES = pytest.mark.parametrize(
    ("owner", "other", "intel"), [("sp_han_mei", "xiaojiu", "blue"), ("sp_xiaojiu", "han_mei", "red")]
)


@COUPLES
def test_a_partner_who_is_the_mutator_has_declared_and_wins_alone(owner, other, intel):
    table = Diezhan(A=owner, E=f"{other} up :mutator").give("E", *[intel] * 3)
    assert (table.shown, table.winners) == ("E", "E")


@COUPLES
def test_a_partner_who_is_turned_up_before_all_is_opened_still_brings_the_couple(owner, other, intel):
    table = Diezhan(A=owner, E=f"{other} :usurper", F=":mutator").give("E", *[intel] * 3)
    assert table.do(c.TurnCharacter(seat="E", face_up=True)).winners == "AEF"


@pytest.mark.parametrize(("deal", "winners"), [("UBBUDD", "AC"), ("UBDUBD", "ABC")])
def test_wing_to_wing_shuts_out_a_partner_only_if_she_is_his_teammate(deal, winners):
    table = Diezhan(deal, A="qin_yuanyuan up", B="han_mei up red red", C="sp_xiaojiu")
    assert table.give("B", "red").winners == winners


def two_men_declare():
    table = Diezhan(A="old_turtle red red", C="ghost_foot blue blue", E="qin_yuanyuan up :pioneer")
    return table.place("A", "red").skill_first("C +blue").confirm(turn="E")


@pytest.mark.parametrize(("man", "winners"), [("A", "ACDE"), ("C", "ABCE"), ("nobody", "ABCD")])
def test_of_several_men_she_picks_one_and_only_his_teammates_lose(man, winners):
    table = two_men_declare()
    assert table.public.partners == (("E", "A"), ("E", "C")) and table.refuses(c.OpenAll()) == "pair_up_first"
    assert table.refuses(ShareWin(seat="E", partner=man), "A") == "owner_or_host_only"
    assert table.do(ShareWin(seat="E", partner=man), "E").winners == winners


def test_wing_to_wing_counts_if_she_is_turned_up_before_all_is_opened():
    table = Diezhan(A="old_turtle red red", C="qin_yuanyuan").give("A", "red", turn="C")
    assert table.do(c.TurnCharacter(seat="C", face_up=True), "C").winners == "AC"


@pytest.mark.parametrize(("is_up", "winners"), [(True, "ABE"), (False, "AB")])
def test_epilogue_counts_if_she_is_turned_up_before_all_is_opened(is_up, winners):
    table = Diezhan(A="red red", B="gu_xiaomeng")
    table.state = table.state.but(handovers=(Handover(heir="B", dead="E"),))
    table.give("A", "red")
    if is_up:
        table.do(c.TurnCharacter(seat="B", face_up=True))
    assert table.winners == winners
