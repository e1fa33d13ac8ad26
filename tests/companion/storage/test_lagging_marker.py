"""Formats 1 and 2 left the turn marker on a player who had sent. A game in play opens on the next."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from rules.intel.commands import RecordIntel, ResumeTurn
from rules.intel.state import State
from tests.support.parlour import HOST


@pytest.fixture(params=[1, 2])
def path(request, tmp_path):
    stored = Path(__file__).parents[2] / "data" / f"format-{request.param}.sqlite3"
    return Path(shutil.copy(stored, tmp_path / "companion.sqlite3"))


def held(state):
    return sum(len(each.intel) for each in state.players)


def test_undoing_to_a_stored_receipt_shows_the_next_player_and_play_goes_on(hall):
    tables = [hall.find(roster.code) for roster, _ in hall.store.rosters()]
    tried = 0
    for table in (each for each in tables if each.in_play and isinstance(each.history.state, State)):
        steps = enumerate(pairwise(table.history.states()), 1)
        receipts = [(n, was) for n, (was, now) in steps if held(now) > held(was) and not now.guided]
        for position, before in receipts[:1]:
            while table.history.position > position:
                table.undo_or_redo(HOST, table.history.undo)
            following = before.next_to_play(before.turn)
            assert table.history.state.turn == following
            table.play(HOST, ResumeTurn())
            assert table.history.state.turn == before.turn
            table.play(HOST, RecordIntel(seat=before.turn, intel="blue"), insist=True)
            assert table.history.state.turn == following
            tried += 1
    assert tried
