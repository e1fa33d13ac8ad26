"""Who fed their own side, and who poisoned it."""

import pytest

from rules.intel import commands as c
from rules.intel.recap import Sides
from rules.intel.tracking.corrections import AddForgotten, CorrectIntel
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table

SIDES = {"A": "underground", "B": "bureau", "C": "drifter", "D": "underground", "E": "bureau"}


def send(table, sender, seat, intel, **more):
    return table.enter(c.RecordIntel(seat=seat, intel=intel, sender=sender, **more))


def from_another(table, sender):
    first = table.public.deliveries[0]
    return table.do(CorrectIntel(was=first, now=first.but(sender=sender, how="sent")))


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


def test_whoever_did_most_comes_first(table):
    send(send(send(table, "A", "D", "red"), "B", "E", "blue"), "B", "E", "blue")
    assert told(sides(table).fed) == [("B", "bureau", ["E", "E"]), ("A", "underground", ["D"])]


def test_nobody_is_credited_with_intel_that_was_moved_or_came_from_nowhere(table):
    send(table, None, "A", "red", how="placed").enter(c.Move(seat="A", intel="red", to="D"))
    assert sides(table) == Sides((), (), unjudged=2, changed=())


def test_a_corrected_sender_is_the_one_that_counts(table):
    from_another(send(table, "A", "E", "blue"), "B")
    assert told(sides(table).fed) == [("B", "bureau", ["E"])]


def test_an_identity_that_changes_hands_is_judged_as_it_was_at_the_time():
    table = Table(guided=False, B="black black", C="perfume")
    send(table, "C", "E", "blue")
    table.give("B", "black", killer="E").answer("C", use=True)
    for _ in range(4):
        table.do(c.EndTurn())
    found = sides(send(table, "C", "E", "blue"))
    assert [(each.seat, each.side, [one.id for one in each.deliveries]) for each in found.fed] == [
        ("C", "bureau", [5])
    ]
    assert (told(found.poisoned), found.changed) == ([("E", "bureau", ["B"])], ("B", "C"))


def test_forgotten_intel_is_judged_by_the_identities_of_its_own_turn():
    table = send(Table(guided=False, B="black black", C="perfume"), "D", "A", "blue")
    table.give("B", "black", killer="A").answer("C", use=True)
    assert sides(table.do(AddForgotten(seat="E", intel="blue", turn=1, sender="C"))).fed == ()


def test_intel_of_unknown_date_is_not_judged_for_a_seat_whose_identity_changed():
    table = from_another(Table(guided=False, B="black black", C="perfume"), "E")
    found = sides(table.give("B", "black", killer="A").answer("C", use=True))
    assert (found.poisoned, found.unjudged) == ((), 2)


def test_a_game_stored_without_senders_blames_nobody(table):
    send(table, "A", "D", "black").do(c.EndByHand(winners=()))
    stored = [state.but(deliveries=()) for state in table.history]
    assert GAME.recap(stored).sides == Sides((), (), unjudged=1, changed=())
