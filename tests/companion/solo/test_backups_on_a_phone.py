import re
import signal
from contextlib import closing

import pytest

from companion.house import file as house_file
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.text import Text
from tests.support.backups import released
from tests.support.rounds import last_god
from tests.support.server import Server
from tests.support.wire import Wire

ZH = Text("zh")


def gods(page):
    return [player.god for player in page.state.players]


def finish(page):
    """From the first screen, one round of 神灵战歌."""
    page.count().call(lambda: last_god(page.table, "s1"))
    return page


def backup(page):
    return page.tap("menu", "menu.home", "more", "backup.save").saved()[1]


def choose(page, data):
    """From the backup page."""
    return page.tap("backup.restore").choose_file("any name", data).see(ZH("backup.holds"))


def add(page):
    return page.tap("backup-add").see(ZH("backup.restored"))


def finished_games(page):
    return len(page.hall.store.past_games("main"))


def test_a_finished_game_and_then_the_first_screen_offer_a_backup_and_claim_nothing(tab):
    page = tab()
    assert not page.find("backup")
    shown = finish(page).text
    name, data = page.tap("backup").saved()
    assert re.fullmatch(r"companion-20\d\d-\d\d-\d\d-\d{6}\.sqlite3", name) and data == page.storage.image
    assert page.text == shown
    assert page.tap("menu", "menu.home").see(ZH("backup.offer_detail", count=1)).tap("backup").saved()
    assert not page.count().tap("menu", "menu.home").find("backup")


def test_two_phones_combine_and_a_backup_with_fewer_games_takes_nothing(tab, storage):
    theirs, storage.image = backup(finish(tab())), b""
    page = tab()
    empty = page.tap("more", "backup.save").saved()[1]
    finish(page.tap("back")).tap("menu", "menu.home", "more")
    choose(page, empty).see(ZH("backup.held.nothing"), ZH("backup.new.nothing")).tap("backup-ok")
    assert finished_games(choose(page, theirs).see(ZH("backup.new.games", count=1))) == 1
    add(page).tap("backup-ok")
    assert not choose(page, theirs).see(ZH("backup.new.nothing")).find("backup-add")
    assert finished_games(tab()) == 2


def test_a_new_phone_gets_the_seats_too(tab, storage):
    theirs, storage.image = backup(tab().tap("fengsheng", "names").type("喆堃 小美 老王").tap("ok")), b""
    page = choose(tab().tap("more"), theirs).see(ZH("backup.new.seats", names="喆堃、小美、老王"))
    add(page).tap("backup.go_on").see("喆堃", "老王")
    choose(tab().tap("more"), theirs).see(ZH("backup.new.nothing"))


def test_house_rules_are_asked_about_and_the_displaced_ones_come_back(tab, storage):
    late, early = (add_ruling(House(), "fengsheng", title, "扣一分") for title in ("迟到", "早退"))

    def with_rules(house):
        page = finish(tab()).tap("menu", "house.title", "house.import", "house.upload.submit")
        page.choose_file("rules.toml", house_file.to_toml(house).encode())
        return tab()

    theirs, storage.image = backup(with_rules(late)), b""
    page = with_rules(early).tap("menu", "menu.home", "more")
    add(choose(page, theirs).see(ZH("backup.house.which"))).tap("backup-ok")
    assert page.table.house == early
    add(choose(page, theirs).tap("house-theirs"))
    page = tab()
    assert page.table.house == late
    assert page.tap("menu", "house.title", "house.import", "house.upload.undo").table.house == early


@pytest.mark.slow
def test_a_game_goes_to_a_laptop_and_comes_back_beside_the_one_that_it_displaces(tab, tmp_path):
    page = tab().count().tap("s1-god-up")
    (one, other), code = gods(page), page.table.roster.code
    path = tmp_path / "laptop" / "data" / "companion.sqlite3"
    path.parent.mkdir(parents=True)
    path.write_bytes(backup(page))
    with Server(tmp_path / "laptop") as server, closing(Wire(server.direct)) as screen:
        screen.open(server.host_path).tap("s2-god-up")
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
    assert not choose(page, path.read_bytes()).see(ZH("backup.game.which")).find("backup-add")
    assert gods(add(page.tap("game-theirs")).tap("backup.go_on")) == [one, other + 1]
    page = tab()
    assert gods(page) == [one, other + 1]
    assert gods(page.tap("menu", "menu.home", "more", code)) == [one, other]


@pytest.mark.slow
def test_a_laptops_other_clubs_can_be_left_out(tab):
    page = choose(tab().tap("more"), released(1)).see(ZH("backup.held.clubs", count=2), "奥丁")
    add(page.tap("club-1")).tap("backup.go_on").see("喆堃")
    assert [each.game for each in tab().hall.store.past_games("main")] == ["fengsheng"]


def test_a_bad_file_is_named_and_changes_nothing(tab, storage):
    page = tab().count().tap("menu", "menu.home", "more")
    stored = storage.image
    page.tap("backup.restore").choose_file("cut", stored[:9000]).see(ZH("note.backup.damaged"))
    assert page.tap("backup-ok").find("backup.restore") and storage.image == stored


def test_a_restore_that_storage_refuses_is_never_called_done(tab, storage):
    theirs, storage.image = backup(finish(tab())), b""
    page = choose(tab().tap("more"), theirs)
    storage.fault = "QuotaExceededError"
    page.tap("backup-add").see(ZH("solo.full"))
    assert not [each for each in page.frames if ZH("backup.restored").encode() in each]
    assert finished_games(page) == 0
