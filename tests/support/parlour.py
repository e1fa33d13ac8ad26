"""Tables with people at them, and no web server."""

from collections import namedtuple
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from companion import seating
from companion.access.table_access import TableAccess
from companion.tables.hall import Hall
from companion.text import Text
from rules.core.model import Actor, Refusal
from rules.intel.commands import Confirm, RecordIntel
from tests.rules.fengsheng import random_play as fengsheng
from tests.rules.shenling import random_play as shenling

HOST = Actor(host=True, device="laptop")
A, B, C = (Actor(seat=seat) for seat in ("s1", "s2", "s3"))
RANDOM_PLAY = {"fengsheng": fengsheng, "shenling": shenling}
Scoreboard = namedtuple("Scoreboard", "games players sides")


@contextmanager
def refused(code):
    """Also checks that the refusal reads in both languages."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.note.code == code
    assert all(Text(language).note(caught.value.note, {}) for language in ("zh", "en"))


def seeded(rng):
    """While it is open, the table's deals and lots come from `rng`."""
    return patch(
        "companion.tables.table.secrets", SimpleNamespace(randbits=rng.getrandbits, choice=rng.choice)
    )


def seated(hall, count=4, game="fengsheng", opener=None):
    """The host's screen is `laptop`, and seat `s1` is `P1` on `phone1`."""
    table = hall.open(opener, game)
    seating.enter_as_host(table, "laptop")
    for number in range(1, count + 1):
        seating.join(table, f"phone{number}", f"P{number}")
    return table


def start(table):
    if table.roster.game == "fengsheng":
        seating.set_options(table, HOST, table.options().but(characters="none"))
    seating.pick_first(table, HOST, table.roster.players[0])
    table.start(HOST, None)
    return table


def playing(hall, count=4, game="fengsheng", opener=None):
    return start(seated(hall, count, game, opener))


def access(hall, table, device):
    return TableAccess(hall, table, device)


def intel(table, seat):
    return table.history.state.player(seat).intel


def identities(table):
    return {player.seat: player.identity for player in table.history.state.players}


def kill(table, seat):
    for _ in range(3):
        table.play(A, RecordIntel(seat=seat, intel="black"))
    table.play(HOST, Confirm(pending=table.history.state.pending[0].id, killer="s1"))


def random_step(rng, table):
    while True:
        command, actor = RANDOM_PLAY[table.roster.game].random_move(rng, table.history.state)
        with suppress(Refusal), seeded(rng):
            return table.play(actor, command, insist=True)


def scoreboard(table):
    """The latest evening's count of games, and its scores by player and by faction."""
    standings = Hall(table.store).standings
    board = standings.counted(standings.evening_at(table.roster))
    sides = tuple(score._replace(who=score.who[1]) for score in board.sides.scores())
    return Scoreboard(board.games, tuple(board.players.scores()), sides)


def seen(table):
    """All of a table that a restart must bring back."""
    history = table.history
    return table.roster, table.house, table.recent, history and (history.state, history.undo, history.redo)
