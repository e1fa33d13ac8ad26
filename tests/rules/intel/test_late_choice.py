"""The host deals while a player still has two offers."""

from rules.intel import commands as c
from tests.rules.fengsheng.table import Table
from tests.rules.intel.test_dealing import DRAWN, started


def dealt_early(*offered):
    """B chose in time. A is a 打酱油的 who still holds `offered`."""
    table = started(4, characters="offer")
    table.do(c.Choose(seat="B", character=table.secret("B").offered[0].id), "B").do(c.Deal(draws=DRAWN))
    if offered:
        first, *others = table.state.players
        table.state = table.state.but(players=(first.but(offered=offered, identity="drifter"), *others))
    return table


def test_only_a_seat_that_has_not_chosen_keeps_its_offers():
    table, before = dealt_early(), started(4, characters="offer")
    assert (table.secret("A").offered, table.secret("B").offered) == (before.secret("A").offered, ())
    assert (table.seat("A").ready, table.secret("A").character) == (False, None)


def test_the_choice_is_the_owners_between_those_two_and_made_once():
    table = dealt_early("holmes", "flash")
    assert table.refuses(c.Choose(seat="A", character="holmes")) == "owner_only"
    assert table.refuses(c.Choose(seat="A", character="viper"), "A") == "not_offered"
    table.do(c.Choose(seat="A", character="holmes"), "A")
    assert (table.seat("A").character.id, table.seat("A").ready, table.secret("A").offered) == (
        "holmes",
        True,
        (),
    )
    assert table.refuses(c.Choose(seat="A", character="flash"), "A") == "not_while_playing"


def test_a_face_down_choice_looks_the_same_whichever_it_is():
    seen = []
    for character in ("flash", "old_gun"):
        table = dealt_early("flash", "old_gun").do(c.Choose(seat="A", character=character), "A")
        assert table.secret("A").character.id == character and table.seat("A").face_down
        seen.append((table.public, table.said, table.step.tells))
    assert seen[0] == seen[1]


def test_a_choice_that_could_win_waits_for_a_second_person_and_names_no_card():
    table = dealt_early("holmes", "flash").give("A", "red").give("A", "red").give("A", "red")
    table.do(c.Choose(seat="A", character="holmes"), "A")
    assert (table.said, table.declarers) == ("To confirm: A has chosen a character", "")
    assert table.confirm().open() == "A"


def test_a_seat_that_was_offered_nothing_cannot_choose_in_play():
    assert Table().refuses(c.Choose(seat="A", character="holmes"), "A") == "not_while_playing"
