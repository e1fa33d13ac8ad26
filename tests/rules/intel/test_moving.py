"""A card's or a skill's intel is one step, in Track as in Guide."""

import random

import pytest

from companion.games.registry import PACKS
from rules.intel import commands as c
from rules.intel.ask.scenes import scene_of
from rules.intel.play import Moved, Play
from rules.intel.referee.moving import MoveIntel, beginning
from rules.intel.state import Naming
from tests.rules.intel.by_hand.table import Diezhan, Table, Zailin


class First(Table):
    game = "fengsheng"


def using(by, skill, *cards, card=None):
    """Each card is a giver, a colour and a taker, with `-` for no seat."""
    parts = ([None if word == "-" else word for word in each.split()] for each in cards)
    moved = tuple(Moved(giver=giver, intel=intel, taker=taker) for giver, intel, taker in parts)
    return MoveIntel(play=Play(by=by, skill=skill, card=card), cards=moved)


def scatter(*colours):
    return using(
        "A", None, *(f"- {each} {seat}" for each, seat in zip(colours, "ABCDEF", strict=True)), card="scatter"
    )


def held(table):
    return {each.seat: " ".join(each.intel) for each in table.public.seats if each.intel}


def arrows(table):
    return [(each.sender, each.to, each.how) for each in table.public.deliveries if each.sender]


def test_anyone_enters_a_face_up_skill_in_one_step_with_its_arrow():
    table = Diezhan(B="han_mei up", C="red").do(using("B", "graft", "C red D"), "F")
    assert (held(table), arrows(table), table.state.turn) == ({"D": "red"}, [("C", "D", "moved")], "A")
    assert table.codes[0] == "skill_used"


def test_its_owner_turns_a_character_up_by_using_it():
    assert Diezhan(B="han_mei", C="red").do(using("B", "graft", "C red D"), "B").seat("B").character


def test_anothers_word_for_a_face_down_skill_shows_the_same_whoever_it_is():
    tables = [
        Diezhan(B=each, C="red").do(using("B", "graft", "C red D"), "F") for each in ("han_mei", "tiger")
    ]
    assert tables[0].step.notes == tables[1].step.notes and tables[0].view("F") == tables[1].view("F")
    assert tables[0].seat("B").face_down


def test_a_face_up_character_has_no_other_skill_and_a_dead_one_none_for_the_living():
    table = Diezhan(B="tiger up", C="red", D="han_mei up")
    assert table.refuses(using("B", "graft", "C red E")) == "not_their_skill"
    assert table.kill("D").refuses(using("D", "graft", "C red E")) == "not_alive"
    assert table.refuses(using("B", "mastermind")) == "moves_no_intel"


def test_a_skill_is_checked_as_a_whole():
    table = Zailin(B="blue black black", C="old_gun red", D="black_rose")
    table.do(using("D", "bloodstain", "- black B", "- black E"), "D")
    assert held(table)["B"] == "blue black black" and len(table.state.pending[0].changes) == 2
    assert (table.confirm("D").seat("B").status, held(table)["E"]) == ("dead", "black")


def test_a_third_black_that_a_swap_takes_and_gives_back_kills_nobody():
    table = Diezhan(A="bian_yunjiang", B="black red_black").do(
        using("A", "whirlwind", "- black A", "B red_black -", "- black B")
    )
    assert (held(table), table.state.pending) == ({"A": "black", "B": "black black"}, ())


def test_a_receipts_skill_joins_the_fatal_entry_that_set_it_off():
    table = Zailin(B="black black", D="duckweed").do(c.RecordIntel(seat="B", intel="black"))
    martyr = using("D", "martyr", "B black D")
    assert table.refuses(martyr) == "confirm_first"
    table.do(martyr.but(pending=table.state.pending[0].id)).confirm()
    assert (held(table), table.state.exits, table.state.turn) == ({"B": "black black", "D": "black"}, (), "B")


def test_a_receipts_skill_belongs_to_the_turn_that_the_receipt_ended():
    table = Diezhan(A="shao_xiu").do(c.RecordIntel(seat="C", intel="red"))
    table.do(using("A", "hidden_needle", "- black C"))
    assert ([each.turn for each in table.public.deliveries], table.state.turn) == ([1, 1], "B")


def test_a_scatter_goes_round_in_one_step_and_is_no_send():
    table = First().do(scatter("red", "blue", "black", "red", "blue", "black"))
    assert arrows(table) == [("A", seat, "placed") for seat in "ABCDEF"]
    assert (table.state.turn, table.state.sends, table.state.open_effects) == ("A", 0, ())


def test_a_scatter_stops_at_the_card_that_wins():
    table = First(B="red red", C="black black").do(scatter("blue", "red", "black", "red", "red", "red"))
    assert table.confirm().winners == "AB"
    assert held(table) == {"A": "blue", "B": "red red red", "C": "black black"}


def test_a_scatter_goes_on_by_itself_after_a_death():
    table = First(C="black black").do(scatter("blue", "red", "black", "red", "blue", "red"))
    assert "D" not in held(table)
    table.do(c.Confirm(pending=table.state.pending[0].id, killer="A"), "C")
    assert [held(table)[seat] for seat in "DEF"] == ["red", "blue", "red"] and not table.state.open_effects


def test_a_scatter_is_taken_up_again_at_a_card_that_was_rejected():
    table = First(C="black black").do(scatter("blue", "red", "black", "red", "blue", "red"))
    table.do(c.Reject(pending=table.state.pending[0].id))
    table.do(using("A", None, "- red C", "- red D", "- blue E", "- red F", card="scatter"))
    assert (held(table)["C"], held(table)["F"], table.state.open_effects) == ("black black red", "red", ())


@pytest.mark.parametrize("card", ["bribe", "upheaval"])
def test_in_guide_a_placed_card_that_is_recorded_on_the_seat_is_not_the_turns_send(card):
    table = Diezhan().do(c.SetGuide(on=True)).do(c.Declare(plays=(Play(by="A", card=card, target="B"),)))
    table.do(c.RecordIntel(seat="B", intel="red"))
    assert (arrows(table), table.state.sends, table.state.turn) == ([("A", "B", "placed")], 0, "A")
    assert all("B" not in each.seats for each in table.state.open_effects)


def test_in_guide_a_skill_that_moved_nothing_doesnt_hold_up_the_turn():
    table = Diezhan(B="red", C="huang_jiren").do(c.SetGuide(on=True)).do(c.Send(method="arrow_right"))
    table.do(c.SayAccept()).do(c.Declare(plays=(Play(by="C", skill="remedy"),)), "C")
    assert table.state.open_effects
    assert table.do(c.Accept(intel="blue", ends_turn=True)).state.turn == "B"


def test_two_blacks_from_one_skill_set_a_receipts_skill_off_once():
    table = Zailin(C="black_rose", D="masked_man").do(c.SetGuide(on=True))
    table.state = table.state.but(named=(Naming(seat="D", skill="nemesis", target="B"),))
    assert table.do(using("C", "bloodstain", "- black B", "- black B"), "C").codes.count("triggered") == 1


def test_a_box_has_only_the_intel_that_its_cards_print():
    box = PACKS["diezhan"].printed_box()
    assert box.with_packs(()).two_colour == ("red_black", "blue_black")
    assert "red_blue" in box.with_packs(["old_villa"]).intel
    assert PACKS["zailin"].printed_box().two_colour == ("red_blue",)


@pytest.mark.parametrize("box", [First, Zailin, Diezhan])
def test_whatever_the_screen_offers_for_any_skill_is_accepted_and_lands(box):
    rng, holdings = random.Random(7), {"A": "red_blue black", "B": "black black red", "C": "blue red_blue"}
    for character in PACKS[box.game].printed_box().characters:
        for skill in (each for each in character.skills if each.changes_intel):
            table = box("DDDDDD", **holdings, D=f"{character.id} up red black red_black")
            play = Play(by="D", skill=skill.id)
            progress, cards = beginning(scene_of(table.public), play), []
            while progress.choices and len(cards) < 3:
                cards.append(rng.choice(progress.choices))
                progress = progress.after(cards[-1])
            assert cards, skill.id
            table.do(MoveIntel(play=play, cards=tuple(cards)), "E")
            assert type(table.state).model_validate_json(table.state.model_dump_json()) == table.state
            if not table.state.pending:
                assert [each.intel for each in table.state.players] == [
                    each.intel for each in progress.state.players
                ]
