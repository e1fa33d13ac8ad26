"""Who sent what to whom, and turns that pass with the intel."""

import random
from collections import Counter

import pytest

from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.deliveries import MAX_DELIVERIES
from rules.intel.tracking.corrections import CorrectIntel
from tests.rules.fengsheng.random_play import GAME, random_move, random_start
from tests.rules.fengsheng.table import Table


def track(deal="UBDUB", **more):
    return Table(deal, guided=False, **more)


def row(table, sender, seat, intel):
    """As a screen sends it."""
    turn = table.public.turn_number
    return c.RecordIntel(seat=seat, intel=intel, sender=sender, turn_number=turn)


def listed(table):
    return [(d.sender, d.to, d.intel, d.how, d.turn, d.gone) for d in table.public.deliveries]


def marker(table):
    return table.public.turn, table.public.turn_shown


def test_a_sender_takes_the_turn_and_ends_it_but_a_placed_card_leaves_it():
    table = track()
    for sender, seat, intel in ("A", "C", "red"), ("B", "D", "blue"), ("B", "A", "black"), ("D", "C", "blue"):
        table.do(row(table, sender, seat, intel))
        assert table.said == f"{seat} gets {intel} intel from {sender}"
    assert [(d.sender, d.turn) for d in table.public.deliveries] == [("A", 1), ("B", 2), ("B", 2), ("D", 4)]
    table.do(c.RecordIntel(seat="A", intel="black", how="placed"))
    assert (listed(table)[-1], marker(table)) == ((None, "A", "black", "placed", 5, False), ("E", 5))


def test_a_late_entry_keeps_its_sender_goes_in_its_turn_and_never_moves_the_marker():
    table = track().do(c.RecordIntel(seat="E", intel="red"))
    first, second = row(table, "A", "C", "red"), row(table, "B", "C", "blue")
    table.do(second).do(second).do(first)
    assert [(d.sender, d.turn) for d in table.public.deliveries[1:]] == [("A", 1), ("B", 2), ("B", 2)]
    assert marker(table) == ("C", 3)
    assert first.echo() == second.but(intel="red").echo()


def test_the_dead_neither_come_next_nor_send():
    table = track().kill("B")
    assert table.public.next_turn == "C"
    assert table.refuses(row(table, "B", "D", "red")) == "not_alive"


def test_passing_the_turn_never_throws_away_cards_that_wait():
    table = Table().play("A", "probe", "B")
    assert table.refuses(row(table, "B", "D", "red")) == "stack_first"


def test_guide_knows_its_senders_and_what_its_cards_do():
    table = Table().send().accept("black").use("C", "burn", "B").use("A", "scatter").chore("A red")
    assert listed(table) == [("A", "B", "black", "sent", 1, True), ("A", "A", "red", "placed", 1, False)]


def test_intel_from_before_the_list_was_kept_is_unknown_and_can_be_put_right():
    table = track(B="red blue")
    assert not table.state.deliveries
    assert listed(table) == [(None, "B", each, "unknown", None, False) for each in ("red", "blue")]
    blue = table.public.deliveries[1]
    table.do(c.RecordIntel(seat="A", intel="red"))
    table.do(CorrectIntel(was=blue, now=blue.but(sender="E", how="sent")))
    assert listed(table)[1] == ("E", "B", "blue", "sent", None, False)


def test_correcting_a_sender_changes_only_the_list():
    table = track().do(c.RecordIntel(seat="B", intel="red"))
    before, [card] = table.state, table.state.deliveries
    table.do(CorrectIntel(was=card, now=card.but(sender="D")))
    assert table.said == "Corrected: B's red intel came from D"
    assert table.state.but(deliveries=before.deliveries) == before
    assert listed(table) == [("D", "B", "red", "sent", 1, False)]


def test_the_sender_that_is_confirmed_for_a_fatal_card_is_the_one_listed():
    table = track(C="black black")
    fatal = table.do(row(table, "A", "C", "black")).confirm("E").public.deliveries[-1]
    assert (fatal.sender, fatal.fatal, table.state.exits[0].killer) == ("E", True, "E")


def test_a_card_that_waits_keeps_the_turn_that_it_was_entered_in():
    table = track(C="red red").do(c.RecordIntel(seat="C", intel="red"))
    assert listed(table.do(c.SetTurn(seat="C")).confirm())[-1] == ("A", "C", "red", "sent", 1, False)


def test_a_trigger_follows_the_recorded_sender():
    def cues(**how):
        return track(B="dai_li").do(c.RecordIntel(seat="D", intel="red", **how)).triggered

    assert cues(sender="B") == [("B", "hidden_dagger")]
    assert cues() == cues(sender="C") == cues(sender="B", how="placed") == []


def test_with_the_history_off_neither_the_view_nor_the_log_remembers():
    table = track(options={"history": False}).do(c.RecordIntel(seat="B", intel="red"))
    assert (table.said, table.public.deliveries) == ("B gets red intel", None)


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
