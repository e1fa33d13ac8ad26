"""Games of 风声再临 of any length, played straight on a table."""

import random

from rules.intel import commands as c
from rules.intel.referee.moving import MoveIntel
from tests.support.rounds import HOST, dealt, give


def deal(table):
    """`s1` is 致命香水, and nobody else has a skill that steps in at a death."""
    dealt(table, ["perfume"] + ["old_gun"] * (len(table.roster.players) - 1))
    return table


def inherit(table, dying):
    give(table, dying, "black", "black", "black")
    table.play(HOST, c.AnswerOffer(pending=table.history.state.pending[0].id, seat="s1", use=True))
    for chore in table.history.state.open_effects[:1]:
        table.play(HOST, MoveIntel(play=chore.play, effect=chore.id, cards=()))
    return table


def play_until(table, steps):
    """Nobody dies or wins, since a seat that holds two cards burns one."""
    rng = random.Random(14)
    while table.history.position < steps:
        player = rng.choice(table.history.state.living)
        if len(player.intel) > 1:
            move = c.Burn(seat=player.seat, intel=rng.choice(player.intel))
        elif rng.random() < 0.6:
            move = c.RecordIntel(seat=player.seat, intel=rng.choice(["red", "blue", "black"]))
        else:
            move = c.EndTurn()
        table.play(HOST, move, insist=True)
    return table


def finish_at(table, steps):
    play_until(table, steps - 1).play(HOST, c.EndByHand(winners=("s1",)))
    return table.roster.round
