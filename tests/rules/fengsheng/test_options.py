import pytest

from rules.intel import commands as c
from tests.rules.fengsheng.table import Table, declare


def test_any_number_of_sends_by_default():
    table = Table().send().accept("red").send().accept("red").do(c.EndTurn())
    assert table.do(c.EndTurn()).state.turn == "C"


def test_exactly_one_send():
    table = Table(options={"sends": "one"})
    assert table.refuses(c.EndTurn()) == "must_send"
    assert table.send().accept("red").refuses(c.Send(method="text")) == "one_send"
    assert table.refuses(declare("A", "lock", "B")) == "sending_is_over"
    table.do(c.EndTurn()).enter(c.SetStatus(seat="B", status="out"), by="B")
    assert (table.seat("B").identity, table.state.exits[0].killer, table.state.turn) == ("bureau", None, "C")


@pytest.mark.parametrize(("first", "status", "declarers"), [("death", "dead", ""), ("victory", "alive", "A")])
def test_death_or_victory_first(first, status, declarers):
    table = Table(A="red red black black", options={"first": first}).give("A", "red_black")
    assert (table.seat("A").status, table.declarers) == (status, declarers)


@pytest.mark.parametrize(("drifters", "winners"), [("alone", "C"), ("together", "CD")])
def test_drifters_win_alone_or_together(drifters, winners):
    assert (
        Table("UBDD", C="holmes red red", options={"drifters": drifters}).give("C", "red").open() == winners
    )


def test_luring_yourself():
    table = Table(options={"lure_self": True}).send().play("B", "lure", "B")
    assert "by_option" in table.codes
    assert table.resolve().at == "C"
    assert table.refuses(declare("A", "lure", "A")) == "not_at_sender"


def test_the_sender_intercepting():
    assert Table().send().refuses(declare("A", "intercept")) == "not_by_sender"
    table = Table(options={"sender_intercepts": True}).send().play("A", "intercept")
    assert "by_option" in table.codes
    assert table.resolve().at == "A"
