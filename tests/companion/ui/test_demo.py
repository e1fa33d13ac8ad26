"""The demo plays a whole game, and leaves no trace."""

import pytest

from companion.access import throwaway
from companion.games.intel.screens.demo import script
from companion.text import Text, language_for
from companion.ui import theme
from rules.core.model import Actor
from tests.support.motion import cues
from tests.support.reading.layout import Layout
from tests.support.solo import Storage, Tab
from tests.support.stopped_clock import StoppedClock
from tests.support.wire import walk, words

BEATS = script("fengsheng").beats
LAPTOP, PHONE = (1280, 720), (360, 640)
t = Text("zh")


@pytest.fixture
def clock(local, monkeypatch):
    yield StoppedClock(local, monkeypatch)
    for wire in local.wires:
        wire.hang_up()
    local.wait_until(lambda: not throwaway._open)  # each ends with its screen


def keyed(wire, key):
    return next((each for each in walk(wire.sync().page) if each.get("key") == key), None)


def caption(wire):
    return (keyed(wire, "said") or {}).get("value")


def watching(local, size=LAPTOP, **settings):
    return local.host(size=size, **settings).tap("demo")


def play_to(clock, wire, name):
    """From the start."""
    for beat in BEATS:
        if beat.caption == f"demo.says.{name}":
            break
        clock.wait(beat.seconds)
    return wire.sync()


def its_table():
    (only,) = throwaway._open
    return only.table


def public(table):
    return table.history.rules.view(table.history.state, None).public


def test_it_takes_about_a_minute():
    assert 50 <= sum(beat.seconds for beat in BEATS) <= 70


@pytest.mark.parametrize("size, language", [(LAPTOP, "zh-CN"), (PHONE, "zh-TW"), (PHONE, "en")])
def test_the_rules_bear_out_every_caption(local, clock, size, language):
    viewer, t = watching(local, size, language=language), Text(language_for(language), "fengsheng")
    table, seen, states = its_table(), {}, {}
    for beat in BEATS:
        assert caption(viewer) == t(beat.caption)
        name = beat.caption.rpartition(".")[2]
        seen[name], states[name] = viewer.text.replace(t(beat.caption), ""), public(table)
        if name == "ruling":
            ruling = table.spotlight.subject
        assert not public(table).open_effects
        clock.wait(beat.seconds)

    assert (states["seated"].stage, states["dealt"].stage) == ("choosing", "playing")
    assert t("term.underground") in seen["held"].split("\n")
    assert t("term.underground") not in seen["first"].split("\n")
    assert t("demo.sentence") in seen["question"]
    assert ruling.question.has_plays and not ruling.analysis.answer.refusal
    assert ruling.analysis.intel_at == "s3"
    assert not states["burnt"].seat("s5").intel
    assert states["fatal"].pending and states["fatal"].seat("s4").status == "alive"
    assert (states["death"].seat("s4").status, states["death"].seat("s4").identity) == ("dead", "bureau")
    assert states["won"].stage == "declared"
    assert {win.seat for win in states["opened"].wins} == {"s1", "s3"}
    assert caption(viewer) == t("demo.over")
    assert viewer.find("demo.again") and viewer.find("demo.own_table")


@pytest.mark.parametrize("size", [(320, 568), (568, 320), LAPTOP])
@pytest.mark.parametrize("language", ["zh-CN", "en"])
def test_every_caption_fits_with_large_text(local, clock, size, language):
    viewer, faults = local.wire(size=size, language=language), []
    viewer.http.cookies.set("large", "1")
    viewer.open("/demo")

    def check():
        faults.extend(Layout(keyed(viewer, "caption"), theme.LARGE_TEXT).faults)

    for beat in BEATS:
        check()
        clock.wait(beat.seconds)
    check()
    viewer.tap("demo-again", "demo-take-over")
    check()
    assert not faults, "\n".join(sorted(set(map(str, faults))))


def test_it_stores_nothing_and_no_other_screen_hears_of_it(local, clock):
    viewer, other = local.host(), local.host()
    viewer.sync()
    clock.wait(10)  # until the news of a second host has faded
    before, lobby = local.hall.store.db.serialize(), viewer.text
    frames = len(other.sync().frames)
    viewer.tap("demo")
    assert local.wire().http.get(f"/j/{its_table().roster.code}").status_code == 404
    play_to(clock, viewer, "end").tap("demo-again", "demo-take-over", "demo-leave")
    assert viewer.text == lobby
    assert len(other.sync().frames) == frames
    assert local.hall.store.db.serialize() == before
    assert list(local.hall.tables) == [local.code] and not throwaway._open


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_it_can_be_paused_taken_over_and_left_at_every_beat(local, clock, size):
    viewer = local.host(size=size)
    lobby = viewer.text
    for count, beat in enumerate(BEATS):
        viewer.tap("demo")
        for earlier in BEATS[:count]:
            clock.wait(earlier.seconds)
        viewer.tap("demo-pause")
        clock.wait(60)
        assert caption(viewer) == t(beat.caption)
        viewer.tap("demo-take-over")
        state = its_table().history.state
        clock.wait(60)
        assert caption(viewer) == t("demo.taken_over") and its_table().history.state == state
        assert viewer.tap("demo-leave").text == lobby
        clock.wait(60)
    assert not [signal for signal in viewer.signals if signal.get("secret_shown")]


def test_a_tap_on_the_picture_pauses_it_and_another_goes_on(local, clock):
    viewer = watching(local)
    for says in ("seated", "dealt"):
        viewer.event(keyed(viewer, "film"), "tap")
        viewer.sync()
        clock.wait(10)
        assert caption(viewer) == t(f"demo.says.{says}")


def test_a_table_screen_is_sent_its_shows_and_can_silence_them(local, clock):
    viewer = watching(local)
    viewer.signal("sound", True)
    assert cues(play_to(clock, viewer, "first"))
    viewer.event(next(each for each in walk(keyed(viewer, "caption")) if each.get("key") == "sound"))
    assert viewer.sync().signals[-1] == {"sound": False}


@pytest.mark.parametrize("size", [LAPTOP, (820, 1180)])
def test_a_table_screen_has_one_sound_switch_and_it_is_in_the_caption(local, clock, size):
    def switches(control):
        return [each for each in walk(control) if each.get("key") == "sound"]

    viewer = play_to(clock, watching(local, size), "first")
    assert len(switches(viewer.sync().page)) == len(switches(keyed(viewer, "caption"))) == 1
    viewer.tap("demo-take-over")
    assert len(switches(viewer.sync().page)) == len(switches(keyed(viewer, "caption"))) == 1


def test_a_table_screen_shows_a_secret_only_on_a_phone(local, clock):
    viewer = play_to(clock, watching(local), "held")
    assert t("term.underground") in words(keyed(viewer, "phone"))
    clock.wait(10)
    assert not keyed(viewer, "phone")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_whoever_takes_over_can_look_at_an_identity_and_finish_the_game(local, clock, size):
    viewer = play_to(clock, watching(local, size), "fatal").tap("demo-take-over")
    viewer.tap("fs.pending.confirm_death", "demo-look", "s2")
    assert viewer.identity() == "bureau" and not viewer.find("take-away")
    assert {"secret_shown": "hold"} in viewer.signals  # under a real finger, the cover works as ever
    viewer.tap("loan.give_back").tap_seat("阿珍").tap("red", "fs.pending.confirm", "fs.open_all")
    assert its_table().history.finished
    assert not any(map(viewer.find, ("evening.scores", "backup.offer", "evening.lobby")))
    viewer.tap("menu")
    assert not any(map(viewer.find, ("backup.title", "house.title", "people.title", "evening.title")))
    assert caption(viewer.tap("demo-again")) == t("demo.says.seated")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_taken_over_before_the_deal_it_leads_to_the_deal(local, clock, size):
    viewer = watching(local, size).tap("demo-take-over").see(t("fs.choose.all_ready"))
    assert viewer.find("pass")["style"] == viewer.find("setup")["style"] != viewer.find("deal")["style"]


def test_a_step_from_a_keyboard_takes_it_over(local, clock):
    viewer = play_to(clock, watching(local, PHONE), "first").tap("take-black")
    clock.wait(10)
    assert caption(viewer) == t("demo.taken_over")


def test_guests_are_seated_meanwhile_and_their_game_ends_it(local, clock):
    viewer = watching(local)
    local.seat(3)
    assert viewer.find(t("demo.arrivals", count=3))
    local.run(local.table.start, Actor(host=True), None)
    assert caption(viewer) is None and "0 / 3" in viewer.text
    assert not throwaway._open


def test_back_and_a_reload_lead_to_the_real_table(local, clock):
    viewer = local.host(size=PHONE)
    lobby = viewer.text
    play_to(clock, viewer.tap("demo"), "question").signal("back")
    assert viewer.text == lobby
    viewer.tap("demo", "demo-take-over", "menu").signal("back")
    assert caption(viewer) == t("demo.taken_over")
    assert viewer.enter(viewer.route).text == lobby


def test_a_language_chosen_in_it_lasts(local, clock):
    viewer = watching(local).tap("demo-take-over", "menu", "en")
    assert caption(viewer) == Text("en")("demo.taken_over")
    assert "Wang" in viewer.tap("demo-again").text
    assert Text("en")("demo.watch") in viewer.tap("demo-leave").text


def test_it_follows_the_size_of_the_window(local, clock):
    viewer = play_to(clock, watching(local), "held")
    viewer.signal("size", {"width": 360, "height": 640})
    assert not keyed(viewer, "phone") and t("term.underground") in viewer.text


def test_the_home_page_offers_it_with_no_table(local, clock):
    viewer = local.wire()
    home = viewer.http.get("/").text
    assert t("demo.pitch") in home and 'href="/demo"' in home
    assert caption(viewer.open("/demo")) == t("demo.says.seated")
    assert viewer.tap("demo-leave").signals.count({"go": "/"}) == 1


def test_only_so_many_play_at_once(local, clock, monkeypatch):
    monkeypatch.setattr(throwaway, "MAX_DEMOS", 1)
    first, second = watching(local), watching(local)
    assert caption(second) is None and t("note.too_many_demos", limit=1) in second.text
    assert caption(first.tap("demo-take-over", "demo-again")) == t("demo.says.seated")
    first.tap("demo-leave")
    assert caption(second.tap("demo"))


def test_one_phone_has_it_too_and_keeps_nothing_of_it(tmp_path):
    tab = Tab(tmp_path / "worker", storage := Storage())
    try:
        home, image = tab.text, storage.image
        assert t("demo.pitch") in home
        tab.tap("demo", "demo-take-over", "fs.choose.deal", "take-red")
        assert public(its_table()).seat("s1").intel
        assert tab.tap("demo-leave").text == home
        assert storage.image == image and not tab.hall.tables
    finally:
        tab.kill()
