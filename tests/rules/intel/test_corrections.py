"""An intel is one thing: it keeps its arrow and its turn through any correction, in every box."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.core.model import Refusal
from rules.diezhan.settling import NoRescue
from rules.intel import commands as c
from rules.intel.box import INTEL
from rules.intel.deliveries import whole
from rules.intel.state import Delivery
from rules.intel.tracking.corrections import UNLISTED, AddForgotten, CorrectIntel, DeleteIntel
from rules.intel.tracking.ledger import one_short
from tests.rules.intel.by_hand.table import HOST, Diezhan, Table, Zailin


class Fengsheng(Table):
    game = "fengsheng"


@pytest.fixture(params=[Fengsheng, Zailin, Diezhan])
def box(request):
    return request.param


def agree(table, killer=None):
    """The second person's word, and in a box with rescue rounds nobody's help."""
    pending = table.state.pending[0]
    killer = killer or pending.change.sender
    killers = {pending.change.seat: (killer,) if killer else ()}
    command = c.Confirm(pending=pending.id, killer=killer or "nobody", killers=killers, turn=table.state.turn)
    table.do(command, pending.change.seat)
    return table.do(NoRescue()) if table.state.rescuing else table


def sends(table, *entries):
    """Each is a sender, a receiver and a colour, such as "AC red"."""
    for entry in entries:
        (sender, seat), intel = entry.split()
        table.do(c.RecordIntel(seat=seat, intel=intel, sender=sender))
        while table.state.pending:
            agree(table)
    return table


def card(table, number):
    return whole(table.state.deliveries, number)


def mend(table, number, **changes):
    return CorrectIntel(was=card(table, number), now=card(table, number).but(**changes))


def history(table):
    return [f"{d.turn} {d.sender}{d.to} {d.intel}{' gone' * d.gone}" for d in table.state.deliveries]


def turn(table):
    public = table.public
    return public.turn, public.turn_shown, public.turn_number, public.phase


def recap(table):
    return table.rules.recap(table.do(c.EndByHand(winners=())).history)


def told(table):
    return [(each.turn_number, each.seat, each.gained, each.lost) for each in recap(table).beats]


@pytest.mark.parametrize(
    ("changes", "first"),
    [({"intel": "black"}, "AC black"), ({"sender": "F"}, "FC red"), ({"to": "B"}, "AB red")],
)
def test_a_corrected_game_is_the_game_as_it_should_have_been_entered(box, changes, first):
    table = sends(box(), "AC red", "BD blue", "CE black", "DC blue")
    before, (sender, seat), intel = turn(table), *first.split()
    table.do(mend(table, 1, **changes))
    assert history(table) == [f"1 {first}", "2 BD blue", "3 CE black", "4 DC blue"]
    assert turn(table) == before and intel in table.seat(seat).intel
    right = sends(box(), f"A{seat} {intel}", "BD blue", "CE black", "DC blue")
    mended, *rest = recap(right).beats
    assert recap(table).beats == (mended._replace(arrivals=((intel, "sent", sender),)), *rest)


def test_the_last_turn_can_still_be_taken_up_after_a_correction(box):
    table = sends(box(), "AC red", "BD blue")
    table.do(mend(table, 1, intel="black")).do(c.ResumeTurn())
    assert turn(table)[:2] == ("B", 2)


def test_the_tapped_one_of_two_like_cards_is_burnt_or_moved(box):
    table = sends(box(), "AC black", "BC black", "CD red", "DD red")
    table.do(c.Burn(seat="C", intel="black", delivery=1)).do(
        c.Move(seat="D", intel="red", to="F", delivery=3)
    )
    assert history(table) == ["1 AC black gone", "2 BC black", "3 CD red gone", "4 DD red", "5 DF red"]
    assert table.refuses(c.Burn(seat="C", intel="black", delivery=1)) == "intel_changed"


def test_a_moved_intel_is_still_one_thing(box):
    table = sends(box(), "AC red").do(c.Move(seat="C", intel="red", to="D"))
    assert card(table, 2) == Delivery(id=1, to="D", intel="red", how="sent", sender="A", turn=1)
    table.do(mend(table, 2, intel="blue")).do(mend(table, 1, to="E"))
    assert history(table) == ["1 AC blue gone", "2 CE blue"]
    assert history(table.do(mend(table, 1, to="C"))) == ["1 AC blue"]
    assert told(table) == [(1, "C", ("blue",), ())]


def test_a_burnt_intel_is_corrected_in_the_history_alone_or_brought_back(box):
    table = sends(box(), "AC red").do(c.Burn(seat="C", intel="red"))
    table.do(mend(table, 1, intel="black"))
    assert (history(table), table.seat("C").intel) == (["1 AC black gone"], ())
    assert table.do(mend(table, 1, gone=False)).seat("C").intel == ("black",)
    assert told(table) == [(1, "C", ("black",), ())]


def test_a_deleted_intel_leaves_no_trace(box):
    table = sends(box(), "AC red", "BD blue").do(c.Move(seat="C", intel="red", to="E"))
    table.do(DeleteIntel(was=card(table, 1)))
    assert (history(table), table.seat("E").intel) == (["2 BD blue"], ())
    table.do(DeleteIntel(was=card(table, 2)))
    assert told(sends(table, "CF black")) == [(3, "F", ("black",), ())]


def test_two_people_mend_one_intel(box):
    table = sends(box(), "AC red", "BD blue")
    blue, black, from_f = (
        mend(table, 1, intel="blue"),
        mend(table, 1, intel="black"),
        mend(table, 1, sender="F"),
    )
    delete = DeleteIntel(was=card(table, 1))
    table.do(blue, "A").do(from_f, "B")
    assert history(table)[0] == "1 FC blue"
    assert table.refuses(blue, "B") == "already_so"
    assert table.refuses(black, "B") == table.refuses(delete, "B") == "intel_changed"
    assert table.do(DeleteIntel(was=card(table, 1))).refuses(black) == "intel_changed"


def test_a_correction_that_would_win_waits_and_then_decides_the_game(box):
    table = sends(box(), "AB red", "BB blue", "CB red")
    table.do(mend(table, 2, intel="red"))
    assert table.public.pending and history(table)[1] == "2 BB blue"
    assert table.refuses(mend(table, 2, sender="F")) == "confirm_first"
    assert set(agree(table).open()) == {"A", "B"}
    story = table.rules.recap(table.history)
    assert (story.beats[story.deciding].turn_number, story.beats[story.deciding].held) == (3, ("red",) * 3)


def test_a_forgotten_black_kills_by_the_one_that_came_last(box):
    table = sends(box(), "AF black", "CF black").do(AddForgotten(seat="F", intel="black", turn=2, sender="B"))
    assert table.public.pending[0].fatal and table.state.pending[0].change.sender == "C"
    agree(table)
    assert history(table) == ["1 AF black", "2 BF black", "3 CF black"]
    assert [each.fatal for each in table.state.deliveries] == [False, False, True]
    assert table.seat("F").status == "dead" and turn(table)[:2] == ("D", 4)


def test_a_correction_after_a_death_is_confirmed_and_brings_nobody_back_by_itself(box):
    table = sends(box(), "AF black", "BF black", "CF black")
    agree(table.do(mend(table, 3, intel="red")))
    assert table.seat("F").status == "dead" and not card(table, 3).fatal
    assert table.state.exits[0].true_intel == 1
    assert agree(table.do(c.SetStatus(seat="F", status="revive"))).seat("F").status == "alive"


@pytest.mark.parametrize("box", [Fengsheng, Zailin])
def test_another_sender_of_the_fatal_card_is_confirmed_and_becomes_the_killer(box):
    table = sends(box(), "AF black", "BF black", "CF black")
    assert table.do(mend(table, 3, sender="E")).state.exits[0].killer == "C"
    assert agree(table).state.exits[0].killer == "E"
    assert recap(table).beats[-1].killers == ("E",)


def test_once_a_win_is_declared_only_the_history_changes(box):
    table = sends(box(), "AB red", "BB red", "CB red")
    assert history(table.do(mend(table, 1, sender="F")))[0] == "1 FB red"
    assert table.refuses(mend(table, 1, intel="blue")) == "not_while_declared"
    assert table.refuses(DeleteIntel(was=card(table, 1))) == "not_while_declared"


def test_with_the_history_off_a_colour_is_corrected_and_the_recap_keeps_its_arrow(box):
    table, seen = sends(box(options={"history": False}), "AC red"), Delivery(id=UNLISTED, to="C", intel="red")
    assert table.refuses(CorrectIntel(was=seen, now=seen.but(sender="F"))) == "already_so"
    table.do(CorrectIntel(was=seen, now=seen.but(intel="blue")))
    assert history(table) == ["1 AC blue"] and table.public.deliveries is None
    assert table.do(AddForgotten(seat="D", intel="red", turn=1, sender="A")).codes == ["forgotten"]


def gaps(table):
    return [(each.number, each.seat) for each in table.public.past_turns if each.is_gap]


def test_skipped_senders_leave_gaps_that_are_filled_in_order_and_move_nothing_else(box):
    table = sends(box(), "AC red", "DE blue")
    before = turn(table)
    assert gaps(table) == [(3, "C"), (2, "B")] and before[:2] == ("E", 5)
    table.do(AddForgotten(seat="A", intel="black", turn=3, sender="C"))
    table.do(AddForgotten(seat="F", intel="red", turn=2, sender="B"))
    assert history(table) == ["1 AC red", "2 BF red", "3 CA black", "4 DE blue"]
    assert (turn(table), gaps(table)) == (before, [])
    story, right = recap(table), recap(sends(box(), "AC red", "BF red", "CA black", "DE blue"))
    assert (story.beats, story.sides.unjudged) == (right.beats, 0)


def test_a_gap_is_offered_only_for_a_while_and_only_once_somebody_later_has_sent(box):
    assert gaps(box().do(c.EndTurn()).do(c.EndTurn())) == []
    table = sends(box(), "AC red", "CD red", "DE red")
    assert gaps(table) == [(2, "B")]
    assert gaps(sends(table, "EA blue", "FB blue")) == []


def test_the_dead_leave_no_gap(box):
    table = sends(box(), "AE black", "BE black", "CE black", "DA red", "FB blue")
    assert gaps(table) == [] and history(table)[-1] == "5 FB blue"


def test_intel_that_was_put_down_to_the_skipped_sender_goes_to_its_own_turn(box):
    table = sends(box(), "AC red", "BD blue", "DE black")
    table.do(mend(table, 2, sender="C"))
    assert (history(table)[1], gaps(table)) == ("3 CD blue", [(2, "B")])


def test_a_turn_that_has_not_come_and_a_seat_that_is_not_playing_are_refused(box):
    table = sends(box(), "AC red")
    assert table.refuses(AddForgotten(seat="C", intel="red", turn=9, sender="A")) == "moved_on"
    assert table.refuses(mend(table, 1, to="Z")) == table.refuses(mend(table, 1, sender="Z")) == "not_playing"


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_corrected_the_seats_the_history_and_the_recap_agree(box, seed):
    rng, table = random.Random(seed), box()
    for _ in range(80):
        seat, other, intel = rng.choice("ABCDEF"), rng.choice("ABCDEF"), rng.choice(INTEL)
        commands = [
            c.RecordIntel(seat=seat, intel=intel),
            AddForgotten(seat=seat, intel=intel, turn=1, sender=other),
        ]
        if table.state.deliveries:
            one = card(table, rng.choice(table.state.deliveries).id)
            changes = rng.choice([{"intel": intel}, {"to": seat}, {"sender": other}, {"gone": False}])
            commands += [
                CorrectIntel(was=one, now=one.but(**changes)),
                CorrectIntel(was=one, now=one.but(**changes)),
                rng.choice([DeleteIntel(was=one), c.Burn(seat=one.to, intel=one.intel, delivery=one.id)]),
                c.Move(seat=one.to, intel=one.intel, to=other, delivery=one.id),
            ]
        with suppress(Refusal):
            table.do(rng.choice(commands), HOST)
            while table.state.pending:
                agree(table)
        assert all(each.turn for each in table.state.deliveries)  # none had to be made up from the counts
    story = recap(table)
    last = {each.seat: Counter(each.held) for each in story.beats}
    assert all(last.get(each.seat, Counter()) == Counter(each.intel) for each in table.state.players)
    assert sum(len(each.gained) for each in story.beats) == len(table.state.deliveries)
    assert [each.turn_number for each in story.beats] == sorted(each.turn_number for each in story.beats)


@pytest.mark.parametrize(
    ("intel", "shown", "colours"),
    [
        ("red blue black", None, []),
        ("red red_black black", None, ["red", "black"]),
        ("red red blue blue", "bureau", ["blue"]),
        ("red red", "drifter", []),
        ("red red red", None, []),
    ],
)
def test_who_is_one_short_rests_on_public_facts(intel, shown, colours):
    assert one_short(tuple(intel.split()), shown) == colours
