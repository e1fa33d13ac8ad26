"""Declared skills outside Guide, and accepting intel as the turn's last step."""

from rules.intel import commands as c
from tests.rules.fengsheng.table import Table

SNIPE = c.UseSkill(seat="A", skill="snipe")


def test_a_skill_needs_no_stack_and_its_first_card_names_its_target():
    table = Table(guided=False, A="flash red", B="red blue", C="black").do(SNIPE, "A")
    assert table.state.player("A").face_up and table.step.tells and not table.state.stack
    assert table.state.open_effects[0].seats == ("B", "C")
    assert table.refuses(table.cards("B red", "C black")) == "cannot_move"
    table.chore("B red", "B blue")
    assert (table.state.player("B").intel, table.state.open_effects) == ((), ())


def test_a_skill_with_nobody_to_aim_at_reveals_nothing():
    assert Table(guided=False, A="flash red").refuses(SNIPE, "A") == "needs_target"


def test_a_named_target_is_checked():
    table = Table(guided=False, A="flash red", B="red")
    assert table.refuses(SNIPE.but(target="A"), "A") == "not_at_self"
    assert table.refuses(SNIPE.but(target="C"), "A") == "target_lacks_intel"


def test_a_refusal_says_nothing_of_a_face_down_character():
    codes = {Table(guided=False, A=card, B="red").refuses(SNIPE, "B") for card in ("flash", "old_gun")}
    assert len(codes) == 1


def test_in_guide_a_declared_skill_still_goes_on_the_stack():
    assert Table(A="flash", B="red").refuses(SNIPE, "A") == "not_automatic_skill"


def test_a_skill_that_moves_no_card_names_its_target_first():
    table = Table(guided=False, A="old_gun", B="holmes").do(c.TurnCharacter(seat="A", face_up=True), "A")
    collude = c.UseSkill(seat="A", skill="collude")
    assert table.refuses(collude, "A") == "needs_target"
    table.do(collude.but(target="B"), "A")
    assert table.state.player("A").revealed and not table.state.player("B").face_up


def test_accepting_can_end_the_turn_and_keeps_what_it_set_off():
    table = Table(A="dai_li").do(c.Send(method="cipher")).do(c.Accept(intel="red", ends_turn=True))
    assert (table.state.turn, table.state.player("B").intel) == ("B", ("red",))
    table.do(c.UseSkill(seat="A", skill="hidden_dagger"))
    assert table.state.open_effects[0].seats == ("B",)


def test_a_card_that_waits_for_a_second_person_leaves_the_turn_open():
    table = Table(B="black black").do(c.Send(method="cipher")).do(c.Accept(intel="black", ends_turn=True))
    assert table.state.pending and table.state.turn == "A"
