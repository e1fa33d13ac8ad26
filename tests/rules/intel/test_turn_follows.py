"""The turn stays true where corrections, waiting entries, phases and deaths meet it."""

import pytest

from rules.intel import commands as c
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
