"""What the table began to watch while its screen was lent is there once that is given back."""

import pytest

from companion import seating
from rules.intel.commands import OpenAll
from tests.support import rounds
from tests.support.rounds import HOST

VERDICT = "截获被识破"


@pytest.fixture
def phones(local):
    phones = local.seat(4)
    local.run(seating.add_phoneless, local.table, HOST, "小明")
    return phones


def show_ruling(phone):
    phone.tap("ask").type("Alexandra截获，小明识破").tap("给大家看").see(VERDICT)


def test_a_ruling_waits_for_the_borrower(local, phones):
    local.run(rounds.dealt, local.table)
    screen = local.host().tap("lend", "lend-s5")
    show_ruling(phones[0])
    assert VERDICT not in screen.text
    screen.tap("loan.give_back").see(VERDICT)


def test_a_ruling_that_this_screen_has_left_stays_away(local, phones):
    local.run(rounds.dealt, local.table)
    screen = local.host()
    show_ruling(phones[0])
    screen.see(VERDICT).tap("back", "lend", "lend-s5", "loan.give_back")
    assert VERDICT not in screen.see("轮到").text


def test_a_replay_waits_for_the_borrower(local, phones):
    sides = local.run(rounds.dealt, local.table)
    screen = local.host().tap("lend", "lend-s5")
    local.run(rounds.give, local.table, sides["bureau"][0], "blue", "blue", "blue")
    local.run(local.table.play, HOST, OpenAll())
    phones[0].tap("evening.recap", "replay")
    assert not screen.find("replay-next")
    assert screen.tap("loan.give_back").find("replay-next")
