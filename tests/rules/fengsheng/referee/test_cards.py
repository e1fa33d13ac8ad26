from rules.intel import commands as c
from tests.rules.fengsheng.table import Table, declare


def test_probe_is_for_your_own_quiet_play_phase():
    table = Table()
    assert table.refuses(declare("B", "probe", "C")) == "own_turn_only"
    assert table.refuses(declare("A", "probe", "A")) == "not_at_self"
    assert table.refuses(declare("A", "probe")) == "needs_target"
    assert table.play("A", "probe", "C").refuses(declare("A", "probe", "B")) == "play_phase_only"
    assert "leaves the game" in table.resolve().said
    assert table.send().refuses(declare("A", "probe", "C")) == "play_phase_only"


def test_lock_holds_intel_that_arrives_but_does_not_pull_it():
    table = Table().use("A", "lock", "C").send()
    assert table.at == "B"
    assert table.decline().refuses(c.Decline()) == "locked_must_accept"
    assert table.accept("red").state.locked == ()


def test_lock_lifts_an_earlier_lure():
    table = Table().send().use("B", "lure", "C").use("A", "lock", "C")
    assert "locked_and_unlured" in table.codes
    assert table.decline().at == "C"


def test_lure_skips_its_target_and_moves_intel_off_its_holder():
    table = Table().send()
    assert table.refuses(declare("C", "lure", "A")) == "not_at_sender"
    assert table.refuses(declare("C", "lure", "C")) == "not_at_self"
    assert table.use("A", "lure", "C").at == "B"
    assert table.use("D", "lure", "B").at == "D"


def test_intercept_takes_the_intel_and_binds_the_interceptor():
    table = Table()
    assert table.refuses(declare("D", "intercept")) == "no_intel_travelling"
    assert table.send("direct", "B").play("D", "intercept").at == "B"
    assert table.resolve().at == "D"
    assert table.refuses(c.Decline()) == "interceptor_must_accept"
    assert table.refuses(declare("D", "send_back")) == "not_by_interceptor"
    assert table.use("B", "lure", "D").outcomes == [("B", "no_effect")]
    assert table.accept("blue").intel("D") == ("blue",)


def test_send_back_reverses_the_intel():
    table = Table().send().decline().decline()
    assert table.refuses(declare("B", "send_back")) == "not_holding"
    assert table.use("D", "send_back").at == "C"
    assert table.decline().decline().at == "A"
    assert table.refuses(declare("A", "send_back")) == "not_by_sender"


def test_decode_is_for_the_holder_and_leaves_the_choice_open():
    table = Table().send()
    assert table.refuses(declare("C", "decode")) == "not_holding"
    assert table.use("B", "decode").outcomes == [("B", "done")]
    assert table.decline().at == "C"


def test_burn_discards_one_black():
    table = Table(C="red black black")
    assert table.refuses(declare("D", "burn", "B")) == "target_lacks_black"
    assert table.use("C", "burn", "C").intel("C") == ("red", "black")


def test_burn_asks_which_when_the_blacks_differ():
    table = Table(C="red_black black red").use("B", "burn", "C")
    assert table.refuses(table.cards("C red")) == "cannot_move"
    assert table.chore("C red_black").intel("C") == ("black", "red")
    assert not table.state.open_effects


def test_a_counter_on_a_counter_lets_the_card_stand():
    table = Table().send()
    assert table.refuses(declare("B", "counter")) == "no_card_to_counter"
    table.play("D", "intercept").play("B", "counter").play("C", "counter").resolve()
    assert table.outcomes == [("C", "done"), ("B", "cancelled"), ("D", "done")]
    assert table.at == "D"


def test_a_counter_with_only_a_skill_to_aim_at_is_told_that_skills_cant_be_countered():
    table = Table(D="viper").send().play("D", "feint", "B")
    assert table.refuses(declare("B", "counter")) == "no_countering_skills"


def test_scatter_goes_round_from_its_user_and_checks_each_card():
    table = Table(B="black black", C="black black").kill("D").use("A", "scatter")
    assert table.public.open_effects[0].seats == ("A",)
    table.chore("A red", "B black", "C blue", "E red")
    assert (table.state.exits[-1].seat, table.state.exits[-1].killer) == ("B", "A")
    assert (table.intel("C")[-1], table.intel("E"), table.state.open_effects) == ("blue", ("red",), ())


def test_an_unknown_card_takes_its_place_in_the_order_and_can_be_countered():
    table = Table().play("C", None).play("D", None).play("B", "counter").resolve()
    assert table.outcomes == [("B", "done"), ("D", "cancelled"), ("C", "done")]


def test_the_table_may_overrule_timing_but_not_sense():
    table = Table().send().play("A", "intercept", overrule=True)
    assert "overruled" in table.codes
    assert table.refuses(declare("B", "counter", aim=4, overrule=True)) == "no_such_aim"
    assert table.resolve().at == "A"
