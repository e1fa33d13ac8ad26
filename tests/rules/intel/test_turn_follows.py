"""The turn stays true where corrections, waiting entries, phases and deaths meet it."""

import pytest

from rules.intel import commands as c
from rules.intel.ask.scenes import scene_of
from rules.intel.play import Play
from rules.intel.referee.moving import beginning
from rules.intel.tracking.corrections import DeleteIntel
from tests.rules.intel.by_hand.table import Diezhan, Zailin
from tests.rules.intel.test_corrections import Fengsheng, agree, card, history, mend, sends
from tests.rules.intel.test_moving import using

every_box = pytest.mark.parametrize("box", [Fengsheng, Zailin, Diezhan])


def turn(table):
    return table.public.turn, table.public.turn_shown


def takes(table, seat, intel):
    return table.do(c.RecordIntel(seat=seat, intel=intel, sender=table.public.sender))


@every_box
def test_intel_that_proves_to_be_the_next_players_ends_their_turn_and_leaves_a_gap(box):
    table = sends(box(), "AC red", "BE blue")
    table.do(mend(table, 2, sender="C"))
    assert (history(table), turn(table)) == (["1 AC red", "3 CE blue"], ("D", 4))
    assert [each.seat for each in table.public.past_turns if each.is_gap] == ["B"]


@every_box
@pytest.mark.parametrize("truth", [{"sender": "A"}, {"how": "placed"}, None], ids=str)
def test_a_turn_goes_on_if_the_intel_that_ended_it_was_not_its_own(box, truth):
    table = sends(box(), "AC red", "BE blue")
    table.do(mend(table, 2, **truth) if truth else DeleteIntel(was=card(table, 2)))
    assert (turn(table), table.public.known_phase) == (("B", 2), None)
    assert (history(takes(table, "D", "red"))[-1], turn(table)) == ("2 BD red", ("C", 3))


@every_box
def test_the_turn_stays_where_play_has_gone_on_since(box):
    table = sends(box(), "AC red", "BE blue").do(c.Burn(seat="C", intel="red"))
    assert turn(table.do(DeleteIntel(was=card(table, 2)))) == ("C", 3)


@every_box
@pytest.mark.parametrize("order", [1, -1])
def test_two_intel_that_were_entered_in_the_wrong_order_change_places(box, order):
    table = sends(box(), "AC red", "BE blue", "CF red")
    for number, sender in [(2, "C"), (3, "B")][::order]:
        table.do(mend(table, number, sender=sender))
    assert (history(table), turn(table)) == (["1 AC red", "2 BF red", "3 CE blue"], ("D", 4))


@pytest.mark.parametrize("box", [Fengsheng, Zailin])
def test_an_entry_that_nobody_confirms_holds_only_its_own_turn(box):
    table = takes(box(E="black black"), "E", "black")
    assert turn(table) == ("A", 1)
    assert turn(takes(table, "D", "red")) == ("C", 3) and not table.public.pending[0].is_sent
    assert (history(agree(table))[-2:], turn(table)) == (["1 AE black", "2 BD red"], ("C", 3))


@every_box
def test_after_the_last_phase_is_tapped_the_next_intel_is_the_next_players(box):
    table = sends(box(), "AC red")
    assert turn(table.do(c.SetPhase(phase=table.state.box.phases[-1].id))) == ("A", 1)
    assert (history(takes(table, "D", "red"))[-1], turn(table)) == ("2 BD red", ("C", 3))


@pytest.mark.parametrize("victim", ["A", "E"], ids=["their own turn", "another's"])
@pytest.mark.parametrize(
    ("box", "character", "skill"),
    [(Fengsheng, "duckweed", "parting_move"), (Zailin, "steel_agent", "reactor_chip")],
)
def test_a_death_skill_belongs_to_the_turn_of_the_death(box, character, skill, victim):
    table = sends(box(**{victim: f"{character} black black"}), f"A{victim} black")
    table.do(using(victim, skill, "- black D"))
    assert (history(table)[-1], turn(table)) == (f"1 {victim}D black", ("B", 2))


@every_box
def test_intel_moves_into_its_senders_empty_turn_and_gives_back_the_one_that_it_ended(box):
    table = sends(box(), "AE black", "BA black", "DB red", "ED blue")
    table.do(mend(table, 4, sender="C"))
    assert (history(table)[2:], turn(table)) == (["3 CD blue", "4 DB red"], ("E", 5))
    assert not any(each.is_gap for each in table.public.past_turns)


def test_intel_that_has_since_been_moved_goes_into_its_senders_empty_turn_too():
    table = sends(Zailin(), "AE black", "CB red", "DF blue").do(c.Move(seat="F", intel="blue", to="A"))
    table.do(mend(table, 3, sender="B"))
    assert history(table)[1:3] == ["2 BF blue gone", "3 CB red"]


@pytest.mark.parametrize(
    ("play", "now"),
    [
        (using("C", None, "E black -", card="clarify"), ("C", 3)),
        (using("C", "hidden_needle", "- black D"), ("C", 3)),
        (using("B", "hidden_needle", "- black D"), ("B", 2)),
        (using("C", "graft", "E black D"), ("B", 2)),
    ],
    ids=["own turn only", "after own send", "before its receipt is entered", "any turn"],
)
def test_a_play_lands_in_the_turn_that_it_shows(play, now):
    table = sends(Diezhan(), "AE black").do(play)
    assert turn(table) == now
    assert all(each.turn == now[1] for each in table.state.deliveries[1:])


@pytest.mark.parametrize(
    ("by", "skill", "seats"),
    [
        ("D", "tit_for_tat", "ABF"),
        ("A", "hidden_needle", "D"),
        ("D", "chief_secret_route", "A"),
        ("B", "hidden_needle", "ABCDEF"),
    ],
)
def test_a_skill_that_answers_a_receipt_offers_the_seats_that_it_names(by, skill, seats):
    table = sends(Diezhan(), "AD black")
    choices = beginning(scene_of(table.public), Play(by=by, skill=skill)).choices
    assert {each.seat for each in choices} == set(seats)
    assert table.do(using(by, skill, f"- black {seats[0]}")).seat(seats[0]).intel[-1] == "black"


def test_burning_the_older_black_is_a_rescue_too():
    table = takes(sends(Diezhan(), "AE black", "BE black"), "E", "black").confirm()
    table.do(c.Burn(seat="E", intel="black", delivery=1))
    assert ([each.gone for each in table.state.deliveries], turn(table)) == ([True, False, False], ("D", 4))


def test_moving_the_older_black_is_the_death_skill_too():
    table = sends(Diezhan(E="old_han"), "AE black", "BE black", "CE black")
    table.do(c.Move(seat="E", intel="black", to="C", delivery=1))
    assert (history(table)[-1], table.state.deliveries[0].gone, turn(table)) == ("3 EC black", True, ("D", 4))
