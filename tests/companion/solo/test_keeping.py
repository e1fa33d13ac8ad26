"""Nothing is shown before it is stored."""

import random

import pytest

from companion.text import Text

ZH = Text("zh")


def gods(page):
    return [player.god for player in page.state.players]


def test_no_frame_is_sent_while_the_database_is_ahead_of_storage(tab, storage):
    page = tab().count()
    ahead = []
    page.on_post = lambda frame: ahead.append(page.app.database.image() != storage.image)
    for key in ("s1-god-up", "s2-god-down", "undo"):
        page.event(page.find(key))
    page.tap("menu", "menu.home", "fengsheng", "ok")
    assert len(ahead) > 5 and not any(ahead)


@pytest.mark.slow
def test_a_tab_killed_at_a_random_moment_loses_nothing_that_it_showed(tab, storage):
    chance, page = random.Random(12), tab().count()
    for _ in range(12):
        before, buttons = gods(page)[0], (page.find("s1-god-up"), page.find("s1-god-down"))
        shown, kills = [before], []
        page.on_post = lambda frame, page=page, shown=shown: shown.append(gods(page)[0])
        # Storage as it is at each moment when the tab could die: before a write, and after the last.
        storage.before_write = lambda shown=shown, kills=kills: kills.append((storage.image, shown[-1]))
        for index in range(chance.randint(1, 4)):
            page.tap_once(buttons[before > 15], (0, 99 * index))
        storage.before_write()
        page.kill()
        storage.before_write = lambda: None
        storage.image, last_shown = chance.choice(kills)
        page = tab()
        assert gods(page)[0] == last_shown


@pytest.mark.parametrize(
    ("fault", "told"), [("QuotaExceededError", "solo.full"), ("UnknownError", "solo.not_kept")]
)
def test_a_step_that_storage_refuses_is_never_shown_and_play_goes_on(tab, storage, fault, told):
    page = tab().count().tap("s1-god-up")
    before, stored, seen = gods(page), storage.image, []
    storage.fault, page.on_post = fault, lambda frame: seen.append(gods(page))
    page.tap("s2-god-up").see(ZH(told))
    assert all(each == before for each in seen) and storage.image == stored
    storage.fault = ""
    page.tap("s2-god-up")
    assert gods(tab()) == [before[0], before[1] + 1]


def test_storage_that_is_full_from_the_start_leaves_the_lookup(tab, storage):
    storage.fault = "QuotaExceededError"
    tab().tap("shenling").see(ZH("solo.full")).tap("lookup").type("截获").see("情报")


def test_what_cannot_be_opened_is_left_as_it_is(tab, storage):
    storage.image = damaged = b"SQLite format 3\0" + bytes(5000)
    assert tab().app is None and storage.image == damaged
