"""Who fed their own side, and who poisoned it."""

import pytest

from rules.intel import commands as c
from rules.intel.commands import SetSender
from rules.intel.recap import Sides
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table

SIDES = {"A": "underground", "B": "bureau", "C": "drifter", "D": "underground", "E": "bureau"}


def send(table, sender, seat, intel, **more):
    return table.enter(c.RecordIntel(seat=seat, intel=intel, sender=sender, **more))


def sides(table):
    return GAME.recap(table.do(c.EndByHand(winners=())).history).sides


def told(deeds):
    return [(each.seat, each.side, [one.to for one in each.deliveries]) for each in deeds]


@pytest.fixture
def table():
    table = Table(guided=False)
    assert {each.seat: each.identity for each in table.history[-1].players} == SIDES
    return table


@pytest.mark.parametrize(
    ("sender", "seat", "intel", "fed", "poisoned"),
    [
        ("A", "D", "red", True, False),
        ("B", "E", "blue", True, False),
        ("A", "D", "black", False, True),
        ("A", "D", "red_black", True, True),
        ("A", "D", "blue", False, False),
        ("A", "B", "red", False, False),
        ("A", "B", "black", False, False),
        ("A", "A", "black", False, False),
        ("C", "A", "red", False, False),
    ],
)
def test_only_what_goes_to_a_teammate_counts(table, sender, seat, intel, fed, poisoned):
    found, deed = sides(send(table, sender, seat, intel)), [(sender, SIDES[sender], [seat])]
    assert (told(found.fed), told(found.poisoned), found.unjudged) == (deed * fed, deed * poisoned, 0)


def test_a_guess_stays_marked_and_ranks_below_what_is_known(table):
    send(table, "A", "D", "red", guessed=True)
    send(table, "A", "D", "red", guessed=True)
    fed = sides(send(table, "B", "E", "blue")).fed
    assert [(each.seat, [one.guessed for one in each.deliveries]) for each in fed] == [
        ("B", [False]),
        ("A", [True, True]),
    ]


def test_nobody_is_credited_with_intel_that_was_moved_or_came_from_nowhere(table):
    send(table, None, "A", "red", how="placed").enter(c.Move(seat="A", intel="red", to="D"))
    assert sides(table) == Sides((), (), unjudged=2, changed=())


def test_a_corrected_sender_is_the_one_that_counts(table):
    send(table, "A", "E", "blue").do(SetSender(delivery=1, was="A", sender="B"))
    assert told(sides(table).fed) == [("B", "bureau", ["E"])]


def test_an_identity_that_changes_hands_is_judged_as_it_was_at_the_time():
    table = Table(guided=False, B="black black", C="perfume")
    send(table, "C", "E", "blue")
    table.give("B", "black", killer="E").answer("C", use=True)
    found = sides(send(table, "C", "E", "blue"))
    assert [(each.seat, each.side, [one.id for one in each.deliveries]) for each in found.fed] == [
        ("C", "bureau", [5])
    ]
    assert (told(found.poisoned), found.changed) == ([("E", "bureau", ["B"])], ("B", "C"))


def test_intel_of_unknown_date_is_not_judged_for_a_seat_whose_identity_changed():
    table = Table(guided=False, B="black black", C="perfume").do(SetSender(delivery=1, was=None, sender="E"))
    found = sides(table.give("B", "black", killer="A").answer("C", use=True))
    assert (found.poisoned, found.unjudged) == ((), 2)


def test_a_game_stored_without_senders_blames_nobody(table):
    send(table, "A", "D", "black").do(c.EndByHand(winners=()))
    stored = [state.but(deliveries=()) for state in table.history]
    assert GAME.recap(stored).sides == Sides((), (), unjudged=1, changed=())
