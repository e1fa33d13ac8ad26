"""A receipt ends the turn, once nothing from it is unsettled."""

import pytest

from rules.diezhan.settling import NoRescue, Rescue
from rules.intel import commands as c
from rules.intel.ask.scenes import scene_of
from rules.intel.box import Effect
from rules.intel.game import run_rule
from rules.intel.play import OpenEffect, Play
from rules.intel.referee import legality
from rules.intel.tracking.phases import PHASES, skills_in
from rules.zailin.settling import KeepHidden
from tests.rules.intel.by_hand.table import HOST, Diezhan, Table, Zailin


class Fengsheng(Table):
    game = "fengsheng"


@pytest.fixture(params=[Fengsheng, Zailin, Diezhan])
def box(request):
    return request.param


def to(seat, intel="red", **more):
    return c.RecordIntel(seat=seat, intel=intel, **more)


def turn(table):
    return table.public.turn, table.public.turn_shown


def history(table):
    return [(each.turn, each.sender, each.to) for each in table.public.deliveries if each.sender]


def send(table):
    return c.Send(method=next(iter(table.state.edition.methods)))


def agree(table, **more):
    pending = table.public.pending[0]
    answers = {
        "killer": pending.sender,
        "killers": {pending.seat: (pending.sender,)},
        "turn": table.state.turn,
    }
    return table.do(c.Confirm(pending=pending.id, **answers | more), pending.seat)


def test_a_receipt_ends_the_turn_and_a_placed_card_does_not(box):
    table = box().do(to("C")).do(to("D", how="placed")).do(to("A"))
    assert (turn(table), history(table)) == (("C", 3), [(1, "A", "C"), (2, "B", "A")])
    assert table.public.waiting().turn.seat == table.public.sender == "C"
    assert not table.public.waiting().calls_for("B") and table.public.known_phase is None


def test_one_tap_takes_the_last_turn_up_again_after_its_sending(box):
    table = box().do(to("C")).do(c.ResumeTurn())
    assert (turn(table), table.public.known_phase) == (("A", 1), table.state.edition.phase_after_sending)
    assert table.refuses(c.ResumeTurn()) == "moved_on"
    assert turn(table.do(to("D"))) == ("B", 2) and history(table) == [(1, "A", "C"), (1, "A", "D")]
    assert turn(table.do(c.ResumeTurn()).do(c.EndTurn())) == ("B", 2)


def test_naming_the_last_sender_or_a_phase_after_sending_means_the_last_turn(box):
    table = box().do(to("C")).do(to("D", sender="A"))
    assert (turn(table), history(table)[-1]) == (("B", 2), (1, "A", "D"))
    assert turn(table.do(c.SetPhase(phase=table.state.box.phases[-1].id))) == ("A", 1)
    assert turn(table.do(c.EndTurn()).do(c.SetPhase(phase="play"))) == ("B", 2)


def test_a_sender_further_round_leaves_turns_unrecorded_and_a_late_one_moves_nothing(box):
    table = box().do(to("C")).do(to("A", sender="D"))
    assert (turn(table), history(table)[-1]) == (("E", 5), (4, "D", "A"))
    table.do(to("F", sender="B"))
    assert (turn(table), history(table)) == (("E", 5), [(1, "A", "C"), (2, "B", "F"), (4, "D", "A")])


def test_an_entry_aimed_at_a_turn_that_has_passed_keeps_that_turn(box):
    table = box()
    aimed = to("C", sender="A", turn_number=table.public.turn_number)
    table.do(aimed).do(to("D")).do(aimed.but(intel="blue"))
    assert (turn(table), sorted(history(table))) == (("C", 3), [(1, "A", "C"), (1, "A", "C"), (2, "B", "D")])


def test_a_table_that_sends_several_says_so_once(box):
    table = box().do(c.SetSeveralSends(on=True)).do(to("C")).do(to("D"))
    assert (turn(table), table.public.known_phase) == (("A", 1), table.state.edition.phase_after_sending)
    assert turn(table.do(to("E", sender="B"))) == ("B", 2) and turn(table.do(c.EndTurn())) == ("C", 3)


def test_a_table_that_sends_several_can_still_accept_and_end_the_turn(box):
    table = box().do(c.SetSeveralSends(on=True)).do(c.SetGuide(on=True))
    assert turn(table.do(send(table)).do(c.Accept(intel="red", holder="B", ends_turn=True))) == ("B", 2)


def test_the_turn_stays_while_its_entry_waits_and_goes_on_either_way(box):
    table = box(C="red red").do(to("C"))
    assert (turn(table), table.public.sender) == (("A", 1), "B")
    assert (turn(table.do(c.Reject(pending=table.state.pending[0].id))), table.public.sender) == (
        ("A", 1),
        "A",
    )
    assert turn(agree(table.do(to("C")))) == ("B", 2)


def test_whoever_confirms_can_name_another_turn_and_its_intel_follows(box):
    table = box(C="red red").do(to("D")).do(to("C"))
    assert turn(agree(table, turn="A")) == ("B", 2) and history(table)[-1] == (1, "A", "C")
    table = box(C="red red").do(to("D")).do(to("C"))
    assert turn(agree(table, sender="E")) == ("C", 3) and history(table)[-1] == (2, "E", "C")


@pytest.mark.parametrize(("victim", "following"), [("A", "B"), ("B", "C"), ("C", "B")])
def test_a_fatal_receipt_ends_just_one_turn(box, victim, following):
    table = agree(box(**{victim: "black black"}).do(to(victim, "black")))
    if table.state.rescuing:
        assert turn(table) == ("A", 1)
        table.do(NoRescue())
    assert turn(table) == (following, 2)


def test_accepting_to_end_the_turn_ends_it_after_a_rescue():
    table = Diezhan(B="black black").do(c.SetGuide(on=True))
    agree(table.do(send(table)).do(c.Accept(intel="black", holder="B", ends_turn=True)))
    assert turn(table) == ("A", 1)
    assert turn(table.do(Rescue(seat="B", intel="black"))) == ("B", 2)


def test_the_turn_waits_for_a_dead_old_ghosts_answer():
    table = agree(Zailin(C="old_ghost up black black").do(to("C", "black")))
    assert turn(table) == ("A", 1) and turn(table.do(KeepHidden(seat="C"))) == ("B", 2)


def test_an_open_effect_holds_the_turn_but_not_the_next_intel():
    def held():
        table = Fengsheng()
        effect = OpenEffect(id=9, by="E", skill=None, effect=Effect(do="place", at="anyone"), seats=("E",))
        table.state = table.state.but(open_effects=(effect,))
        return table.do(to("C"))

    assert turn(held()) == ("A", 1)
    assert history(table := held().do(to("D")))[-1] == (2, "B", "D") and turn(table) == ("C", 3)


def with_a_death_skill():
    return next(
        each.id
        for each in Diezhan().state.box.characters
        for skill in each.skills
        if each.face_down
        and skill.changes_intel
        and any((on.on, on.at) == ("death", "self") for on in skill.triggers)
    )


@pytest.mark.parametrize("is_late", [False, True])
def test_a_death_skill_is_settled_in_the_turn_of_the_death_even_if_turned_up_late(is_late):
    table = Diezhan(C=f"{with_a_death_skill()} black black" + ("" if is_late else " up"))
    agree(table.do(to("C", "black"))).do(NoRescue())
    if is_late:
        assert turn(table) == ("B", 2)
        table.do(c.TurnCharacter(seat="C", face_up=True))
    assert turn(table) == ("A", 1)
    table.do(to("E", how="placed"))
    assert (history(table)[-1], turn(table)) == ((1, "C", "E"), ("B", 2))


@pytest.mark.parametrize(("mission", "winners"), [("spoiler", "A"), ("usurper", None)])
def test_a_receipt_brings_the_spoilers_check_by_itself(mission, winners):
    table = Diezhan("DUB", A=f":{mission}", B="red blue", C="red").do(to("C", "blue"))
    assert (table.public.pending[0].kind, turn(table)) == ("turn_end", ("A", 1))
    assert table.confirm().winners == winners and (winners or turn(table) == ("B", 2))


def test_a_spoilers_check_that_is_dropped_leaves_the_turn_open():
    table = Diezhan("DUB", B="red blue", C="red").do(to("C", "blue"))
    table.do(c.Reject(pending=table.state.pending[0].id))
    assert (turn(table), table.state.pending) == (("A", 1), ())


def test_ask_and_guide_begin_with_the_player_whose_turn_it_now_is(box):
    table, card = box().do(to("C")), "threaten" if box is Diezhan else "probe"
    scene = scene_of(table.public)
    assert [seat for seat in "AB" if legality.is_timely(scene, Play(by=seat, card=card))] == ["B"]
    assert table.do(c.SetGuide(on=True)).do(send(table)).state.flight.sender == "B"


def test_leaving_guide_after_the_receipt_ends_the_turn(box):
    table = box().do(c.SetGuide(on=True))
    assert turn(table.do(send(table)).do(c.Accept(intel="red", holder="B"))) == ("A", 1)
    assert turn(table.do(c.SetGuide(on=False))) == ("B", 2)


def test_locks_bans_and_the_stack_outlast_guide_until_the_turn_ends(box):
    table = box().do(c.SetGuide(on=True))
    state = table.do(send(table)).state
    stack = (Play(by="C", card="intercept"),) if state.edition.has_stack else ()
    played = {
        "locked": ("C",),
        "lured": ("D",),
        "stack": stack,
        "this_turn": state.this_turn.but(no_cards=("E",)),
    }
    table.state = state.but(**played)
    for on in (False, True, False):
        table.do(c.SetGuide(on=on))
        assert {name: getattr(table.public, name) for name in played} == played
    table.do(to("C"))
    assert (turn(table), history(table)) == (("B", 2), [(1, "A", "C")])
    assert not (table.public.locked or table.public.stack or table.public.this_turn.no_cards)


def test_a_ruling_for_the_next_turn_is_dated_in_it(box):
    table = box().do(to("C"))
    steps = (c.SetTurn(seat="C"), send(table), c.Accept(intel="blue", holder="D"))
    assert (history(table.do(c.Adopt(steps=steps)))[-1], turn(table)) == ((3, "C", "D"), ("D", 4))


def test_intel_with_no_colour_stays_until_it_has_one_or_is_dropped_aloud(box):
    def left():
        table = box().do(c.SetGuide(on=True))
        return table.do(send(table)).do(c.SetGuide(on=False))

    assert left().public.flight.at == "B" and left().refuses(c.EndTurn()) == "flight_first"
    assert history(table := left().do(to("B"))) == [(1, "A", "B")] and turn(table) == ("B", 2)
    assert "intel_dropped" in left().do(c.EndTurn(overrule=True)).codes
    assert "intel_dropped" in left().do(c.SetTurn(seat="C")).codes


def test_in_guide_a_bribes_card_on_its_seat_is_not_the_turns_intel():
    table = Diezhan().do(c.SetGuide(on=True)).do(c.Declare(plays=(Play(by="A", card="bribe", target="C"),)))
    table.do(to("C"))
    assert (turn(table), table.state.sends, table.state.open_effects) == (("A", 1), 0, ())
    assert table.public.deliveries[-1].how == "placed"


def test_a_what_ifs_turn_goes_on_until_it_is_ended(box):
    assert run_rule(scene_of(box().public), to("C"), HOST).state.turn == "A"


def test_a_phase_is_known_only_once_it_has_been_said(box):
    table = box()
    first = table.state.box.phases[0].id
    assert table.public.known_phase is None
    assert table.do(c.SetPhase(phase=first)).public.known_phase == first
    assert table.do(to("C")).public.known_phase is None


def test_a_skill_is_named_in_its_phase_and_every_moment_with_a_phase_is_some_boxs():
    boxes = [each().state for each in (Fengsheng, Zailin, Diezhan)]
    assert set(PHASES) <= {moment for each in boxes for moment in each.edition.moments}
    drawer = next(each for each in boxes[1].box.characters if skills_in("draw", each, is_current=True))
    assert all(each.usage.moment == "draw" for each in skills_in("draw", drawer, is_current=True))
    assert not skills_in("draw", None, is_current=True) and not skills_in("discard", drawer, is_current=True)
