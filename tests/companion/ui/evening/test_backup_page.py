"""Backups from the menu of a hosted table."""

import base64
import re
import time
from contextlib import closing

import pytest

from companion.storage import backups
from companion.text import Text
from companion.ui.files import PIECE_BYTES
from tests.support.backups import released
from tests.support.rounds import begin, last_god
from tests.support.wire import PATIENCE

ZH = Text("zh")


def saved(screen):
    screen.tap("backup.save")
    deadline, pieces = time.monotonic() + PATIENCE, []
    while not pieces or pieces[-1]["more"]:
        assert time.monotonic() < deadline
        pieces = [each["save"] for each in screen.sync().signals if "save" in each]
    return pieces[0]["name"], b"".join(base64.b64decode(each["data"]) for each in pieces)


def choose(screen, data):
    screen.tap("backup.restore")
    for at in range(0, len(data), PIECE_BYTES):
        piece = base64.b64encode(data[at : at + PIECE_BYTES]).decode()
        screen.signal("file", {"name": "any", "at": at, "last": at + PIECE_BYTES >= len(data), "data": piece})
    return screen.see(ZH("backup.holds"))


def test_only_a_host_has_it_and_their_file_has_no_game_in_play(local):
    host, [player, _] = local.host(), local.seat(2)
    local.run(last_god, local.table, "s1")
    assert not host.see(ZH("evening.again")).find("backup.offer")
    local.run(begin, local.table, "shenling")
    assert not player.tap("menu").find("backup.title")
    shown = host.tap("menu", "backup.title").text
    name, data = saved(host)
    assert re.fullmatch(r"companion-20\d\d-\d\d-\d\d-\d{6}\.sqlite3", name) and host.text == shown
    with closing(backups.opened(data)) as file:
        assert file.db.execute("SELECT result NOTNULL FROM rounds").fetchall() == [(1,)]


@pytest.mark.slow
def test_a_restore_in_mid_game_leaves_that_game_alone_and_tells_the_table(local):
    host, [player, _] = local.host(), local.seat(2)
    local.run(begin, local.table, "shenling")
    playing = local.table.history.state
    choose(host.tap("menu", "backup.title"), released(1)).see(ZH("backup.game.which"), ZH("backup.game.back"))
    host.tap("game-theirs", "backup-add").see(ZH("backup.restored")).tap("backup.go_on")
    player.tap("menu", "log.title").see(ZH("note.backup.restored"))
    assert local.table.history.state == playing and len(local.hall.store.past_games("main")) == 2
    [there] = [each["go"] for each in host.signals if "go" in each]
    assert local.code in host.http.get("/").text and host.open(there).see("小美😀 得到黑情报")
