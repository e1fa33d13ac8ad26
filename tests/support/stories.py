"""Finished games with something to tell, played straight on a table."""

from unittest.mock import patch

from rules.core.model import Actor
from rules.diezhan.settling import NoRescue
from rules.intel import commands as c
from rules.shenling import commands as shenling
from tests.support.rounds import HOST, begin

# Emoji with a joiner, rare and astral characters, other scripts, markup, and the longest that a name may be.
HARD_NAMES = [
    "喆堃",
    "陳曉東",
    "小美👩‍🚀",
    "Alexandra W.",
    "𠮷野家",
    "<b>&Bo",
    "欧阳娜娜的双胞胎妹妹小娜",
    "김민준",
    "Zoë",
]


def _send(table, sender, seat, intel):
    table.play(Actor(seat=seat), c.RecordIntel(seat=seat, intel=intel, sender=sender), insist=True)
    for pending in table.history.state.pending:
        table.play(HOST, c.Confirm(pending=pending.id, killer=sender, killers={seat: (sender,)}, turn=sender))


@patch("companion.tables.table.fresh_draws", lambda: tuple(range(128)))
def spy_story(table, game):
    """For five or more. One of the Underground dies by a teammate's hand, and then the Bureau wins.

    Gives each identity's seats.
    """
    begin(table, game, characters="own")
    faces = (each for each in table.history.state.box.characters if each.beginner or game != "fengsheng")
    for seat, character in zip(table.roster.players, faces, strict=False):
        table.play(Actor(seat=seat), c.Choose(seat=seat, character=character.id))
    if table.history.state.stage == "choosing":
        table.play(HOST, c.Deal())
    sides = {}
    for player in table.history.state.players:
        sides.setdefault(player.identity, []).append(player.seat)
    (spy, victim, *_), (winner, helper, *_) = sides["underground"], sides["bureau"]
    for sender, seat, intel in [
        (victim, spy, "red"),
        (helper, winner, "blue"),
        (spy, victim, "black"),
        (winner, spy, "red"),
        (spy, victim, "black"),
        (helper, winner, "blue"),
        (spy, victim, "black"),
    ]:
        _send(table, sender, seat, intel)
    if getattr(table.history.state, "dying", None):
        table.play(HOST, NoRescue())
    _send(table, helper, winner, "blue")
    table.play(HOST, c.OpenAll())
    return sides


def gods_story(table):
    """The first seat wins. Every other loses 7 in one turn and then falls, in order."""
    begin(table, "shenling")
    winner, *others = table.roster.players

    def turn(seat, by, counter="god"):
        table.play(HOST, shenling.ChangeEnergy(seat=seat, counter=counter, by=by), insist=True)
        if table.history.state.player(seat).god == 0:
            table.play(HOST, shenling.ConfirmOut(seat=seat))
        if table.in_play:
            table.play(HOST, shenling.EndTurn(), insist=True)

    turn(others[0], -5, "temple")
    for by in (-4, -7):
        for seat in others:
            turn(seat, by)
    turn(winner, 3)
    for seat in others:
        turn(seat, -4)
