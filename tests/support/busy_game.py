"""Nine players and thirty intel, with every kind of delivery among them."""

import random

from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.box import COLOURS, count, has_colour
from rules.intel.tracking.corrections import CorrectIntel
from tests.rules.fengsheng.random_play import HOST

LONG_NAMES = [
    "一二三四五六七八九十百千",
    "Maximilianne",
    "欧阳娜娜的表姐",
    "王小明和李小红",
    "Wolfgang Amm",
    "司马相如字长卿",
    "WWWWWWWWWWWW",
    "小美😀和她的两个好朋友",
    "千百十九八七六五四三二一",
]


def play_thirty(table, seed=4):
    """Nobody dies or wins. Most intel goes to a neighbour, as it does at a real table."""
    rng, seats = random.Random(seed), list(table.roster.players)
    for number in range(30):
        state, sender = table.history.state, seats[number % len(seats)]
        while True:
            seat = seats[(number + rng.choice([1, 1, 1, -1, -1, 2, 3, 4, 5, 6, 0])) % len(seats)]
            intel = rng.choice([*COLOURS * 6, "red_black", "blue_black"])
            held = state.player(seat).intel
            if all(count(held, each) < 2 for each in COLOURS if has_colour(intel, each)):
                break
        record = c.RecordIntel(seat=seat, intel=intel, sender=sender)
        table.play(Actor(seat=seat), record, insist=True)
        for pending in table.history.state.pending:
            table.play(HOST, c.Confirm(pending=pending.id))
        if number in (11, 20):
            newest = table.history.state.deliveries[-1]
            table.play(HOST, CorrectIntel(was=newest, now=newest.but(sender=None, how="placed")))
        if number in (4, 17):
            table.play(HOST, c.Burn(seat=seat, intel=intel), insist=True)
