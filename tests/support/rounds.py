"""Whole rounds played straight on a table, with no screen."""

import random

from companion import seating
from rules.core.model import Actor
from rules.intel import commands as fengsheng
from rules.shenling import commands as shenling
from tests.rules.fengsheng.random_play import HOST


def seat_people(table, names):
    """Each one's device is their name."""
    for name in names:
        seating.join(table, name, name)
    return table


def begin(table, game, **options):
    table.to_lobby(HOST, table.roster.round)
    seating.pick_game(table, HOST, game)
    seating.set_options(table, HOST, table.options().but(**options))
    seating.pick_first(table, HOST, table.roster.players[0])
    table.start(HOST, None)
    return table.roster.round


def last_god(table, winner):
    """A round of 神灵战歌, and its id."""
    round_id = begin(table, "shenling")
    for seat in table.roster.players:
        if seat != winner:
            table.play(HOST, shenling.ChangeEnergy(seat=seat, counter="god", by=-15))
            table.play(HOST, shenling.ConfirmOut(seat=seat))
    return round_id


def dealt(table, characters=(), **options):
    """A round of 风声再临 just after the deal, as each identity's seats."""
    begin(table, "fengsheng", characters="own" if characters else "none", **options)
    for seat, character in zip(table.roster.players, characters, strict=False):
        table.play(Actor(seat=seat), fengsheng.Choose(seat=seat, character=character))
    if table.history.state.stage == "choosing":
        table.play(HOST, fengsheng.Deal())
    sides = {}
    for player in table.history.state.players:
        sides.setdefault(player.identity, []).append(player.seat)
    return sides


def give(table, seat, *cards, killer="nobody"):
    for card in cards:
        table.play(Actor(seat=seat), fengsheng.RecordIntel(seat=seat, intel=card), insist=True)
        for pending in table.history.state.pending:
            table.play(HOST, fengsheng.Confirm(pending=pending.id, killer=killer))


def underground_win(table):
    """A round of 风声再临, as each identity's seats."""
    sides = dealt(table)
    give(table, sides["underground"][0], "red", "red", "red")
    table.play(HOST, fengsheng.OpenAll())
    return sides


def long_round(table, seed):
    """A finished round of 风声再临 with over sixty changes of intel, and two deaths before the win."""
    rng = random.Random(seed)
    sides = dealt(table, [each.id for each in table.house.box("fengsheng").characters[:9]])
    winner, seats = sides["bureau"][0], table.roster.players
    for _ in range(26):
        seat, card = rng.choice(seats), rng.choice(["red", "blue", "black", "red_black"])
        give(table, seat, card)
        table.play(HOST, fengsheng.EndTurn())
        table.play(HOST, fengsheng.Burn(seat=seat, intel=card), insist=True)
    give(table, sides["underground"][0], "black", "black", "black", killer=winner)
    give(table, sides["underground"][1], "black", "black", "black")
    give(table, winner, "blue", "blue", "blue")
    table.play(HOST, fengsheng.OpenAll())
    return sides
