"""Who sent what to whom, and turns that pass with the intel."""

import random
from collections import Counter

import pytest

from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.commands import SetSender
from rules.intel.deliveries import MAX_DELIVERIES
from tests.rules.fengsheng.random_play import GAME, random_move, random_start
from tests.rules.fengsheng.table import Table


def track(deal="UBDUB", **more):
    return Table(deal, guided=False, **more)


def row(table, sender, seat, intel):
    """A tap on one of the two rows."""
    turn = table.public.turn_number
    return c.RecordIntel(seat=seat, intel=intel, sender=sender, guessed=True, turn_number=turn)


def listed(table):
    return [(d.sender, d.to, d.intel, d.how, d.turn, d.gone) for d in table.public.deliveries]


def marker(table):
    return table.public.turn, table.public.turn_shown, table.public.has_sent


def test_intel_from_the_next_player_passes_the_turn_in_the_same_step():
    table = track()
    assert marker(table) == ("A", 1, False)
    for sender, seat, intel in ("A", "C", "red"), ("B", "D", "blue"), ("B", "A", "black"), ("C", "C", "blue"):
        table.do(row(table, sender, seat, intel))
        assert table.said == f"{seat} gets {intel} intel from {sender}"
    assert [(d.sender, d.turn, d.guessed) for d in table.public.deliveries] == [
        ("A", 1, True),
        ("B", 2, True),
        ("B", 2, True),
        ("C", 3, True),
    ]
    assert marker(table) == ("C", 3, True)
    assert marker(table.do(c.EndTurn())) == ("D", 4, False)


def test_a_picked_sender_is_no_guess_and_takes_the_turn_but_a_placed_card_leaves_it():
    table = (
        track().do(c.RecordIntel(seat="B", intel="red")).do(c.RecordIntel(seat="B", intel="blue", sender="D"))
    )
    assert (table.public.deliveries[-1].guessed, marker(table)) == (False, ("D", 2, True))
    table.do(c.EndTurn()).do(c.RecordIntel(seat="A", intel="black", how="placed"))
    assert (listed(table)[-1], marker(table)) == ((None, "A", "black", "placed", 3, False), ("E", 3, False))


def test_a_late_entry_keeps_its_sender_and_never_moves_the_marker():
    table = track().do(c.RecordIntel(seat="E", intel="red"))
    current, following = row(table, "A", "C", "red"), row(table, "B", "C", "blue")
    table.do(following).do(following).do(current)
    assert [(d.sender, d.turn) for d in table.public.deliveries[1:]] == [("B", 2), ("B", 2), ("A", 1)]
    assert marker(table) == ("B", 2, True)
    assert current.echo() == following.but(intel="red").echo()


def test_the_dead_neither_come_next_nor_send():
    table = track().kill("B")
    assert table.public.next_turn == "C"
    assert table.refuses(row(table, "B", "D", "red")) == "not_alive"


def test_passing_the_turn_never_throws_away_cards_that_wait():
    table = Table().play("A", "probe", "B")
    assert table.refuses(row(table, "B", "D", "red")) == "stack_first"


def test_the_list_follows_burns_moves_and_corrections():
    table = track().do(c.RecordIntel(seat="B", intel="black")).do(c.RecordIntel(seat="C", intel="red"))
    table.do(c.RecordIntel(seat="D", intel="red")).do(c.Burn(seat="B", intel="black")).do(c.EndTurn())
    table.do(c.Move(seat="C", intel="red", to="E")).do(c.Correct(seat="D", was=("red",), now=("blue",)))
    assert listed(table) == [
        ("A", "B", "black", "sent", 1, True),
        ("A", "C", "red", "sent", 1, True),
        ("C", "E", "red", "moved", 2, False),
        (None, "D", "blue", "unknown", None, False),
    ]


def test_guide_knows_its_senders_and_what_its_cards_do():
    table = Table().send().accept("black").use("C", "burn", "B").use("A", "scatter").chore("A", "red")
    assert listed(table) == [("A", "B", "black", "sent", 1, True), ("A", "A", "red", "placed", 1, False)]
    assert not any(each.guessed for each in table.public.deliveries)


def test_intel_from_before_the_list_was_kept_is_unknown_and_can_be_put_right():
    table = track(B="red blue")
    assert not table.state.deliveries
    assert listed(table) == [(None, "B", each, "unknown", None, False) for each in ("red", "blue")]
    blue = table.public.deliveries[1].id
    table.do(c.RecordIntel(seat="A", intel="red")).do(SetSender(delivery=blue, was=None, sender="E"))
    assert listed(table)[1] == ("E", "B", "blue", "sent", None, False)


def test_correcting_a_sender_changes_only_the_list():
    table = track().do(c.RecordIntel(seat="B", intel="red"))
    command, before = SetSender(delivery=1, was="A", sender="D", how="placed"), table.state
    assert table.do(command).said == "Corrected: B's red intel came from D"
    assert table.state.but(deliveries=before.deliveries) == before
    assert (listed(table), table.state.deliveries[0].guessed) == (
        [("D", "B", "red", "placed", 1, False)],
        False,
    )
    assert table.refuses(command) == table.refuses(command.but(delivery=9)) == "moved_on"
    assert table.refuses(command.but(was="D")) == "already_so"
    assert table.refuses(command.but(was="D", sender="Z")) == "not_playing"


def test_a_fatal_card_is_asked_about_without_the_guess_and_its_sender_then_stands():
    table = track(C="black black")
    table.do(row(table, "B", "C", "black"))
    assert table.said == "To confirm: C gets black intel"
    assert table.refuses(c.Confirm(pending=table.state.pending[0].id), "C") == "name_the_sender"
    fatal = table.confirm("E").public.deliveries[-1]
    assert (fatal.sender, fatal.guessed, fatal.fatal, table.state.exits[0].killer) == ("E", False, True, "E")
    assert table.refuses(SetSender(delivery=fatal.id, was="E", sender="A")) == "killer_is_settled"
    table.do(SetSender(delivery=fatal.id, was="E", sender="E", how="placed"))
    assert listed(table)[-1] == ("E", "C", "black", "placed", 2, False)


def test_a_card_that_waits_keeps_the_turn_that_it_was_entered_in():
    table = track(C="red red").do(c.RecordIntel(seat="C", intel="red"))
    assert table.public.has_sent
    assert listed(table.do(c.EndTurn()).confirm())[-1] == ("A", "C", "red", "sent", 1, False)


def test_a_trigger_follows_the_recorded_sender():
    def cues(**how):
        return track(B="dai_li").do(c.RecordIntel(seat="D", intel="red", **how)).triggered

    assert cues(sender="B") == [("B", "hidden_dagger")]
    assert cues() == cues(sender="C") == cues(sender="B", how="placed") == []


def test_with_the_history_off_neither_the_view_nor_the_log_remembers():
    table = track(options={"history": False}).do(c.RecordIntel(seat="B", intel="red"))
    assert (table.said, table.public.deliveries, table.public.has_sent) == ("B gets red intel", None, True)
    assert table.refuses(SetSender(delivery=1, was="A", sender="C")) == "moved_on"


def test_a_full_list_forgets_the_oldest_intel_that_has_gone():
    table = track().do(c.RecordIntel(seat="C", intel="blue"))
    for _ in range(MAX_DELIVERIES + 5):
        table.do(c.RecordIntel(seat="B", intel="red")).do(c.Burn(seat="B", intel="red"))
    assert [each.id for each in table.state.deliveries] == [1, *range(8, MAX_DELIVERIES + 7)]


@pytest.mark.parametrize("seed", range(6))
def test_the_list_always_matches_what_seats_hold(seed):
    rng = random.Random(seed)
    state = random_start(rng, 4 + seed)
    while state.stage != "over":
        state = GAME.apply(state, *random_move(rng, state)).state
        held = Counter((player.seat, intel) for player in state.players for intel in player.intel)
        assert Counter((each.to, each.intel) for each in state.deliveries if not each.gone) == held
        assert len({each.id for each in state.deliveries}) == len(state.deliveries)
        assert {d.to for d in state.deliveries if d.fatal} <= {
            e.seat for e in state.exits if e.cause == "black"
        }


def test_phases_are_true_only_for_a_table_that_steps_through_them():
    table = track()
    assert not table.public.stepping
    assert table.do(c.SetPhase(phase="play")).do(c.EndTurn()).public.stepping
    assert not table.do(c.RecordIntel(seat="A", intel="red")).public.stepping


def agree(table, seat):
    return table.do(c.Claim(seat=seat), seat).do(c.JudgeClaim(seat=seat, upheld=True), Actor(seat="E"))


@pytest.mark.parametrize(("claimant", "winners", "side"), [("A", "AD", "underground"), ("C", "C", "drifter")])
def test_a_table_that_only_dealt_ends_its_game_and_credits_the_side(claimant, winners, side):
    table = agree(track(), claimant)
    assert [each.seat for each in table.public.seats if each.revealed] == [claimant]
    assert (table.open(), GAME.result(table.state).winning_sides) == (winners, (side,))


def test_a_win_is_not_stolen_on_deaths_that_nobody_recorded():
    thief = next(
        each.id for each in track().state.box.characters if each.mission.condition == "bloodless_win"
    )
    assert agree(track(C=thief), "A").open() == "AD"
    assert agree(agree(track(C=thief), "A"), "C").open() == "C"
