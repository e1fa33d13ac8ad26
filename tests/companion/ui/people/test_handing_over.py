"""Every way into a seat asks who is coming, and only the same person gets the notebook."""

import pytest

from companion.access.table_access import TableAccess
from companion.tables import notebooks
from rules.core.model import Actor
from rules.intel.notebook.model import Jot
from tests.support.visitors import ZH, ask_for, dealt, seat_link

A = Actor(seat="s1")


@pytest.fixture
def written(local):
    """The host's screen, and the phone of `s1`, who has written in their notebook."""
    host, [owner, *_] = dealt(local)
    local.run(notebooks.write, local.table, A, local.table.roster.round, Jot(seat="s2", words="他在撒谎"))
    return host, owner


def has_notebook(local):
    """For whoever has the seat now, on their own phone or on a borrowed screen."""

    def read():
        roster = local.table.roster
        screen = TableAccess(local.hall, local.table, roster.holder("s1") or roster.holder("s2"))
        if not roster.holder("s1"):
            screen.lend("s1")
        return "他在撒谎" in screen.sight().notebook.data.model_dump_json()

    return local.run(read)


@pytest.mark.parametrize(
    ("giver_says", "taker_says_same", "kept"),
    [("me", True, True), ("me", False, False), ("someone_else", False, False), ("someone_else", True, False)],
)
def test_by_link_both_must_say_that_it_is_the_same_person(local, written, giver_says, taker_says_same, kept):
    owner, taker = written[1], local.wire().http
    link = seat_link(owner, giver_says)
    assert (ZH("door.carry_same", name=owner.name) in taker.get(link).text) == (giver_says == "me")
    taker.post(link, data={"name": owner.name, "same": taker_says_same}).raise_for_status()
    assert local.table.roster.names["s1"] == owner.name and has_notebook(local) == kept


@pytest.mark.parametrize("same", [True, False])
def test_at_the_door_the_host_says_who_it_is(local, written, same):
    host, owner = written
    ask_for(local, "s1")
    host.tap("request.grant") if same else host.tap("request.substitute").type(owner.name).tap("ok")
    assert not local.table.roster.requests and has_notebook(local) == same


@pytest.mark.parametrize("same", [True, False])
def test_freeing_a_seat_asks_who_will_borrow_it(local, written, same):
    host = written[0].tap("menu", "people.title", "s1", "free")
    host.tap("same") if same else host.tap("another").type("替补").tap("ok")
    assert local.table.roster.holder("s1") is None and has_notebook(local) == same


@pytest.mark.parametrize("same", [True, False])
def test_a_rename_in_mid_game_asks_too(local, written, same):
    written[1].tap("menu", "people.title", "s1", "people.rename").type("阿芳").tap("ok")
    assert local.table.roster.names["s1"] != "阿芳"
    written[1].tap("same" if same else "another")
    assert local.table.roster.names["s1"] == "阿芳" and has_notebook(local) == same


def test_a_substitute_whom_the_host_lets_in_is_no_host(local, written):
    host = written[0].tap("menu", "people.title", "s1", "make_host").enter(written[0].route)
    ask_for(local, "s1")
    host.tap("request.substitute").type("替补").tap("ok")
    assert not local.table.roster.member(local.table.roster.holder("s1")).host
