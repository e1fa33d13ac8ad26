from rules.intel import commands as c
from rules.intel.play import MAX_STACK
from rules.intel.tracking.corrections import CorrectIntel
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import Table, declare, play


def test_the_stack_resolves_when_the_last_seat_passes():
    table = Table().send().play("C", "intercept")
    assert table.priority == "DEABC"
    assert table.refuses(c.Pass(seat="E")) == "moved_on"
    for seat in "DEAB":
        table.do(c.Pass(seat=seat), by="A")
    assert (table.priority, table.at) == ("C", "B")
    table.do(c.Pass(seat="C"))
    assert (table.priority, table.at) == ("ABCDE", "C")


def test_a_response_asks_everyone_again():
    table = Table().play("A", "probe", "B").do(c.Pass(seat="B")).play("C", "counter")
    assert table.priority == "DEABC"


def test_a_correction_in_mid_response_leaves_priority_and_passes_alone():
    table = Table(D="red").send().play("C", "intercept").do(c.Pass(seat="D"))
    before = table.state
    (card,) = table.public.deliveries
    after = table.do(CorrectIntel(was=card, now=card.but(intel="blue"))).state
    assert table.priority == "EABC"
    assert (after.passes, after.stack, after.moment) == (before.passes, before.stack, before.moment)


def test_priority_and_intel_follow_a_new_seat_order():
    table = Table(C="red").send().play("B", "decode")
    table.state = GAME.reseat(table.state, ["A", "watcher", "C", "B", "E", "D"])
    assert table.priority == "EDACB"
    assert (table.intel("C"), table.secret("C").identity) == (("red",), "drifter")
    assert table.resolve().decline().at == "E"


def test_two_taps_at_one_moment_land_once():
    table = Table().send()
    decline, end = c.Decline(moment=table.state.moment), c.EndTurn(turn_number=1)
    assert table.do(decline).refuses(decline) == "moved_on"
    assert table.accept("red").do(end).refuses(end) == "turn_moved_on"
    assert table.state.turn == "B"


def test_simultaneous_plays_are_ordered_from_the_last_to_act():
    table = Table().send().use("C", "lure", "E")
    table.do(c.Declare(plays=(play("B", "intercept"), play("D", "intercept"))))
    assert [each.by for each in table.public.stack] == ["D", "B"]
    assert table.resolve().outcomes == [("B", "done"), ("D", "no_effect")]


def test_a_dead_seats_card_does_nothing():
    table = Table().send().play("D", "intercept").kill("D").resolve()
    assert (table.outcomes, table.at) == ([("D", "no_effect")], "B")


def test_the_table_is_not_left_waiting_for_a_seat_that_has_gone():
    table = Table().play("C", None)
    for seat in "DEAB":
        table.do(c.Pass(seat=seat))
    assert table.kill("C").priority == "DEAB"


def test_the_current_players_death_discards_the_intel():
    table = Table().send().kill("A")
    assert (table.at, table.state.turn) == (None, "B")


def test_the_stack_has_a_limit():
    table = Table()
    for _ in range(MAX_STACK):
        table.play("B", None)
    assert table.refuses(declare("B", None)) == "stack_full"
    assert table.refuses(c.Declare(plays=())) == "no_play"


def test_only_guide_makes_the_table_finish_a_stack_before_the_turn():
    table = Table().send().play("B", "decode")
    assert table.refuses(c.EndTurn()) == "stack_first"
    assert table.resolve().refuses(c.EndTurn()) == "flight_first"
    assert table.do(c.SetGuide(on=False)).do(c.EndTurn(overrule=True)).play("B", "probe", "C").at is None
    assert table.do(c.SetPhase(phase="draw")).do(c.EndTurn()).state.turn == "C"
    assert table.do(c.SetTurn(seat="E")).priority == "EABCD"
