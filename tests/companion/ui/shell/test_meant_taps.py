"""No write gets past the check for a late tap, and no tap that was plainly meant is stopped by it."""

import pytest

from companion import seating
from companion.games.registry import PACKS
from companion.tables.table import Spotlight
from companion.text import Text
from companion.ui import kit
from companion.ui.doubts import harmless
from companion.ui.stage import ANSWERS
from companion.ui.ui import Panel
from rules.intel import commands as fs
from tests.support.scenes import HOST, SCENES, Stage
from tests.support.wire import walk

SPOT = [200, 600]

pytestmark = pytest.mark.slow


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch)


def answers(phone):
    place = next(each for each in walk(phone.sync().page) if each.get("key") == ANSWERS)
    return [each for each in walk(place) if each.get("on_click")]


def cover_and_uncover(stage):
    """Somebody puts an entry on every screen, and takes it down."""
    stage.clock.wait(60)
    entry = next(each for each in PACKS["fengsheng"].entries(stage.table.house.box("fengsheng")))
    for spotlight in (Spotlight(entry, everywhere=True), None):
        stage.table.spotlight = spotlight
        stage.local.run(stage.table.notify)
        stage.one.sync()


def close_table(one):
    one.tap("menu", "menu.close")
    return "ok"


def delete_game(one):
    one.tap("recap", "evening.delete")
    return "evening.delete_yes"


def write_ruling(one):
    one.tap("menu", "house.title", "write_fengsheng").type("迟到", "标题").type("发牌", "正文")
    return "save"


def delete_ruling(one):
    one.tap(write_ruling(one), "迟到", "delete")
    return "house.delete"


@pytest.mark.parametrize("reach", [close_table, delete_game, write_ruling, delete_ruling])
def test_a_button_that_has_just_been_uncovered_writes_only_after_a_question(stage, reach):
    one, db = stage.set(*SCENES["a finished game"]).one, stage.table.store.db
    button = reach(one)
    cover_and_uncover(stage)
    written = db.total_changes
    assert one.tap_once(button).is_doubted and db.total_changes == written
    one.event(one.find("doubt-more"))
    stage.local.wait_until(lambda: db.total_changes > written)


def page_with(stage, monkeypatch, action):
    """In the menu's place."""
    draw = lambda ui: Panel("", [kit.button("new", action(ui))], page=True)  # noqa: E731
    monkeypatch.setattr("companion.ui.shell.menu.main", draw)
    return stage.set(*SCENES["a turn"]).one.tap("menu")


def test_a_new_action_is_asked_about_before_any_of_it_runs(stage, monkeypatch):
    runs = []
    one = page_with(stage, monkeypatch, lambda ui: lambda: runs.append(ui))
    cover_and_uncover(stage)
    assert one.tap_once("new").is_doubted and not runs
    assert not one.tap_once("doubt-more").is_doubted and len(runs) == 1


def test_a_write_that_is_marked_harmless_fails_whichever_test_taps_it(stage, monkeypatch):
    one = page_with(stage, monkeypatch, lambda ui: harmless(lambda: ui.act(seating.set_timer, 60)))
    one.tap("new")
    assert stage.local.not_harmless.pop()


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        ("a turn", ["menu", "qr", "lookup", "log", "seat-s4", "skills", "take-from", "ask", "turn"]),
        ("a stack", ["play", "priority"]),
        ("counting", ["recruit", "purse", "turn-s3"]),
    ],
)
def test_opening_and_closing_are_never_late(stage, scene, keys):
    one = stage.set(*SCENES[scene]).one
    stage.local.run(stage.take, "undo")
    stage.local.run(stage.table.undo_or_redo, HOST, stage.table.history.redo)
    for key in keys:
        before = one.enter(one.route).text  # all of a screen that has just woken is in doubt
        assert not one.tap_once(key).is_doubted and one.text != before, key


def test_a_phone_that_has_just_woken_shows_its_identity_under_a_finger(stage):
    one = stage.set(*SCENES["a turn"]).one
    assert one.enter(one.route).identity()


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
@pytest.mark.parametrize(
    "scene", ["a card that could win", "a fatal card", "a claim", "naming the killers", "naming the turn"]
)
def test_an_answer_soon_after_its_question_is_not_late(stage, scene, size):
    game, steps, _ = SCENES[scene]
    stage.one.size = size
    one = stage.set(game, steps[:-1]).one
    stage.local.run(stage.take, steps[-1])
    drop = answers(one)[0]
    stage.clock.wait(1.5)
    assert not one.tap_once(drop).is_doubted
    assert not (stage.state.pending or stage.state.claims)


def test_a_death_is_confirmed_soon_after_its_question(stage):
    one = stage.set("fengsheng", [fs.RecordIntel(seat="s4", intel="black")] * 2).one
    stage.local.run(stage.take, fs.RecordIntel(seat="s4", intel="black"))
    for key in ("change-sender", "s2", "fs.pending.confirm_death"):
        one.sync()
        stage.clock.wait(1.5)
        assert not one.tap_once(key).is_doubted
    assert not stage.state.player("s4").alive
    assert "已经回答了" not in one.text and "喆堃 已经回答了" in stage.other.text


@pytest.mark.parametrize("landing", ["take-red", "the colour, which has gone"])
def test_a_double_tap_is_one_entry_however_long_its_second_half_takes_to_arrive(stage, landing):
    one = stage.set(*SCENES["a turn"]).one.tap("seat-s4")
    stage.clock.wait(2)
    red, touched = one.find("red"), stage.clock.now
    one.tap_once(red, SPOT)
    stage.clock.wait(2)
    one.signal("touch", [*SPOT, touched + 0.3])
    one.tap_once(one.find(landing) or red)
    assert (stage.state.player("s4").intel, stage.state.turn) == (("black", "red"), "s3")
    assert "慢了一步" not in one.text


def test_two_slow_taps_that_arrive_together_both_land(stage):
    one = stage.set(*SCENES["guide"]).one
    for touched in (10, 12):
        one.signal("touch", [*SPOT, touched])
        one.tap_once("end")
    assert stage.state.turn == "s4"


def test_a_refusal_goes_with_the_next_tap(stage):
    one = stage.set("fengsheng", [fs.RecordIntel(seat="s1", intel="black", how="placed")] * 3).one
    one.tap("fs.pending.confirm_death")
    refusal = Text("zh")("note.fs.name_the_sender")
    assert refusal in one.text and refusal not in one.tap("s2").text
