"""Dealing, dying and victory in 谍战篇."""

import random

import pytest

from companion.games.diezhan.pack import PACK
from rules.core.model import Refusal
from rules.diezhan.legacies import AnswerLegacy
from rules.diezhan.settling import NoRescue, PassRescue, Rescue
from rules.intel import commands as c
from rules.intel.commands import Declare, DrawSpare, Send, SetGuide, ShowTo
from rules.intel.play import Play
from rules.intel.state import Options
from tests.rules.intel.by_hand.table import DRAWN, Diezhan

BOTH = ("iron_house", "old_villa")


def start(size, seed=0, **options):
    draws = random.Random(seed).sample(range(10**6), 128)
    return PACK.rules.start(PACK.printed_box(), Options(**options), "ABCDEFGHI"[:size], "A", draws).state


@pytest.mark.parametrize(("expansions", "missions"), [((), 3), (("iron_house",), 5), (BOTH, 7)])
def test_strangers_draw_different_missions_from_the_packs_in_play(expansions, missions):
    drawn = set()
    for seed in range(25):
        players = start(9, seed, characters="none", expansions=expansions).players
        held = {each.mission for each in players if each.identity == "drifter"}
        assert len(held) == 3 and not any(each.mission for each in players if each.identity != "drifter")
        drawn |= held
    assert len(drawn) == missions


def test_the_base_box_has_33_characters_and_too_few_missions_for_four_strangers():
    assert len(start(6).box.characters) == 33 and len(start(6, expansions=BOTH).box.characters) == 61
    with pytest.raises(Refusal, match="too_few_missions"):
        start(6, split=(1, 1, 4))


@pytest.mark.parametrize(
    ("cards", "winners"), [("red red red_black", "E"), ("blue blue blue", "E"), ("red red blue", None)]
)
def test_double_agent(cards, winners):
    assert Diezhan(E=":double_agent").give("E", *cards.split()).winners == winners


@pytest.mark.parametrize(
    ("victim", "held", "turn", "winners"),
    [
        ("A", "red red_black", "E", "E"),
        ("E", "red blue", "E", "E"),
        ("A", "red blue", "B", None),
        ("A", "red", "E", None),
    ],
)
def test_suppressor_goes_by_the_turn_that_the_table_names(victim, held, turn, winners):
    seats = {"E": ":suppressor"}
    seats[victim] = f"{seats.get(victim, '')} {held}"
    assert Diezhan(**seats).kill(victim, turn=turn).winners == winners


@pytest.mark.parametrize(("turn", "winners"), [("E", "E"), ("F", "AB")])
def test_usurper_takes_a_win_in_their_turn_and_is_unseen_until_it_is_opened(turn, winners):
    table = Diezhan(A="red red", E=":usurper").give("A", "red", turn=turn)
    assert table.shown == "A" and table.winners == winners


def test_a_dead_usurper_still_has_the_rest_of_that_turn():
    def dead():
        return Diezhan(A="red red", E=":usurper").kill("E", turn="E")

    assert dead().do(c.ResumeTurn()).give("A", "red").winners == "E"
    assert dead().give("A", "red", turn="E").winners == "E"
    assert dead().give("A", "red").winners == "AB"


def test_usurper_takes_an_upheld_claim_but_not_a_survivors_win():
    assert Diezhan(E=":usurper").claim("A", turn="E").winners == "E"
    assert Diezhan("UBD", C=":usurper").kill("B").kill("C", turn="C").winners == "A"


@pytest.mark.parametrize(("seat", "winners"), [("C", "E"), ("E", "E"), ("A", "AB"), ("F", "F")])
def test_mutator_wins_when_three_of_a_colour_win_nothing(seat, winners):
    assert Diezhan(E=":mutator", F=":double_agent").give(seat, "red", "red", "red").winners == winners


@pytest.mark.parametrize(("held", "winners"), [("blue_black", "E"), ("black", None)])
def test_pioneer(held, winners):
    assert Diezhan(E=f":pioneer {held}").kill("E").winners == winners


@pytest.mark.parametrize(("held", "winners"), [("red blue", "E"), ("", "E"), ("red red_black", None)])
def test_sweeper(held, winners):
    assert Diezhan(A=held, E=":sweeper").kill("A").winners == winners


@pytest.mark.parametrize(
    ("mission", "turn", "winners"), [("spoiler", "C", "C"), ("spoiler", "A", None), ("usurper", "C", None)]
)
def test_a_turns_end_that_suits_a_spoiler_waits_whether_or_not_one_was_dealt(mission, turn, winners):
    table = Diezhan("UBD", A="red blue", B="red blue", C=f":{mission}")
    table.do(c.SetTurn(seat="C")).do(c.EndTurn())
    assert table.public.pending[0].kind == "turn_end" and table.confirm(turn=turn).winners == winners


def test_the_next_players_intel_ends_a_spoilers_turn_first_and_is_not_lost():
    def sent(mission):
        table = Diezhan("DUB", A=f":{mission}", B="red blue", C="red blue")
        return table.do(c.RecordIntel(seat="A", intel="black", sender="B")).confirm()

    assert sent("spoiler").winners == "A"
    assert (sent("usurper").state.turn, sent("usurper").seat("A").intel) == ("C", ("black",))


def test_a_turn_ends_unasked_where_counts_suit_no_spoiler():
    assert Diezhan("UBD", A="red blue", B="red", C=":spoiler").do(c.EndTurn()).state.turn == "B"


def test_a_decisive_entry_must_say_whose_turn_it_is():
    table = Diezhan(A="red red").place("A", "red")
    assert table.refuses(c.Confirm(pending=table.state.pending[0].id), "A") == "name_the_turn"


def test_a_win_comes_before_dying():
    assert Diezhan(A="red red black black").give("A", "red_black").winners == "AB"


@pytest.mark.parametrize(("rescue_from", "order"), [("dying", "CDEFAB"), ("turn", "ABCDEF")])
def test_a_rescue_round_asks_everyone_once_and_then_the_death_shows_nothing(rescue_from, order):
    table = Diezhan(C="han_mei", options={"rescue_from": rescue_from}).third_black("C")
    assert table.refuses(c.EndTurn()) == "rescue_first"
    for seat in order:
        assert table.seat("C").status == "alive"
        table.do(PassRescue(seat=seat, dying="C"), "A")
        assert table.refuses(PassRescue(seat=seat, dying="C"), "B") == "moved_on"
    assert (table.seat("C").status, table.shown, table.seat("C").character) == ("dead", "", None)
    assert table.rules.result(table.state) is None


def called(table):
    return "".join(call.seat for call in table.public.waiting().others)


@pytest.mark.parametrize("guided", [False, True])
def test_the_table_waits_for_each_seat_of_a_rescue_round_and_then_for_the_heir(guided):
    table = Diezhan(A="gu_xiaomeng up", C="black black")
    if guided:
        table.do(SetGuide(on=True))
    calls = [called(table.place("C", "black")), called(table.confirm())]
    calls += [called(table.do(PassRescue(seat=seat, dying="C"))) for seat in "CDEFAB"]
    assert calls == [*"CCDEFAB", "A"]
    assert called(table.do(AnswerLegacy(seat="A", dead="C", answer="leave"))) == ""


def test_the_table_waits_for_whoever_is_ordered_to_send():
    order = Declare(plays=(Play(by="A", card="order", target="D"),))
    table = Diezhan().do(SetGuide(on=True)).do(order)
    assert called(table) == "D" and called(table.do(Send(method="arrow_right"))) == "E"


def test_clarify_takes_a_whole_two_colour_card_and_lands_once():
    table = Diezhan(C="black red_black").third_black("C")
    rescue = Rescue(seat="C", intel="red_black", held=table.seat("C").intel)
    assert table.do(rescue, "D").codes == ["burn", "saved"] and table.seat("C").intel == ("black", "black")
    assert table.refuses(rescue, "E") == table.refuses(NoRescue(seat="C")) == "moved_on"


def test_a_rescue_that_leaves_three_black_goes_on_from_the_same_player():
    table = Diezhan(C="black black").place("C", "black").skill_first("C +black").confirm()
    assert table.do(Rescue(seat="C", intel="black", by="E")).public.asking == tuple("EFAB")


def test_only_the_dying_player_or_the_host_skips_the_round():
    assert Diezhan().third_black("C").refuses(NoRescue(seat="C"), "A") == "owner_or_host_only"


def test_the_unsaved_die_together_after_every_round():
    table = Diezhan(B="black black", D="black black").place("D", "black").skill_first("B +black").confirm()
    assert table.public.dying == ("B", "D") and table.do(NoRescue(seat="B")).seat("B").status == "alive"
    assert table.do(NoRescue(seat="D")).public.living == list("ACEF")


def test_a_forfeit_is_no_death_shows_nothing_and_shares_no_win():
    table = Diezhan(A="red red", E=":sweeper").enter(c.SetStatus(seat="B", status="forfeit"))
    assert (table.seat("B").status, table.shown, table.winners) == ("forfeited", "", None)
    assert table.give("A", "red").winners == "A"


def test_one_faction_left_plays_on_and_the_last_player_brings_their_team():
    table = Diezhan("UUBBD", E=":usurper").kill("C").kill("D").kill("E")
    assert table.winners is None and table.kill("B").winners == "AB"


@pytest.mark.parametrize(("alliance", "winners"), [(True, "AB"), (False, "A")])
def test_with_four_players_the_factions_win_together(alliance, winners):
    assert Diezhan("UBDD", A="red red", options={"alliance": alliance}).give("A", "red").winners == winners


def test_carry_on_sees_takes_and_says_only_that_she_did():
    table = Diezhan(A="gu_xiaomeng blue blue", E=":double_agent").kill("E")
    assert (
        not table.public.legacies and table.do(c.TurnCharacter(seat="A", face_up=True), "A").public.legacies
    )
    see, take = (AnswerLegacy(seat="A", dead="E", answer=each) for each in ("see", "take"))
    assert (table.refuses(see), table.refuses(take, "A")) == ("owner_only", "moved_on")
    assert table.do(see, "A").view("A").secret.seen[0].mission.id == "double_agent"
    assert table.do(take, "A").view("A").secret.held_mission.id == "double_agent" and not table.shown
    assert table.view("E").secret.identity is None and table.refuses(take, "A") == "moved_on"
    assert table.give("A", "blue").winners == "AE"


def test_successor_chooses_among_three_unused_characters():
    table = (
        Diezhan(A="sp_duanmu_jing red", B="aurora").third_black("A").do(DrawSpare(seat="A", draws=DRAWN), "A")
    )
    offered = [each.id for each in table.view("A").secret.offered]
    assert offered == ["bai_kunshan", "gu_xiaomeng", "han_mei"] and table.step.final
    assert "saved" in table.codes and table.seat("A").intel == ("red",)
    assert table.enter(c.Choose(seat="A", character="han_mei"), "A").seat("A").face_down


def test_wing_to_wing_shuts_out_the_declarers_team():
    assert Diezhan(C="qin_yuanyuan up", A="old_turtle red red").give("A", "red", turn="C").winners == "AC"


@pytest.mark.parametrize(
    ("owner", "other", "intel"), [("sp_han_mei", "xiaojiu up", "blue"), ("sp_xiaojiu", "han_mei up", "red")]
)
def test_a_couple_wins_when_three_of_a_colour_bring_no_declaration(owner, other, intel):
    assert Diezhan(A=owner, E=f"{other} :usurper").give("E", *[intel] * 3).winners == "AE"


def test_only_its_owner_shows_an_identity_to_one_seat():
    table = Diezhan(E=":usurper")
    assert table.refuses(ShowTo(seat="E", to="A")) == "owner_only"
    [seen] = table.do(ShowTo(seat="E", to="A"), "E").view("A").secret.seen
    assert (seen.identity, seen.mission, table.shown) == ("drifter", None, "")
