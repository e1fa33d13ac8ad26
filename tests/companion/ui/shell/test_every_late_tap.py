"""Every button of every scene, tapped by two phones on the same sight, and twice by one.

These phones have no geometry, so they assume the worst: the second finger lands on each button that is
new, has moved in its row or has been uncovered. The result is never a second step.
"""

import itertools
import re

import pytest

from companion.ui.stage import ANSWERS
from tests.support.scenes import SCENES, Stage
from tests.support.wire import walk, words

GAPS = (0.1, 5, 1, 2.5)
EVERYWHERE = re.compile(
    r"menu|qr|lookup|log|skills|ask|turn|resume|(take|phase)-\w+|(seat|turn)-s\d|purse|price-[0-25-9]|查看说明.*"
)
KEPT_PLACES = (ANSWERS, "heading", "second", "middle", "below", "banner")
SPOT = [180, 600]
OPENED_BUTTONS = 2  # tried of those in a sheet or page that a first tap only opens

pytestmark = pytest.mark.slow


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch)


def places(phone):
    """Each button in reach, with its position in the row that holds it."""
    rows = {
        button["_i"]: (index, len(row["controls"]))
        for row in walk(phone.sync().page)
        if row["_c"] == "Row" and row.get("controls")
        for index, child in enumerate(row["controls"])
        for button in walk(child)
    }
    return {each["_i"]: rows.get(each["_i"]) for each in walk(phone.page) if each.get("on_click")}


def kept_places(phone):
    """The buttons in each of the places that keep their room when they are empty."""
    holders = (each for each in walk(phone.page) if each.get("key") in KEPT_PLACES)
    return {
        holder["key"]: {each["_i"] for each in walk(holder) if each.get("on_click")} for holder in holders
    }


def under_a_finger(phone, before, empty, scene):
    """Nobody aims at a place that was `empty`."""
    now = places(phone)
    safe = {each for key, buttons in kept_places(phone).items() if key in empty for each in buttons}
    moved = {each for each, place in now.items() if before.get(each, "new") != place} - safe
    return [each for each in phone.buttons() if each["_i"] in moved and is_worth_trying(each, scene)]


def is_counter(button):
    return str(button["key"]).endswith(("-up", "-down", "cost+1", "cost-1"))


def is_worth_trying(button, scene):
    """Buttons that are on every board are tried in one scene of each game."""
    key = str(button["key"]).partition("#")[0]
    if is_counter(button):
        return key in ("s4-god-down", "s4-god-up", "cost+1")
    return not EVERYWHERE.fullmatch(key) or scene in (SCENES["a turn"], SCENES["counting"])


def tappable(stage, scene):
    """The position of each button, and whether it changes the table."""
    for index, button in enumerate(stage.set(*scene, phones=[stage.one]).one.buttons()):
        if is_worth_trying(button, scene):
            before = stage.set(*scene, phones=[stage.one]).record()
            stage.one.tap_once(stage.one.buttons()[index])
            yield index, stage.record() != before


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_a_late_or_second_tap_is_never_a_second_step(stage, scene):
    buttons = dict(tappable(stage, scene))
    two_phones_on_one_sight(stage, scene, [index for index, changes in buttons.items() if changes])
    one_phone_twice(stage, scene, buttons)


def two_phones_on_one_sight(stage, scene, changing):
    one, other, gaps = stage.one, stage.other, itertools.cycle(GAPS)
    assert changing
    for index in changing:
        for attempt in itertools.count():
            stage.set(*scene)
            button, before = one.buttons()[index], places(other)
            empty = [key for key, buttons in kept_places(other).items() if not buttons]
            # The first attempt is a tap that left the phone before the change reached it.
            same = other.find(str(button["key"]).partition("#")[0])
            if str(button["key"]).startswith("take-"):  # on the other phone that is another seat's card
                same = None
            one.tap_once(button)
            landings = [same, *under_a_finger(other, before, empty, scene)]
            if landings[attempt]:
                after_one = stage.record()
                stage.clock.wait(next(gaps) if attempt % 2 == 0 else 5)
                other.tap_once(landings[attempt])
                # Reaching for a card stops a countdown, which loses nothing.
                assert stage.record()[:2] == after_one[:2], (words(button), words(landings[attempt]))
            if attempt + 1 == len(landings):
                break


def one_phone_twice(stage, scene, buttons):
    one = stage.one
    for index, changes in buttons.items():
        for attempt in itertools.count() if changes else range(OPENED_BUTTONS):
            stage.set(*scene, phones=[one])
            button, before = one.buttons()[index], places(one)
            empty = [key for key, buttons in kept_places(one).items() if not buttons]
            if is_counter(button):
                break
            one.tap_once(button, SPOT)
            landings = [button, *reversed(under_a_finger(one, before, empty, scene))]
            after_one, one.signals = stage.record(), []
            stage.clock.wait(0.4)
            one.tap_once(landings[attempt], SPOT)
            assert stage.record() == after_one, (words(button), words(landings[attempt]))
            assert not any(each.get("secret_shown") for each in one.signals)
            if attempt + 1 == len(landings):
                break
