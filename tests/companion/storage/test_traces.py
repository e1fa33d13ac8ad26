"""What is deleted is in no file of the data folder."""

import random
import sqlite3
from contextlib import closing

import pytest

from companion.storage.store import Store
from companion.tables import evening
from rules.intel.commands import EndByHand, RecordIntel
from tests.support.kills import copied
from tests.support.parlour import HOST, A, playing, random_step, seated

IDENTITY = b'"identity":"'


def on_disk(path):
    return b"".join(each.read_bytes() for each in path.parent.iterdir())


def abandon(hall, table):
    table.to_lobby(HOST, table.roster.round)


def close(hall, table):
    hall.close(table, HOST)


def finish_and_delete(hall, table):
    round_id = table.roster.round
    table.play(HOST, EndByHand(winners=()))
    table.to_lobby(HOST, round_id)
    with hall.store.saving():
        hall.store.delete_round(round_id)


@pytest.mark.parametrize("delete", [abandon, close, finish_and_delete])
def test_a_games_identities_go_with_it(hall, path, delete):
    rng, neighbour = random.Random(1), playing(hall, game="shenling")
    for steps in (0, 3, 12):
        table = playing(hall, 6)
        for number in range(steps):
            table.play(
                A, RecordIntel(seat=f"s{number % 6 + 1}", intel=("red", "blue")[number // 6]), insist=True
            )
            if neighbour.in_play:
                random_step(rng, neighbour)
        assert IDENTITY in on_disk(path)
        delete(hall, table)
        assert IDENTITY not in on_disk(path)


def test_a_finished_games_packed_steps_and_log_go_with_it(hall, path):
    table = playing(hall)
    table.play(HOST, EndByHand(winners=()))
    query = "SELECT steps FROM packed_steps UNION SELECT line FROM log WHERE round NOTNULL"
    starts = [data[:40] for (data,) in hall.store.db.execute(query)]
    assert len(starts) == 2 and all(each in on_disk(path) for each in starts)
    evening.delete(hall, table, HOST, table.roster.round)
    assert not any(each in on_disk(path) for each in starts)


def test_a_closed_tables_host_key_goes_with_it(hall, path):
    close(hall, table := seated(hall))
    assert table.roster.host_key.encode() not in on_disk(path)


def test_traces_that_a_backup_held_in_place_go_at_the_next_save_or_start(hall, path):
    table = playing(hall)
    with closing(sqlite3.connect(path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM steps").fetchone()
        abandon(hall, table)
    assert table.history is None and IDENTITY in on_disk(path)
    with copied(path) as killed, closing(Store(killed)):
        assert IDENTITY not in on_disk(killed)
    hall.open(None)
    assert IDENTITY not in on_disk(path)
