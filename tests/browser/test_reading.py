"""The model of Flutter's layout, which the walk of every screen relies on, against Flutter itself."""

import time

import pytest

from companion.ui import theme
from tests.support.browser import PATIENCE_MS
from tests.support.engines import eventually
from tests.support.reading.glass import Glass
from tests.support.reading.layout import Layout
from tests.support.reading.routes import routes
from tests.support.reading.visit import Club
from tests.support.wire import walk

# Wrapped items and headings, a keypad, a sheet, and tiles that are placed by hand.
SAMPLE = [
    *routes("a turn", "host", "menu", "ask", "seat-s4"),
    *routes("counting", "host", "", "turn"),
]
SIZE = (320, 1400)  # so tall that nothing is scrolled out of sight
BUTTONS = """() => [...document.querySelectorAll("flt-semantics[role=button]")].map((each) => {
    const { width, height } = each.getBoundingClientRect();
    return [width, height];
})"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """Before the browser starts, as each needs this thread's event loop."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        club = Club(tmp_path_factory.mktemp("club"), monkeypatch)
        settings = {theme.LARGE_TEXT: "en", 1: "zh"}
        screens = {
            scale: [route.follow(club, language).drawn_at(SIZE, scale > 1) for route in SAMPLE]
            for scale, language in settings.items()
        }
        club.close()
    return screens


def _unmatched(expected, measured):
    left, missing = list(measured), []
    for size in expected:
        same = next((each for each in left if each == pytest.approx(size, abs=2.5)), None)
        left.remove(same) if same else missing.append(size)
    return missing


def test_buttons_are_as_large_as_the_model_says(drawn, server, phone):
    """A button that is as tall as its words shows both their size and where they wrap."""
    glass = Glass(phone(), f"{server.origin}/rules")
    for scale, screens in drawn.items():
        expected = []
        for screen in screens:
            sizes = Layout(screen, scale).sizes
            expected += [sizes[each["_i"]] for each in walk(screen) if each["_c"] == "TextButton"]
        glass.show(screens, len(screens), scale)
        glass.phone.see("Ask the referee" if scale > 1 else "谁的回合")
        assert len({round(height) for _, height in expected}) > 6
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while missing := _unmatched(expected, glass.phone.painted().page.evaluate(BUTTONS)):
            assert time.monotonic() < deadline, missing  # fonts, and the new scale, take their own time


def test_large_text_enlarges_at_once_and_lasts(server, phone):
    me = phone(locale="en-US").sit(server.join_link, "Bo").tap("menu.title")

    def height():
        return me.button("lobby.how").bounding_box()["height"]

    plain = height()
    me.tap("menu.large")
    eventually(lambda: height() > plain, "the text to grow")
    large = height()
    me.page.reload()
    me.ready().tap("menu.title")
    eventually(lambda: height() == large, "the text to be as large again")
