"""Seeded random taps on every screen, while random games run underneath."""

import importlib
import random
import re
from contextlib import suppress

import pytest

from companion import seating
from companion.games.registry import PACKS
from companion.text import Text
from rules.core.model import Actor, Refusal
from tests.support.local import Local
from tests.support.stopped_clock import StoppedClock
from tests.support.wire import walk, words

HOST = Actor(host=True)
# These would end the test's own connections.
AVOIDED = re.compile("散桌|Close the table|改为借屏幕|Play without a phone|移除座位|Remove the seat")
RAW = re.compile(r"\b(fs|sl|note|term)\.[a-z]|\b[a-z]+_[a-z]+\b|\bs\d\b|\bNone\b")
PAUSES = (0.25, 1, 2, 4)
FAULTS = [Text(language)("fault") for language in ("zh", "en")]

pytestmark = pytest.mark.slow


def check(wire):
    for text in words(wire.sync().page):
        assert text not in FAULTS
        assert "://" in text or not RAW.search(text), text
    for control in walk(wire.page):
        keys = [
            child["key"]
            for child in control.get("controls") or []
            if isinstance(child, dict) and "key" in child
        ]
        assert len(keys) == len(set(keys)), keys
        assert not control.get("on_click") or any(words(control)), f"a button has no label: {control}"


def play_underneath(table, rng, options):
    if table.history is None or (table.history.finished and rng.random() < 0.3):
        with suppress(Refusal):
            table.to_lobby(HOST, table.roster.round)
            for seat in table.roster.seats:
                seating.sit_out(table, HOST, seat.id, False)
            seating.set_options(table, HOST, table.options().but(**options.get(table.roster.game, {})))
            table.start(HOST, None)
    elif not table.history.finished:
        folder = "intel.by_hand" if PACKS[table.roster.game].box_of else table.roster.game
        moves = importlib.import_module(f"tests.rules.{folder}.random_play")
        command, actor = moves.random_move(rng, table.history.state)
        with suppress(Refusal):
            table.play(actor, command, insist=True)


def tap_at_random(local, monkeypatch, seed, game, characters, taps):
    """What each tapped button said."""
    rng, clock = random.Random(seed), StoppedClock(local, monkeypatch)
    monkeypatch.setattr(
        "companion.tables.table.fresh_draws", lambda: tuple(rng.getrandbits(64) for _ in range(128))
    )
    screens = [
        local.host(language="en-US"),
        *local.seat(3),
        local.wire(language="en-US").sit(local.code, "Zoë"),
    ]
    watcher = local.wire()
    screens.append(watcher.enter(watcher.http.post(f"/j/{local.code}/back").url.path))
    local.run(seating.add_phoneless, local.table, HOST, "小明")
    local.run(seating.set_host, local.table, HOST, local.table.roster.holder("s1"), True)
    local.run(seating.pick_game, local.table, HOST, game)
    options = {"fengsheng": {"characters": characters, "split": None}, "shenling": {"track_cost": True}}
    options |= {"zailin": options["fengsheng"], "diezhan": {"expansions": ("iron_house", "old_villa")}}
    assert options.keys() == PACKS.keys()

    tapped = []
    while len(tapped) < taps:
        for _ in range(rng.randrange(4)):
            local.run(play_underneath, local.table, rng, options)
        wire = rng.choice(screens)
        if rng.random() < 0.5:
            for _ in range(4):
                wire.signal("back")
        for _ in range(rng.randrange(1, 7)):
            clock.wait(rng.choice(PAUSES))
            buttons = [each for each in wire.buttons() if not AVOIDED.search(" ".join(words(each)))]
            fresh = [each for each in buttons if words(each)[0] not in tapped]
            button = rng.choice(fresh or buttons)
            tapped.append(words(button)[0])
            for field in (each for each in walk(wire.page) if each["_c"] == "TextField"):
                wire.event(field, "change", rng.choice(["", "识破", "1234", "长" * 900, "<i>x</i>"]))
            wire.event(button)
            check(wire)
    return [each.replace(local.code, "") for each in tapped]


@pytest.mark.parametrize(
    ("seed", "game", "characters"),
    [
        (1, "fengsheng", "own"),
        (2, "fengsheng", "offer"),
        (3, "fengsheng", "none"),
        (4, "shenling", "own"),
        (5, "zailin", "offer"),
        (6, "diezhan", "own"),
    ],
)
def test_no_tap_breaks_a_screen(local, monkeypatch, seed, game, characters):
    assert len(set(tap_at_random(local, monkeypatch, seed, game, characters, 250))) > 80


def test_a_seed_gives_the_same_taps_again(tmp_path_factory, runtime, unthrottled):
    def run():
        local = Local(tmp_path_factory.mktemp("table"), runtime)
        try:
            with pytest.MonkeyPatch.context() as monkeypatch:
                return tap_at_random(local, monkeypatch, 5, "zailin", "offer", 80)
        finally:
            local.stop()

    assert run() == run()
