"""Who is one intel from winning rests on what the table has seen, missions included."""

import pytest

from rules.intel import commands as c
from tests.rules.intel.by_hand.table import Diezhan, Table, Zailin


class Fengsheng(Table):
    game = "fengsheng"


@pytest.mark.parametrize(
    ("box", "holds", "hidden", "shown"),
    [
        (Fengsheng, "holmes red red", ("red",), ("red",)),
        (Fengsheng, "holmes blue blue", ("blue",), ()),
        (Fengsheng, "sixth_sister red red red blue black", (), ("red", "blue")),
        (Zailin, "red red red red red", (), ("red", "blue")),
        (Diezhan, ":double_agent blue blue black black", ("blue", "black"), ("blue", "black")),
        (Diezhan, ":pioneer blue blue", ("blue",), ()),
    ],
)
def test_a_mission_counts_only_once_its_holder_has_shown_their_identity(box, holds, hidden, shown):
    table = box(E=holds)
    assert table.seat("E").one_short == hidden
    assert table.do(c.Reveal(seat="E")).seat("E").one_short == shown


def test_a_face_down_characters_mission_stays_out_of_it():
    table = Fengsheng(E="old_gun red red")
    table.state = table.state.but(players=tuple(each.but(revealed=True) for each in table.state.players))
    assert table.seat("E").one_short == ()
